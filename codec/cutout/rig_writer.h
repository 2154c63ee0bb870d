#pragma once

#include "codec/core/container.h"
#include "codec/cutout/key_poses.h"

namespace posepress::cutout {

/// Throws Error for a marker on a bone that is not there.
[[nodiscard]] PackEntry writeArmature(const KeyedArmature& rig, const std::set<std::size_t>& deformedMeshes = {});

/// Nothing if no animation has an event.
[[nodiscard]] std::optional<PackEntry> writeEvents(std::span<const Animation> animations);

} // namespace posepress::cutout
