#pragma once

#include "codec/core/byte_writer.h"
#include "codec/cutout/key_poses.h"

/// What slots show, and in which order. Both forms of an animation hold that alike.
namespace posepress::cutout {

/// Adds the frames that need a key pose for it, in no order.
void addSwitchFrames(const Animation& animation, std::vector<float>& frames);
/// Its image, or with skins its display.
[[nodiscard]] std::uint16_t shownBy(std::size_t slot, const Armature& armature, const Animation& animation,
                                    Instant instant);
[[nodiscard]] SlotRows slotRowsOf(const KeyedArmature& rig, const Animation& animation, std::span<const float> frames);
void writeSlotRows(ByteWriter& out, const KeyedArmature& rig, std::size_t poseCount, const SlotRows& rows);

} // namespace posepress::cutout
