#pragma once

#include "codec/core/container.h"

#include <posepress/cutout.h>

#include <chrono>

/// The runtime's 2D rigs, for tools: failures are exceptions.
namespace posepress::cutout {

/// These throw Error with the cause, for the caller to put the file's name in front.
[[nodiscard]] runtime::CutoutRig openCutout(const runtime::Pack& pack);
[[nodiscard]] runtime::CutoutRig openCutout(std::span<const std::uint8_t> packBytes);
[[nodiscard]] runtime::CutoutRig openCutout(const PackEntry& rig, const PackEntry& animation);

[[nodiscard]] runtime::CutoutPose restPoseOf(const runtime::CutoutRig& rig);

/// Editors round key times, so one this close to a frame counts as on it.
inline constexpr double frameSlack = 0.01;

/// The editor's frames, with the one at the end.
[[nodiscard]] std::size_t frameCountOf(const runtime::CutoutAnimation& animation);

struct PoseTimes {
    double localNs = 0;
    /// With the hierarchy.
    double worldNs = 0;
};

/// For one pose at a random time, on the calling thread with a warm cache: the median of batches that take about
/// `duration` in all.
[[nodiscard]] PoseTimes timePoses(const runtime::CutoutRig& rig, const runtime::CutoutAnimation& animation,
                                  std::chrono::microseconds duration);

} // namespace posepress::cutout
