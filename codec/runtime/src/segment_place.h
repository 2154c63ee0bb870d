#pragma once

#include <posepress/clip.h>

/// Finding a playhead's segment, in either version of the adaptive codec.
namespace posepress::runtime::format {

struct SegmentEnd {
    std::uint32_t frame;
    /// From the first segment's data.
    std::uint32_t dataEnd;
};

/// The segment that a playhead lies in, and the two frames of it that are to be blended.
struct SegmentPlace {
    std::uint32_t index;
    std::uint32_t frames;
    std::uint32_t from;
    /// The same as `from` when there is no blend, so that a stored frame never depends on its neighbour.
    std::uint32_t to;
    /// The interval of the segment that holds both, which picks the row of each level.
    std::uint32_t interval;

    const std::uint8_t* data;
    const std::uint8_t* details;
    const std::uint8_t* firstKnots;
    const std::uint8_t* lastKnots;
};

/// Leaves the details and knots to the caller. There must be a segment, and the playhead must lie inside the clip, with
/// no blend at the last frame.
template <typename EndOf>
SegmentPlace locateSegment(const EndOf& endOf, std::uint32_t segmentCount, const std::uint8_t* segments,
                           Playhead playhead) noexcept {
    // The halving depends on the count alone, so a random time costs no mispredicted branch.
    std::uint32_t index = 0;
    for (std::uint32_t count = segmentCount; count > 1; count -= count / 2) {
        const std::uint32_t middle = index + count / 2;
        index = endOf(middle - 1).frame <= playhead.frame ? middle : index;
    }
    const std::uint32_t keep = 0U - static_cast<std::uint32_t>(index != 0);
    const SegmentEnd before = endOf(index - (keep & 1U));
    const std::uint32_t firstFrame = before.frame & keep;
    const std::uint32_t frames = endOf(index).frame - firstFrame;
    const std::uint32_t from = playhead.frame - firstFrame;
    return {index,
            frames,
            from,
            playhead.blend > 0 ? from + 1 : from,
            from < frames ? from : frames - 1,
            segments + (before.dataEnd & keep),
            nullptr,
            nullptr,
            nullptr};
}

} // namespace posepress::runtime::format
