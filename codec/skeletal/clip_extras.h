#pragma once

#include "codec/clip/source_clip.h"
#include "codec/core/container.h"
#include "codec/core/loaded_pack.h"

#include <posepress/clip_marks.h>
#include <posepress/events.h>
#include <posepress/root_motion.h>

/// What a pack has of a clip besides its poses.
namespace posepress {

/// None for a clip that has no marks, events or root motion.
[[nodiscard]] std::vector<PackEntry> extraEntriesOf(const std::string& name, const SourceClip& clip);

/// The runtime's views. The pack's bytes must outlive them.
struct ClipExtras {
    /// Throws Error with the cause, for the caller to put the file's name in front.
    ClipExtras(const LoadedPack& pack, std::uint32_t clip);

    runtime::ClipMarks marks;
    runtime::Events events;
    runtime::RootMotion rootMotion;
};

} // namespace posepress
