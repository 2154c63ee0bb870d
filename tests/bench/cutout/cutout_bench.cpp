// Times 2D rigs: on mecha_1004d if POSEPRESS_CORPUS has it, and on the project's sample. Each benchmark does the things
// that it compares in turn, so that its ratios hold on a noisy machine, and reports medians.
#include "codec/cutout/drawing.h"
#include "codec/cutout/loaded_cutout.h"
#include "codec/io/cutout/cutout_project.h"
#include "tests/codec/cutout/timeline_sampler.h"
#include "tests/support/needs.h"

#include <posepress/scene.h>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <barrier>
#include <random>
#include <thread>

using namespace posepress;
using cutout::Precision;

namespace {

enum class Subject : std::uint8_t { Mecha, LargeMecha, Sample };

std::optional<cutout::Armature> load(Subject subject, benchmark::State& state) {
    if (subject != Subject::Sample && testing::corpusFolder().empty()) {
        state.SkipWithError(
            "set POSEPRESS_CORPUS to a folder that has cutout/mecha_1004d_ske.json and mecha_2903_ske.json");
        return std::nullopt;
    }
    const auto file = subject == Subject::Sample
                          ? CUTOUT_SAMPLE
                          : testing::corpusFolder() / (subject == Subject::Mecha ? "cutout/mecha_1004d_ske.json"
                                                                                 : "cutout/mecha_2903_ske.json");
    return readRigFile(file).choose(std::nullopt).armature;
}

class Stopwatch {
public:
    template <typename Action>
    void time(const Action& action) {
        const auto start = std::chrono::steady_clock::now();
        action();
        seconds_.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }

    double medianSeconds() {
        std::ranges::sort(seconds_);
        return seconds_[seconds_.size() / 2];
    }

    [[nodiscard]] double bestSeconds() const { return std::ranges::min(seconds_); }

private:
    std::vector<double> seconds_;
};

/// Matrices, images, colours and draw order, for a random animation at a random time.
void poseAgainstReference(benchmark::State& state, Subject subject, Precision precision) {
    const std::optional<cutout::Armature> armature = load(subject, state);
    if (!armature)
        return;
    const cutout::CompressedCutout compressed = compressArmature(*armature, {precision});
    const runtime::CutoutRig& rig = *compressed.decoded;
    runtime::CutoutPose pose = cutout::restPoseOf(rig);
    const testing::TimelineSampler reference(*armature);
    testing::TimelineSampler::Pose referencePose = reference.makePose();

    std::minstd_rand random;
    std::vector<std::pair<std::uint32_t, double>> draws(512);
    Stopwatch keyPoses, timelines;
    for ([[maybe_unused]] const auto iteration : state) {
        for (auto& [animation, seconds] : draws) {
            animation = static_cast<std::uint32_t>(random() % rig.animationCount());
            seconds = std::uniform_real_distribution<double>(0, rig.animation(animation).durationSeconds())(random);
        }
        keyPoses.time([&] {
            for (const auto& [index, seconds] : draws) {
                const runtime::CutoutAnimation& animation = rig.animation(index);
                animation.samplePose(animation.locate(seconds), pose);
                benchmark::DoNotOptimize(pose.solve());
            }
        });
        timelines.time([&] {
            for (const auto& [index, seconds] : draws)
                reference.sample(index, static_cast<float>(seconds * armature->animations[index].framesPerSecond),
                                 referencePose);
        });
    }

    cutout::Armature bare = *armature;
    bare.animations.clear();
    const std::size_t bareBytes = cutout::openCutout(packExactly(bare)).memoryBytes();
    const double nsEach = 1e9 / static_cast<double>(draws.size());
    state.counters["ns"] = keyPoses.medianSeconds() * nsEach;
    state.counters["reference_ns"] = timelines.medianSeconds() * nsEach;
    state.counters["times_faster"] = timelines.medianSeconds() / keyPoses.medianSeconds();
    state.counters["animation_bytes"] = static_cast<double>(rig.memoryBytes() - bareBytes);
    state.counters["reference_bytes"] = static_cast<double>(reference.animationBytes());
    state.counters["pack_bytes"] = static_cast<double>(compressed.bytes.size());
}

/// One instance of a crowd that the reference plays.
struct ReferenceInstance {
    std::uint32_t animation = 0;
    double seconds = 0;
    testing::TimelineSampler::Pose pose;
};

void tickReference(const cutout::Armature& armature, const testing::TimelineSampler& reference,
                   std::span<ReferenceInstance> instances, double tickSeconds) {
    for (auto& [index, seconds, pose] : instances) {
        const cutout::Animation& animation = armature.animations[index];
        const double durationSeconds = animation.durationFrames / animation.framesPerSecond;
        if ((seconds += tickSeconds) >= durationSeconds)
            seconds = durationSeconds > 0 ? std::fmod(seconds, durationSeconds) : 0;
        reference.sample(index, static_cast<float>(seconds * animation.framesPerSecond), pose);
    }
}

/// One tick of instances that each play a random animation from a random time.
void crowd(benchmark::State& state, Subject subject) {
    const std::optional<cutout::Armature> armature = load(subject, state);
    if (!armature)
        return;
    const cutout::CompressedCutout compressed = compressArmature(*armature, {});
    const runtime::CutoutRig& rig = *compressed.decoded;
    const auto count = static_cast<std::uint32_t>(state.range(0));
    runtime::Scene scene;
    std::minstd_rand random;
    const testing::TimelineSampler reference(*armature);
    std::vector<ReferenceInstance> instances(count, {0, 0, reference.makePose()});
    for (auto& [index, seconds, pose] : instances) {
        index = static_cast<std::uint32_t>(random() % rig.animationCount());
        seconds = std::uniform_real_distribution<double>(0, rig.animation(index).durationSeconds())(random);
        scene.play(scene.add(rig), rig.animation(index), runtime::Playback::Loop, seconds);
    }

    // As a job system would: workers take small ranges until none is left.
    constexpr double tickSeconds = 1.0 / 60;
    constexpr std::uint32_t rangeSize = 250;
    std::atomic<std::uint32_t> next = 0;
    const auto takeRanges = [&] {
        for (std::uint32_t first = 0; (first = next.fetch_add(rangeSize)) < count;)
            scene.update(first, rangeSize, tickSeconds);
    };
    std::barrier meeting(2);
    bool isOver = false;
    const std::jthread worker([&] {
        for (meeting.arrive_and_wait(); !isOver; meeting.arrive_and_wait()) {
            takeRanges();
            meeting.arrive_and_wait();
        }
    });
    Stopwatch oneThread, twoThreads, timelines;
    for ([[maybe_unused]] const auto iteration : state) {
        constexpr int ticksInTurn = 8;
        for (int tick = 0; tick < ticksInTurn; ++tick)
            timelines.time([&] { tickReference(*armature, reference, instances, tickSeconds); });
        for (int tick = 0; tick < ticksInTurn; ++tick)
            oneThread.time([&] { scene.update(tickSeconds); });
        for (int tick = 0; tick < ticksInTurn; ++tick) {
            twoThreads.time([&] {
                next = 0;
                meeting.arrive_and_wait();
                takeRanges();
                meeting.arrive_and_wait();
            });
        }
    }
    isOver = true;
    meeting.arrive_and_wait();
    state.counters["one_thread_ms"] = oneThread.medianSeconds() * 1000;
    state.counters["reference_ms"] = timelines.medianSeconds() * 1000;
    state.counters["times_the_reference"] = timelines.medianSeconds() / oneThread.medianSeconds();
    state.counters["two_threads_ms"] = twoThreads.medianSeconds() * 1000;
    state.counters["times_faster"] = oneThread.medianSeconds() / twoThreads.medianSeconds();
    // While other programs take a core, only the best ticks have had both.
    state.counters["best_one_thread_ms"] = oneThread.bestSeconds() * 1000;
    state.counters["best_two_threads_ms"] = twoThreads.bestSeconds() * 1000;
}

/// Drawing one mesh whose every vertex has as many weights as the benchmark's argument.
void weightedVertices(benchmark::State& state) {
    constexpr std::size_t boneCount = 32, vertexCount = 1000;
    const auto weightCount = static_cast<std::size_t>(state.range(0));
    cutout::Armature armature{
        "skin", std::vector<cutout::Bone>(boneCount), {{"skin", 0, 0}}, {{.name = "skin", .mesh = 0}}, {"page.png"}};
    cutout::Mesh& mesh = armature.meshes.emplace_back();
    std::minstd_rand random;
    for (std::uint16_t vertex = 0; vertex < vertexCount; ++vertex) {
        for (std::size_t weight = 0; weight < weightCount; ++weight)
            mesh.weights.push_back({random() % boneCount, 1, 2, 1 / static_cast<float>(weightCount)});
        mesh.vertices.push_back({0, 0, mesh.weights.size()});
        // A grid has two triangles for each vertex.
        mesh.indices.insert(mesh.indices.end(), 6, vertex);
    }
    const runtime::CutoutRig rig = cutout::openCutout(packExactly(armature));
    const runtime::CutoutPose pose = cutout::restPoseOf(rig);
    cutout::Drawing drawing(rig);
    Stopwatch draws;
    for ([[maybe_unused]] const auto iteration : state)
        draws.time([&] { benchmark::DoNotOptimize(pose.draw(drawing.buffers())); });
    state.counters["ns_a_vertex"] = draws.medianSeconds() * 1e9 / vertexCount;
}

BENCHMARK(weightedVertices)->Name("cutout_vertices/weights")->Arg(1)->Arg(2)->Arg(4);
BENCHMARK_CAPTURE(poseAgainstReference, , Subject::Mecha, Precision::Tolerance)->Name("cutout_pose/mecha_1004d");
BENCHMARK_CAPTURE(poseAgainstReference, , Subject::Mecha, Precision::Exact)->Name("cutout_pose/mecha_1004d/raw");
BENCHMARK_CAPTURE(poseAgainstReference, , Subject::Sample, Precision::Tolerance)->Name("cutout_pose/windup");
BENCHMARK_CAPTURE(crowd, , Subject::Mecha)->Name("cutout_crowd/mecha_1004d")->Arg(10'000)->Iterations(20);
BENCHMARK_CAPTURE(crowd, , Subject::LargeMecha)->Name("cutout_crowd/mecha_2903")->Arg(10'000)->Iterations(20);
BENCHMARK_CAPTURE(crowd, , Subject::Sample)->Name("cutout_crowd/windup")->Arg(10'000)->Iterations(20);

} // namespace
