#pragma once

#include "codec/core/byte_writer.h"

#include <posepress/format/cutout.h>

#include <algorithm>
#include <bit>
#include <optional>

/// The fields that animations are written in.
namespace posepress::cutout {

inline constexpr std::uint32_t lastStepCode = (1U << runtime::format::cutout::stepCodeBits) - 1;

inline void writeFloat(ByteWriter& out, float value) {
    out.writeBits(std::bit_cast<std::uint32_t>(value), 32);
}

inline bool writeFlag(ByteWriter& out, bool isSet) {
    out.writeBits(isSet ? 1 : 0, 1);
    return isSet;
}

/// The code of the largest step that is no larger, if there is one.
inline std::optional<std::uint32_t> codeWithin(double step) {
    using runtime::format::cutout::stepSize;
    if (!(step >= stepSize(0)))
        return std::nullopt;
    int exponent = 0;
    const double fraction = std::frexp(std::min(step, stepSize(lastStepCode)), &exponent);
    return static_cast<std::uint32_t>(8 * (exponent + 36) + static_cast<int>(16 * fraction) - 8);
}

} // namespace posepress::cutout
