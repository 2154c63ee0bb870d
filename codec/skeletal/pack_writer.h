#pragma once

#include "codec/clip/clip.h"

#include <posepress/clip.h>

namespace posepress {

/// A clip as a pack stores it, apart from its name and rest pose.
struct StoredClip {
    StoredClip() = default;
    StoredClip(const Clip& clip, runtime::Codec clipCodec, std::vector<std::uint8_t> encodedTracks);

    runtime::Codec codec = runtime::Codec::Raw;
    /// Of ClipHeader::Section: those that `tracks` opens with.
    std::uint8_t sections = 0;
    std::size_t frameCount = 0;
    float fps = 0;
    float lastIntervalFrames = 1;
    std::vector<std::uint8_t> tracks;
    /// Its tracks are differences, so those that it leaves out change nothing, whatever the rig's rest pose.
    bool isAdditive = false;
};

/// A clip on its way into a pack.
struct PackClip {
    const Rig& rig;
    const std::string& name;
    const StoredClip& stored;
    /// For its marks, events and root motion. It may be null.
    const SourceClip* source = nullptr;
};

/// The bytes of a .ppk. There is at least one clip, and all rigs have the same bones in the same order. Each rest
/// pose among them is stored once. Throws Error past the format's limits.
[[nodiscard]] std::vector<std::uint8_t> writePack(std::span<const PackClip> clips);

} // namespace posepress
