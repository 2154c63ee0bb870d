#pragma once

#include "codec/clip/clip.h"

#include <posepress/clip.h>

/// Measures that tell an animator what compression did to a clip, and why.
namespace posepress {

/// A clip beside what the runtime makes of its encoded bytes. A view of all four.
struct Decoding {
    const Rig& rig;
    const Clip& original;
    const runtime::Clip& decoded;
    /// For each bone.
    std::span<const double> shellDistancesMetres;
};

} // namespace posepress
