#pragma once

#include "codec/core/loaded_pack.h"
#include "codec/io/unpacked_clip.h"

#include <posepress/events.h>
#include <posepress/root_motion.h>

#include <filesystem>

namespace posepress {

namespace database {
class LoadedDatabase;
}

/// Throws Error, naming the file and the cause.
[[nodiscard]] LoadedPack readPack(const std::filesystem::path& file);

/// A pack's skeleton, in one of its rest poses.
[[nodiscard]] Rig unpackRig(const runtime::Skeleton& skeleton, std::uint32_t restPoseIndex = 0);

/// The tracks of a clip that have keys of their own. `tracks` are all of the rig's.
[[nodiscard]] std::vector<Curve> unpackKeyedCurves(const runtime::Clip& player, std::span<const Track> tracks);
[[nodiscard]] std::vector<ClipEvent> unpackEvents(const runtime::Events& events);
[[nodiscard]] std::vector<RootKey> unpackRootKeys(const runtime::RootMotion& rootMotion);

/// What the runtime gives for one of a pack's clips: at its stored frames and keys, or else at i / fps and at its end.
/// Throws Error past the input limits.
[[nodiscard]] UnpackedClip unpackClip(const LoadedPack& pack, std::uint32_t index,
                                      std::optional<double> fps = std::nullopt);

/// The same for an additive clip, applied to its reference, at four times its rate.
[[nodiscard]] UnpackedClip unpackApplied(const LoadedPack& pack, std::uint32_t index, const Rig& rig,
                                         const AdditiveReference& reference);

/// The same for a motion of a database.
[[nodiscard]] UnpackedClip unpackMotion(const database::LoadedDatabase& loaded, std::uint32_t index,
                                        std::optional<double> fps = std::nullopt);

} // namespace posepress
