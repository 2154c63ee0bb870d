#pragma once

#include "codec/skeletal/adaptive/segment_shape.h"

namespace posepress::adaptive {

/// For each tier of a segment.
using TierWidths = std::array<std::uint8_t, tierCount>;

/// The cheapest codes with at least these widths. A finer tier without bits stays so, but the coarse tier cannot be
/// much narrower than the others. The unit's offset is one of the format's.
[[nodiscard]] runtime::format::LaneCodes cheapestCodes(const SegmentShape& shape, const TierWidths& widths,
                                                       std::int32_t unitOffset);

/// The bits of a lane's details.
[[nodiscard]] std::size_t detailBits(const SegmentShape& shape, runtime::format::LaneCodes codes);

} // namespace posepress::adaptive
