#pragma once

#include "codec/clip/clip.h"

namespace posepress::database {

/// A clip, to the bit, with the values that never change held once. In a capture they are most of them.
class CompactClip {
public:
    explicit CompactClip(Clip clip);

    [[nodiscard]] Clip expanded() const;
    [[nodiscard]] std::size_t sizeBytes() const;

private:
    /// Its poses are those of the first frame alone.
    Clip outline_;
    /// Among the floats of a pose.
    std::vector<std::uint32_t> changingPlaces_;
    /// Frame after frame.
    std::vector<std::uint32_t> changingBits_;
};

} // namespace posepress::database
