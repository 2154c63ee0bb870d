// Times motion databases on generated walks, and on the real captures too where POSEPRESS_CORPUS has them.
#include "codec/clip/resample.h"
#include "codec/database/playback_timing.h"
#include "codec/pipeline/database/database_pipeline.h"
#include "tests/support/needs.h"
#include "tests/support/walker.h"

#include <benchmark/benchmark.h>

#include <fstream>
#include <malloc.h>

using namespace posepress;
using namespace posepress::database;
using namespace posepress::testing;

namespace {

constexpr unsigned walksPerLibrary = 90;
constexpr std::size_t framesPerWalk = 1000;

/// Of the whole process, since Eigen does not allocate through operator new.
class PeakResidentMemory {
public:
    PeakResidentMemory() {
        malloc_trim(0);
        std::ofstream("/proc/self/clear_refs") << "5";
    }

    [[nodiscard]] static double megabytes() {
        std::ifstream status("/proc/self/status");
        double kilobytes = 0;
        for (std::string word; status >> word && (word != "VmHWM:" || !(status >> kilobytes));) {
        }
        return kilobytes / 1024;
    }
};

/// Made again whenever they are read, as files would be.
MotionSource generatedWalks(unsigned libraries) {
    const auto walkOf = [](std::size_t index, std::size_t frameCount) {
        return walker({"walk" + std::to_string(index), frameCount, 120, static_cast<unsigned>(index)});
    };
    std::vector<Asset> outline;
    for (std::size_t index = 0; index < libraries * walksPerLibrary; ++index)
        outline.push_back(walkOf(index, 1));
    return {Library(std::move(outline)), [walkOf](const Library&, std::size_t index) {
                const Asset asset = walkOf(index, framesPerWalk);
                return std::vector{resample(asset.rig, asset.clips[0])};
            }};
}

MotionSource realCaptures(unsigned copies) {
    DatabaseProject project;
    project.sources.assign(copies, {corpusFolder() / "mocap", 0.01});
    InputLog log;
    return DatabasePipeline::load(project, log, {});
}

/// Reading, encoding and measuring, on every core. The argument multiplies the library.
void databaseEncode(benchmark::State& state, MotionSource (*load)(unsigned)) {
    if (load == realCaptures && corpusFolder().empty()) {
        state.SkipWithError("set POSEPRESS_CORPUS to time the real captures");
        return;
    }
    const PeakResidentMemory memory;
    std::optional<CompressedDatabase> result;
    for ([[maybe_unused]] const auto iteration : state)
        result = compressDatabase(load(static_cast<unsigned>(state.range(0))), {});
    state.counters["peak_MB"] = PeakResidentMemory::megabytes();
    state.counters["frames"] = static_cast<double>(result->frameCount);
    state.counters["ratio"] = result->ratio();

    double playingNs = 0;
    for (const runtime::Motion& motion : result->loaded.motions())
        playingNs += timePlayback(result->loaded.database(), motion).playingNs * motion.frameCount();
    state.counters["times_real_time"] = result->durationSeconds * 1e9 / playingNs;
}

void once(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(1)->Arg(10)->Iterations(1)->MeasureProcessCPUTime()->UseRealTime()->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(databaseEncode, generated, generatedWalks)->Apply(once);
BENCHMARK_CAPTURE(databaseEncode, captures, realCaptures)->Apply(once);

} // namespace
