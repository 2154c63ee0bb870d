#include "codec/sprites/figures.h"
#include "resources/samples/sprites/knight.h"
#include "tests/bench/peak_memory.h"

#include <benchmark/benchmark.h>

#include <map>

namespace {

using namespace posepress;
using namespace posepress::sprites;

constexpr int framesPerKnight = 300;

constexpr int knightCount = 10;

/// Knights of different colours, so that ten times the frames are ten times the pixels to store. Runs of both sizes go
/// through all of them, since one knight over and over would stay in the processor's cache.
const std::vector<SpriteSet>& knights(std::int64_t framesPerSet) {
    static std::map<std::int64_t, std::vector<SpriteSet>> made;
    const auto [found, isNew] = made.try_emplace(framesPerSet);
    std::vector<SpriteSet>& sets = found->second;
    for (int variant = 0; isNew && variant < knightCount; ++variant) {
        if (sets.empty() || std::ssize(sets.back().frames) == framesPerSet)
            sets.emplace_back();
        std::ranges::move(samples::makeKnight(variant).frames, std::back_inserter(sets.back().frames));
    }
    return sets;
}

/// From frames in memory to the pages' pixels and the pack, on one thread. The memory includes the frames.
void compressKnights(benchmark::State& state, Method method) {
    const std::vector<SpriteSet>& sets = knights(state.range(0));
    std::size_t next = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const SpriteSet& set = sets[next++ % sets.size()];
        const testing::PeakMemory memory;
        const Figures figures = figuresOf(compress(set, {.method = method}, {1}).atlas.sprites);
        state.counters["peak_MB"] = memory.megabytes() + static_cast<double>(figures.frameBytes) / 1e6;
        state.counters["texture_MB"] = static_cast<double>(figures.textureBytes) / 1e6;
        state.counters["quads"] = figures.quads.mean;
    }
}

void quadsAtATime(benchmark::State& state, bool onlyChanges) {
    static const Atlas atlas = compress(samples::makeKnight(), {}).atlas;
    const runtime::Sprites& all = atlas.sprites;
    std::vector<runtime::SpriteQuad> erase(all.maxQuadCount());
    std::vector<runtime::SpriteQuad> draw(all.maxQuadCount());
    runtime::SpritePose shown;
    std::uint32_t tick = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const runtime::SpritePose next{all.frameAt(tick / 100 % all.animationCount(), tick * 0.033)};
        if (onlyChanges)
            all.changes(shown, next, erase.data(), draw.data(), all.maxQuadCount());
        else
            all.quads(next, draw.data(), all.maxQuadCount());
        benchmark::ClobberMemory();
        shown = next;
        ++tick;
    }
}

void forBothSizes(benchmark::internal::Benchmark* timed) {
    timed->ArgName("frames")->Arg(framesPerKnight)->Arg(knightCount * framesPerKnight)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(compressKnights, grid, Method::Grid)->Name("sprites/grid")->Apply(forBothSizes);
BENCHMARK_CAPTURE(compressKnights, auto, Method::Auto) -> Name("sprites/auto") -> Apply(forBothSizes);
BENCHMARK_CAPTURE(quadsAtATime, all, false)->Name("sprites/quads");
BENCHMARK_CAPTURE(quadsAtATime, changes, true)->Name("sprites/changes");

} // namespace
