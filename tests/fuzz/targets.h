#pragma once

#include <cstdint>
#include <span>

/// Each takes any bytes and uses them as the product would. An Error is a fine outcome; a crash, a hang or another
/// exception is a fault.
namespace posepress::fuzz {

using Input = std::span<const std::uint8_t>;

/// Behind checksums that are made right, so that damage gets inside.
void pack(Input bytes);
void bvh(Input bytes);
void fbx(Input bytes);
/// Settings of every kind, sprite atlases, DragonBones skeletons and their atlases, and glTF.
void json(Input bytes);
/// Spine skeletons and their atlases, and binary DragonBones skeletons.
void rig(Input bytes);
/// Images of every format, KTX2 pages, and Sparrow XML.
void sprite(Input bytes);

} // namespace posepress::fuzz
