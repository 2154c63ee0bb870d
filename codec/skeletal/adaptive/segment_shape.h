#pragma once

#include <posepress/format/adaptive.h>

#include <array>
#include <span>
#include <vector>

namespace posepress::adaptive {

using runtime::format::levelCount;
using runtime::format::tierCount;

/// For each tier, an index into the format's tables of shapes.
using ShapeCodes = std::array<std::uint8_t, tierCount>;

/// A frame inside a segment, and the coarser ones that predict it.
struct Node {
    struct Ancestor {
        std::uint32_t node;
        float weight;
    };

    /// From the segment's first frame.
    std::uint32_t frame = 0;
    std::uint32_t level = 0;
    std::uint32_t ancestorCount = 0;
    /// Coarsest first, the order in which the runtime adds them.
    std::array<Ancestor, levelCount - 1> ancestors{};
};

/// The inner frames of a segment in the order in which they are stored: level by level, coarsest first.
class SegmentShape {
public:
    SegmentShape(std::uint32_t frames, const ShapeCodes& codes);

    [[nodiscard]] std::uint32_t frames() const { return frames_; }
    [[nodiscard]] const ShapeCodes& codes() const { return codes_; }
    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

    /// The nodes of a tier are those from tierBegin up to tierEnd.
    [[nodiscard]] std::size_t tierBegin(std::size_t tier) const {
        return tier + 1 == tierCount ? 0 : tierEnds_[tier + 1];
    }
    [[nodiscard]] std::size_t tierEnd(std::size_t tier) const { return tierEnds_[tier]; }

private:
    std::uint32_t frames_;
    ShapeCodes codes_;
    std::vector<Node> nodes_;
    std::array<std::size_t, tierCount> tierEnds_{};
};

} // namespace posepress::adaptive
