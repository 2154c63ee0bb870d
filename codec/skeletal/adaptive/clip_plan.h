#pragma once

#include "codec/clip/additive.h"
#include "codec/skeletal/adaptive/goal.h"
#include "codec/skeletal/adaptive/lane_track.h"
#include "codec/skeletal/fixed_track_writer.h"

namespace posepress::adaptive {

struct BonePlan {
    /// Indices into ClipPlan::laneTracks, for the channels that have lanes.
    std::optional<std::size_t> rotation, translation, scale;
    /// With three rotation lanes, a bone can undo whatever turn its parent's error gives it.
    bool turnsFreely = false;
    std::vector<std::size_t> children;
    /// Upper bounds over the clip: how much its parent magnifies it, and how far its own points and those of its
    /// furthest descendant are from its joint in object space.
    double parentScale = 1;
    double shellMetres = 0;
    double reachMetres = 0;
    /// Uneven scale turns a bone's twist into shear, which no descendant can undo. Such a bone also answers for a
    /// second shell of this radius, in its own space. Zero for other bones.
    double shearRadius = 0;

    [[nodiscard]] bool hasLanes() const { return rotation || translation || scale; }
};

/// A run of bones, or of morph targets, that the runtime decodes together.
struct PartPlan {
    /// Rows of an error map.
    std::size_t firstRow = 0;
    std::size_t lastRow = 0;
    /// Indices into ClipPlan::laneTracks, in the order in which they are quantized.
    std::vector<std::size_t> tracks;
};

/// How each track of a clip is stored, before any lane is quantized.
struct ClipPlan {
    const Rig& rig;
    const Clip& original;
    const Goal& goal;
    /// The clip as it would decode if its lanes were exact.
    Clip ideal;
    std::vector<BonePlan> bones;
    std::vector<LaneTrack> laneTracks;
    std::vector<FixedTrackPlan> fixedTracks;
    /// For each lane track, whether its last knot repeats its first, so that a loop closes exactly. Empty for a clip
    /// that is no loop.
    std::vector<bool> closesLoop;
    std::vector<PartPlan> parts;
    /// For each frame, the share of the tolerances that lanes may use.
    std::vector<float> cautions;
    /// Both are empty unless the clip is additive: its base, and the original applied to that.
    Clip base = {};
    Clip originalOnBase = {};

    /// Lanes hold what is stored, and errors are in what is shown.
    [[nodiscard]] const Clip& shownOriginal() const { return base.poses.empty() ? original : originalOnBase; }
    [[nodiscard]] Transform shown(std::size_t frame, std::size_t bone, const Transform& stored) const {
        return base.poses.empty() ? stored : applied(base.pose(frame)[bone], stored);
    }
};

[[nodiscard]] ClipPlan planClip(const Rig& rig, const Clip& clip, const Goal& goal);

} // namespace posepress::adaptive
