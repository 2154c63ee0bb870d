#pragma once

#include "codec/clip/match/bone_names.h"
#include "codec/clip/source_clip.h"

#include <span>

/// Exporters disagree on a bone's own space: on its unit, below a scaled armature, and on which axis runs along it.
namespace posepress {

/// Another space for a bone, given in its present one. The joint stays where it is.
struct FrameChange {
    Quat turn = {};
    double scale = 1;

    [[nodiscard]] bool turns() const { return turn.x != 0 || turn.y != 0 || turn.z != 0; }
    [[nodiscard]] bool isNone() const { return !turns() && scale == 1; }
};

struct FrameFit {
    /// For each bone.
    std::vector<FrameChange> changes;
    /// That of the skeleton's bones, as against the nodes above them.
    double scale = 1;
    /// Whether any bone of the skeleton turns.
    bool hasOtherAxes = false;
};

/// What is known of a bone beforehand. A stand is a node above the skeleton, such as an armature.
enum class BoneUse : std::uint8_t { Unknown, Skin, Stand };

/// The changes that give each bone the space of its match in `model`. They are found from where each bone has its
/// children, so a rest pose that is only posed otherwise, or a little taller, needs none.
[[nodiscard]] FrameFit fitFrames(const Rig& rig, const Rig& model, const BoneMatches& matches,
                                 std::span<const BoneUse> uses);

/// A bone with such a scale cannot be turned, since it would need a shear.
[[nodiscard]] bool scalesUnevenly(const Curve& curve);
[[nodiscard]] bool scalesUnevenly(const Transform& transform);

/// These keep every joint and tip where it is, at all times.
void changeFrames(Rig& rig, std::span<const FrameChange> changes);
void changeFrames(SourceClip& clip, const Rig& rig, std::span<const FrameChange> changes);

/// From the new space to the present one.
[[nodiscard]] Transform transformOf(const FrameChange& change);

} // namespace posepress
