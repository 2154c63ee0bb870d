#pragma once

#include "codec/skeletal/compress.h"

/// Wherever an error is reported, the figure by the measure that was not chosen stands beside it.
namespace posepress {

[[nodiscard]] constexpr Measure otherThan(Measure measure) {
    return measure == Measure::Seen ? Measure::Shell : Measure::Seen;
}

[[nodiscard]] inline double otherErrorMm(const ClipFigures& figures) {
    return figures.measure == Measure::Seen ? figures.shellErrorMm : figures.seenErrorMm;
}

/// "Seen", for headings.
[[nodiscard]] constexpr std::string_view titleOf(Measure measure) {
    return measure == Measure::Seen ? "Seen" : "Shell";
}

} // namespace posepress
