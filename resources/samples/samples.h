#pragma once

#include "codec/clip/clip.h"
#include "codec/clip/mesh.h"

namespace posepress::samples {

struct Sample {
    Rig rig;
    Mesh mesh;
    std::vector<Clip> clips;
};

/// A human figure, 1.75 m tall and facing +Z, that walks, waves and idles.
[[nodiscard]] Sample makeMannequin();
/// The same as a file, with a texture and a shield.
[[nodiscard]] std::vector<std::uint8_t> dressedMannequinGlb();

/// A long chain of bones with morph targets, and a lure that blinks on a stepped track.
[[nodiscard]] Sample makeTentacle();

} // namespace posepress::samples
