#pragma once

#include "codec/clip/rig.h"
#include "codec/skeletal/settings.h"

namespace posepress {

/// An empty one for a bone that has none.
[[nodiscard]] BoneOverride boneOverride(const CompressionSettings& settings, const std::string& bone);
/// Replaces the bone's override. An empty one removes it.
void setBoneOverride(CompressionSettings& settings, BoneOverride override);

/// For each bone.
[[nodiscard]] std::vector<double> shellDistancesMetres(const Rig& rig, const CompressionSettings& settings);
/// For each row of an error map: the bones, then the morph targets.
[[nodiscard]] std::vector<double> tolerancesMm(const Rig& rig, const CompressionSettings& settings);

/// For each morph target, the bones on whose rows the vertices that it moves are shown.
using MorphedBones = std::vector<std::vector<std::size_t>>;
/// The tolerances, with the slack that a morph target is given also on the skin that it moves.
[[nodiscard]] std::vector<double> limitsMm(const Rig& rig, const CompressionSettings& settings,
                                           const MorphedBones& morphedBones);

/// What one clip has in place of the shared settings. Whatever it leaves out follows them.
struct ClipOverride {
    std::optional<Codec> codec = std::nullopt;
    std::optional<BitBudget> quantizedBits = std::nullopt;
    std::optional<BitBudget> smallestThreeBits = std::nullopt;
    std::optional<StillTracks> stillTracks = std::nullopt;
    std::optional<double> toleranceMm = std::nullopt;
    std::optional<double> shellCm = std::nullopt;
    /// Each replaces the shared override of its bone, so an empty one switches that off.
    std::vector<BoneOverride> bones = {};

    bool operator==(const ClipOverride&) const = default;
};

[[nodiscard]] CompressionSettings withOverride(CompressionSettings shared, const ClipOverride& override);

/// The least override that turns `shared` into `wanted`.
[[nodiscard]] ClipOverride overrideBetween(const CompressionSettings& shared, const CompressionSettings& wanted);

} // namespace posepress
