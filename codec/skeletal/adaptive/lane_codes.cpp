#include "codec/skeletal/adaptive/lane_codes.h"

#include <algorithm>
#include <optional>

namespace posepress::adaptive {
namespace {

using namespace runtime::format;

std::optional<LaneCodes> withCoarseCode(std::uint32_t coarseCode, const TierWidths& widths, std::uint32_t bits) {
    bits |= coarseCode << LaneCodes::coarseShift;
    for (std::uint32_t tier = 0; tier < coarseTier; ++tier) {
        std::uint32_t code = LaneCodes::dropMask[tier];
        for (; widths[tier] > 0 && coarseWidthOfCode[coarseCode] - dropOfCode[tier][code] < widths[tier]; --code) {
            if (code == 0)
                return std::nullopt;
        }
        bits |= code << LaneCodes::dropShift[tier];
    }
    return LaneCodes{static_cast<std::uint16_t>(bits)};
}

} // namespace

LaneCodes cheapestCodes(const SegmentShape& shape, const TierWidths& widths, std::int32_t unitOffset) {
    const std::uint32_t unitBits = LaneCodes::unitOffsetBits(
        static_cast<std::uint32_t>(std::ranges::find(unitOffsetOfCode, unitOffset) - unitOffsetOfCode));
    std::optional<LaneCodes> best;
    // A wider coarse tier, which has few rows, can bring the width that a fine one needs into reach.
    int triesLeft = 3;
    for (auto code = static_cast<std::uint32_t>(std::ranges::lower_bound(coarseWidthOfCode, widths[coarseTier]) -
                                                coarseWidthOfCode);
         code < std::size(coarseWidthOfCode) && triesLeft > 0; ++code) {
        if (const std::optional<LaneCodes> codes = withCoarseCode(code, widths, unitBits)) {
            best = !best || detailBits(shape, *codes) < detailBits(shape, *best) ? codes : best;
            --triesLeft;
        }
    }
    return best.value();
}

std::size_t detailBits(const SegmentShape& shape, LaneCodes codes) {
    std::size_t bits = 0;
    for (std::uint32_t tier = 0; tier < tierCount; ++tier)
        bits += codes.width(tier) * (shape.tierEnd(tier) - shape.tierBegin(tier));
    return bits;
}

} // namespace posepress::adaptive
