#pragma once

#include "codec/core/loaded_pack.h"
#include "codec/io/unpacked_clip.h"

#include <filesystem>

namespace posepress {

namespace database {
class LoadedDatabase;
}

/// Throws Error, naming the file and the cause.
[[nodiscard]] LoadedPack readPack(const std::filesystem::path& file);

/// A pack's skeleton, in one of its rest poses.
[[nodiscard]] Rig unpackRig(const runtime::Skeleton& skeleton, std::uint32_t restPoseIndex = 0);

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
