#pragma once

#include "codec/cutout/bake/samples.h"

#include <posepress/format/cutout_baked.h>

namespace posepress::cutout {

/// Its numbers count steps.
struct FittedPiece {
    format::PieceKind kind = format::PieceKind::Hold;
    std::size_t endKnot = 0;
    std::int64_t rise = 0, bulge = 0, twist = 0;
};

struct FittedColumn {
    std::uint32_t stepCode = 0;
    /// In steps from the rest value.
    std::int64_t first = 0;
    std::vector<FittedPiece> pieces = {};

    [[nodiscard]] bool isAtRest() const { return first == 0 && pieces.empty(); }
};

/// The code of the largest step within `step`, but of none that is finer than a float can follow the values with.
[[nodiscard]] std::uint32_t stepCodeFor(double step, double largestValue);

/// Few pieces that pass within 0.8 steps of every sample, as far as a cubic between two knots can.
[[nodiscard]] FittedColumn fitColumn(const Samples& samples, const SampledColumn& column, std::uint32_t stepCode);

} // namespace posepress::cutout
