// Times the clip codecs on generated figures. The raw codec is the baseline that the others are read against.
#include "codec/clip/resample.h"
#include "codec/io/import.h"
#include "tests/bench/peak_memory.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"
#include "tests/support/needs.h"
#include "tests/support/seen_reference.h"

#include <benchmark/benchmark.h>

#include <random>

using namespace posepress;
using namespace posepress::testing;

namespace {

constexpr int usualBones = 50;
constexpr int usualFrames = 300;

struct Figure {
    Figure(std::int64_t boneCount, std::int64_t frameCount)
        : asset(swayingFigure(static_cast<std::size_t>(boneCount), static_cast<std::size_t>(frameCount))),
          clip(resample(asset.rig, asset.clips[0])) {}

    Asset asset;
    Clip clip;
};

/// All that lies between new settings and new figures: encoding, decoding every frame, and measuring.
void settingsToFigures(benchmark::State& state, Codec codec) {
    const Figure figure(state.range(0), state.range(1));
    const Work work{static_cast<unsigned>(state.range(2))};
    const PeakMemory memory;
    for ([[maybe_unused]] const auto iteration : state)
        state.counters["ratio"] = compressClip(figure.asset.rig, figure.clip, settingsFor(codec), work).figures.ratio();
    state.counters["peak_MB"] = memory.megabytes();
}

/// The encoder alone, on one thread, with skin of so many vertices.
void encodeSkinned(benchmark::State& state, Measure measure) {
    const Library library({withSkin(swayingFigure(usualBones, usualFrames),
                                    static_cast<std::size_t>(state.range(0) / usualBones), 0.12F)});
    const Clip clip = library.sample(0);
    for ([[maybe_unused]] const auto iteration : state)
        benchmark::DoNotOptimize(
            codecInfo(Codec::Adaptive).encode(library.assetOf(0).rig, clip, {.measure = measure}, {1}));
}

/// The same for every clip of a real character.
void encodeKnight(benchmark::State& state, Measure measure) {
    if (corpusFolder().empty()) {
        state.SkipWithError("set POSEPRESS_CORPUS to time a real character");
        return;
    }
    const Library library({importAsset(corpusFolder() / "rigs/kaykit_Knight.glb")});
    std::vector<Clip> clips;
    for (const std::size_t clip : library.packedClips())
        clips.push_back(library.sample(clip));
    for ([[maybe_unused]] const auto iteration : state) {
        for (const Clip& clip : clips)
            benchmark::DoNotOptimize(
                codecInfo(Codec::Adaptive).encode(library.assetOf(0).rig, clip, {.measure = measure}, {1}));
    }
}

void registerMeasure(Measure measure) {
    const std::string name(nameOf(measure));
    benchmark::RegisterBenchmark(("encode/skinned/" + name).c_str(), encodeSkinned, measure)
        ->ArgName("vertices")
        ->Arg(5000)
        ->Arg(100'000)
        ->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark(("encode/knight/" + name).c_str(), encodeKnight, measure)
        ->Unit(benchmark::kMillisecond);
}

enum class Part : std::uint8_t { Pose, NarrowPose, PortablePose, PoseToWorld, OneBone };

void sampleAtRandomTimes(benchmark::State& state, Codec codec, Part part) {
    const Figure figure(state.range(0), state.range(1));
    const CompressedClip result = compressClip(figure.asset.rig, figure.clip, settingsFor(codec));
    const runtime::Clip& clip = result.player();
    std::vector<Transform> local(clip.boneCount());
    std::vector<Matrix> world(clip.boneCount());
    const runtime::Decoder decoder = part == Part::PortablePose ? runtime::Decoder::Portable
                                     : part == Part::NarrowPose ? runtime::Decoder::Narrow
                                                                : runtime::Decoder::Fastest;
    std::minstd_rand random;
    const double secondsPerDraw = clip.durationSeconds() / std::minstd_rand::max();
    for ([[maybe_unused]] const auto iteration : state) {
        const auto draw = static_cast<std::uint32_t>(random());
        const runtime::Playhead playhead = clip.locate(draw * secondsPerDraw);
        if (part == Part::OneBone)
            local[0] = clip.sampleBone(playhead, draw % clip.boneCount());
        else
            clip.samplePose(playhead, local.data(), decoder);
        if (part == Part::PoseToWorld)
            result.pack.skeleton().localToWorld(local.data(), world.data());
        benchmark::ClobberMemory();
    }
}

void registerCodec(const CodecInfo& info) {
    const std::string name(info.name);
    auto* encode = benchmark::RegisterBenchmark(("figures/" + name).c_str(), settingsToFigures, info.codec);
    encode->ArgNames({"bones", "frames", "threads"})->Unit(benchmark::kMillisecond)->UseRealTime();
    encode->Args({usualBones, usualFrames, 1});
    const auto sample = [&](const std::string& label, Part part) {
        return benchmark::RegisterBenchmark((label + "/" + name).c_str(), sampleAtRandomTimes, info.codec, part)
            ->ArgNames({"bones", "frames"})
            ->Args({usualBones, usualFrames});
    };
    auto* pose = sample("pose", Part::Pose);
    if (info.codec != Codec::Adaptive)
        return;

    encode->Args({usualBones, usualFrames, 2})
        ->Args({usualBones, 10 * usualFrames, 1})
        ->Args({10 * usualBones, usualFrames, 1});
    pose->Args({usualBones, 10 * usualFrames})->Args({10 * usualBones, usualFrames});
    sample("narrow_pose", Part::NarrowPose);
    sample("portable_pose", Part::PortablePose);
    sample("pose_to_world", Part::PoseToWorld);
    sample("one_bone", Part::OneBone);
}

} // namespace

int main(int argc, char** argv) {
    for (const CodecInfo& info : codecs())
        registerCodec(info);
    registerMeasure(Measure::Shell);
    registerMeasure(Measure::Seen);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
    return 0;
}
