// Times the recipe against the rest of a build, on a real character. It should add at most 10%.
#include "codec/io/import.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/needs.h"
#include "tests/support/prepared_clips.h"

#include <benchmark/benchmark.h>

#include <chrono>

using namespace posepress;
using namespace posepress::testing;

namespace {

template <typename Task>
double secondsTakenBy(const Task& task) {
    const auto start = std::chrono::steady_clock::now();
    task();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Each clip is trimmed, renamed, closed and given events, and has its root motion taken and its controls dropped.
Recipe everydayRecipe(const Library& library) {
    Recipe recipe = recipeOf({"drop-unused keep-sockets", "root-motion root", "foot-events *"});
    for (const std::size_t clip : library.packedClips()) {
        const SourceClip& source = library.source(clip);
        if (source.durationSeconds > 0.1)
            addStep(recipe, TrimClip{{source.name}, 1 / source.fps});
        addStep(recipe, AddEvent{{source.name}, 0, "start"});
        addStep(recipe, CloseLoop{{source.name}});
        addStep(recipe, RenameClip{"knight/" + source.name, {source.name}});
    }
    return recipe;
}

/// `steps_percent` is the time in the steps, and `added_percent` what a whole build gains, on one thread.
void prepareKnight(benchmark::State& state) {
    if (corpusFolder().empty()) {
        state.SkipWithError("set POSEPRESS_CORPUS to time a real character");
        return;
    }
    const auto load = [] { return Library({importAsset(corpusFolder() / "rigs/kaykit_Knight.glb")}); };
    const auto encode = [](const Library& library) {
        benchmark::DoNotOptimize(compressAfresh({&library, library.packedClips()}, {1}));
    };
    const Recipe recipe = everydayRecipe(load());
    double plainSeconds = 0;
    double stepsSeconds = 0;
    double preparedSeconds = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        plainSeconds += secondsTakenBy([&] { encode(load()); });
        preparedSeconds += secondsTakenBy([&] {
            Library library = load();
            stepsSeconds += secondsTakenBy([&] {
                if (!applyRecipe(recipe, library).empty())
                    state.SkipWithError("a step could not apply");
            });
            encode(library);
        });
    }
    state.counters["steps"] = static_cast<double>(recipe.size());
    state.counters["steps_percent"] = 100 * stepsSeconds / plainSeconds;
    state.counters["added_percent"] = 100 * (preparedSeconds / plainSeconds - 1);
}

BENCHMARK(prepareKnight)->Unit(benchmark::kMillisecond)->Iterations(3);

} // namespace
