#pragma once

#include "codec/pipeline/clips/clip_pipeline.h"

/// The changes that a document makes to its project, as plain functions.
namespace posepress {

/// `target` with each single value in which `after` differs from `before`, down to one channel's bits and one setting
/// of one bone.
[[nodiscard]] CompressionSettings withChanges(CompressionSettings target, const CompressionSettings& before,
                                              const CompressionSettings& after);

/// Gives each clip, by its place in the library, the least override that yields its settings, or none if they are the
/// shared ones. The measure stays that of the pack.
void setClipSettings(ClipProject& project, const Library& library,
                     const std::map<std::size_t, CompressionSettings>& settingsOfClips);

/// What is worth trying on another character: all but that which is about these bones.
[[nodiscard]] CompressionSettings withoutBoneSettings(CompressionSettings settings);

/// Gives the project the sources of `changed`. `library` is what its present ones hold. Settings stay with their clips,
/// and leave with their files. If all of the pack's clips leave, it goes on listing them, to be reported: an empty list
/// would mean every clip.
void takeSources(ClipProject& project, const Library& library, const ClipProject& changed);

} // namespace posepress
