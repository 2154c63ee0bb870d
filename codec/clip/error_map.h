#pragma once

#include "codec/clip/clip.h"
#include "codec/core/work.h"

#include <posepress/clip.h>

namespace posepress {

/// The error of every bone at every frame. Morph targets follow the bones as further rows.
struct ErrorMap {
    std::size_t frameCount = 0;
    std::size_t rowCount = 0;
    /// Frame after frame.
    std::vector<float> errorsMm;

    [[nodiscard]] float atMm(std::size_t frame, std::size_t row) const { return errorsMm[frame * rowCount + row]; }
};

struct ErrorSummary {
    double maxMm = 0;
    double meanMm = 0;
    double percentile99Mm = 0;
    std::size_t worstFrame = 0;
    std::size_t worstRow = 0;
};

/// The shell error: decodes every frame with the runtime, and compares it with the original in double precision.
[[nodiscard]] ErrorMap measureError(const Rig& rig, const Clip& original, const runtime::Clip& decoded,
                                    std::span<const double> shellDistancesMetres, const Work& work = {});

[[nodiscard]] ErrorSummary summarize(const ErrorMap& map);

/// For errors in any unit that are laid out as in an error map.
[[nodiscard]] std::vector<float> worstOfEachRow(std::span<const float> errors, std::size_t rowCount);

/// The name of the bone or morph target in a row of an error map.
[[nodiscard]] const std::string& rowName(const Rig& rig, std::size_t row);

} // namespace posepress
