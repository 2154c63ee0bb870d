#include "codec/cutout/loaded_cutout.h"

#include "codec/core/error.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace posepress::cutout {
namespace {

void require(runtime::LoadStatus status) {
    if (!status)
        throw Error(std::string("cannot read the pack: ") + describe(status));
}

} // namespace

runtime::CutoutRig openCutout(const runtime::Pack& pack) {
    runtime::CutoutRig rig;
    require(rig.open(pack));
    return rig;
}

runtime::CutoutRig openCutout(std::span<const std::uint8_t> packBytes) {
    runtime::Pack pack;
    require(pack.open(packBytes.data(), packBytes.size()));
    return openCutout(pack);
}

runtime::CutoutRig openCutout(const PackEntry& rig, const PackEntry& animation) {
    return openCutout(assemblePack(std::array{rig, animation}));
}

runtime::CutoutPose restPoseOf(const runtime::CutoutRig& rig) {
    runtime::CutoutPose pose;
    if (!pose.create(rig))
        throw std::bad_alloc();
    return pose;
}

std::size_t frameCountOf(const runtime::CutoutAnimation& animation) {
    const double lastFrame = std::min(animation.keyPoseFrame(animation.keyPoseCount() - 1), 1e15F);
    return static_cast<std::size_t>(std::ceil(lastFrame - frameSlack) + 1);
}

PoseTimes timePoses(const runtime::CutoutRig& rig, const runtime::CutoutAnimation& animation,
                    std::chrono::microseconds duration) {
    using Clock = std::chrono::steady_clock;
    runtime::CutoutPose pose = restPoseOf(rig);
    std::minstd_rand random;
    std::array<double, 64> times{};
    const auto timeBatch = [&](const auto& finish) {
        // New times for every batch, or the branch predictor would learn them.
        for (double& seconds : times)
            seconds = std::uniform_real_distribution<double>(0, animation.durationSeconds())(random);
        const auto start = Clock::now();
        for (const double seconds : times) {
            animation.samplePose(animation.locate(seconds), pose);
            finish();
        }
        return std::chrono::duration<double, std::nano>(Clock::now() - start).count() / times.size();
    };
    std::vector<double> localNs, worldNs;
    for (const auto end = Clock::now() + duration; localNs.size() < 3 || Clock::now() < end;) {
        localNs.push_back(timeBatch([] {}));
        worldNs.push_back(timeBatch([&] { pose.solve(); }));
    }
    std::ranges::sort(localNs);
    std::ranges::sort(worldNs);
    return {localNs[localNs.size() / 2], worldNs[worldNs.size() / 2]};
}

} // namespace posepress::cutout
