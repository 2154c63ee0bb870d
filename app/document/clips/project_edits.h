#pragma once

#include "codec/io/project.h"

/// The changes that a document makes to its project, as plain functions.
namespace posepress {

/// `target` with each single value in which `after` differs from `before`, down to one channel's bits and one setting
/// of one bone.
[[nodiscard]] CompressionSettings withChanges(CompressionSettings target, const CompressionSettings& before,
                                              const CompressionSettings& after);

/// Gives the clip the least override that yields these settings, or none if they are the shared ones.
void setClipSettings(Project& project, const std::string& clip, const CompressionSettings& settings);

/// What is worth trying on another character: all but that which is about these bones.
[[nodiscard]] CompressionSettings withoutBoneSettings(CompressionSettings settings);

/// Where a clip is after its project's files have been read again. Its name may differ, since equal names in a library
/// get their file's name in front.
[[nodiscard]] std::optional<std::size_t> findSameClip(const Library& before, std::size_t clip, const Library& after);

/// Makes a project name its clips as `after` does. Clips that are gone leave the pack, and take their overrides along.
/// If all of the pack's clips are gone, it goes on listing them, to be reported: an empty list would mean every clip.
void followClips(Project& project, const Library& before, const Library& after);

} // namespace posepress
