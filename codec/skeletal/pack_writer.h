#pragma once

#include "codec/clip/clip.h"

#include <posepress/clip.h>

namespace posepress {

/// An encoded clip on its way into a pack.
struct PackClip {
    PackClip(const Rig& clipRig, const Clip& clip, runtime::Codec clipCodec, std::vector<std::uint8_t> encodedTracks);

    const Rig* rig;
    std::string name;
    runtime::Codec codec;
    std::size_t frameCount;
    float fps;
    float lastIntervalFrames;
    std::vector<std::uint8_t> tracks;
};

/// The bytes of a .ppk. There is at least one clip, and all rigs have the same bones in the same order. Each rest
/// pose among them is stored once. Throws Error past the format's limits.
[[nodiscard]] std::vector<std::uint8_t> writePack(std::span<const PackClip> clips);

} // namespace posepress
