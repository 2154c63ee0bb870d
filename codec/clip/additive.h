#pragma once

#include "codec/clip/source_player.h"
#include "codec/clip/track_samples.h"

/// An additive clip stores differences from a base. Whatever is shown or measured has them applied to it.
namespace posepress {

/// As the runtime has it: rotations and scales multiply, with the base first, and translations add.
[[nodiscard]] Transform applied(const Transform& base, const Transform& difference);

/// The curves that give an additive clip when they are applied to its reference. Throws Error where the reference has
/// a scale of zero and the clip has not.
[[nodiscard]] SourceClip differencesOf(const Rig& rig, const SourceClip& clip);
/// Only throws as that would.
void requireDifferences(const Rig& rig, const SourceClip& clip);

/// The same bones, at rest in the pose that changes nothing.
[[nodiscard]] Rig withNeutralRest(Rig rig);
/// What a track has if a pack leaves it out: the rest pose, or in an additive clip no change.
[[nodiscard]] TrackValue omittedValue(const Rig& rig, const Clip& clip, Track track);

/// Turns a pose of the clip, be it original or decoded, into the one to show. It leaves those of other clips alone.
/// Each thread needs a copy, and the clip must outlive it.
[[nodiscard]] PosePlayer baseApplier(const Rig& rig, const Clip& clip);

/// The base at the frames of an additive clip.
[[nodiscard]] Clip baseFrames(const Rig& rig, const Clip& clip);
/// The frames of an additive clip, applied to its base.
[[nodiscard]] Clip appliedFrames(const Rig& rig, const Clip& clip);

} // namespace posepress
