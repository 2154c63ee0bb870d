#pragma once

#include "codec/clip/source_clip.h"

#include <span>

namespace posepress {

/// A clip's root motion before it is stored. It holds outside its keys, and without any it stays at the origin.
[[nodiscard]] RootKey rootAt(std::span<const RootKey> keys, double seconds);
/// The same, except that at a cut it gives the place before.
[[nodiscard]] RootKey rootComingTo(std::span<const RootKey> keys, double seconds);

[[nodiscard]] Transform toTransform(const RootKey& key);

} // namespace posepress
