// Times a crowd from playheads to skinning matrices: each character blends two clips of 50 bones, playing forward.
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

#include <posepress/crowd.h>

#include <benchmark/benchmark.h>

namespace posepress::testing {
namespace {

class BlendingCrowd {
public:
    static constexpr std::uint32_t size = 10'000;
    static constexpr std::uint32_t boneCount = 50;
    static constexpr std::size_t stateBytes = sizeof(runtime::Character) + 2 * sizeof(runtime::Layer);

    BlendingCrowd() : layers_(size), skinning_(std::size_t{size} * boneCount) {
        for (std::size_t index = 0; index < size; ++index)
            characters_.push_back({&walk_.pack.skeleton(),
                                   layers_[index].data(),
                                   2,
                                   {},
                                   {binds_.data(), nullptr, boneCount},
                                   &skinning_[index * boneCount]});
    }

    void update(std::uint32_t first, std::uint32_t count, double seconds) {
        for (std::uint32_t index = first; index < first + count; ++index) {
            const auto layerOf = [own = seconds + index * 0.137](const runtime::Clip& clip, float weight) {
                return runtime::Layer{&clip, clip.locate(own, runtime::Playback::Loop), weight};
            };
            layers_[index] = {layerOf(walk_.player(), 0.6F), layerOf(run_.player(), 0.4F)};
        }
        std::array<Transform, boneCount> local, layer;
        std::array<Matrix, boneCount> world;
        runtime::poseCharacters(&characters_[first], count, {local.data(), {layer.data()}, world.data()});
    }

private:
    const CompressedClip walk_ = compressAsset(swayingFigure(boneCount, 300, 1), byShell());
    const CompressedClip run_ = compressAsset(swayingFigure(boneCount, 200, 2), byShell());
    std::array<Matrix, boneCount> binds_;
    std::vector<std::array<runtime::Layer, 2>> layers_;
    std::vector<Matrix> skinning_;
    std::vector<runtime::Character> characters_;
};

/// The argument is the number of threads.
void blendingCrowd(benchmark::State& state) {
    constexpr std::uint32_t jobSize = 100;
    BlendingCrowd crowd;
    double seconds = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        seconds += 1.0 / 60;
        parallelFor(BlendingCrowd::size / jobSize, {static_cast<unsigned>(state.range(0))},
                    [&](std::size_t job, const Work&) {
                        crowd.update(static_cast<std::uint32_t>(job) * jobSize, jobSize, seconds);
                    });
    }
    state.counters["state_bytes_each"] = BlendingCrowd::stateBytes;
    state.counters["matrix_bytes_each"] = BlendingCrowd::boneCount * sizeof(Matrix);
}

BENCHMARK(blendingCrowd)->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace posepress::testing
