#include "codec/skeletal/adaptive/segment_shape.h"

namespace posepress::adaptive {

using namespace runtime::format;

SegmentShape::SegmentShape(std::uint32_t frames, const ShapeCodes& codes) : frames_(frames), codes_(codes) {
    std::array<std::uint32_t, levelCount> firstNodes{};
    nodes_.reserve(frames);
    for (std::uint32_t level = levelCount; level-- > 0;) {
        firstNodes[level] = static_cast<std::uint32_t>(nodes_.size());
        for (std::uint32_t row = 0; row < rowsOfLevel(level, frames); ++row) {
            Node node{.frame = (2 * row + 1) << level, .level = level};
            for (std::uint32_t above = levelCount - 1; above > level; --above) {
                const std::uint32_t aboveRow = node.frame >> (above + 1);
                if (aboveRow < rowsOfLevel(above, frames)) {
                    node.ancestors[node.ancestorCount++] = {
                        firstNodes[above] + aboveRow,
                        detailWeight(above, aboveRow, node.frame, frames, codes[tierOfLevel(above)])};
                }
            }
            nodes_.push_back(node);
        }
        tierEnds_[tierOfLevel(level)] = nodes_.size();
    }
}

} // namespace posepress::adaptive
