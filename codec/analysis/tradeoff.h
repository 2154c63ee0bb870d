#pragma once

#include "codec/skeletal/compress.h"

namespace posepress {

struct TradeoffPoint {
    CompressionSettings settings;
    /// The clip's own.
    std::size_t bytes = 0;
    double maxErrorMm = 0;
};

/// Settings that span the useful range of settings.codec, from small to exact, and are otherwise as given.
[[nodiscard]] std::vector<CompressionSettings> tradeoffSettings(const CompressionSettings& settings);

/// Nothing for a tolerance that floats cannot hold.
[[nodiscard]] std::optional<TradeoffPoint> tradeoffPoint(const CompressionSettings& settings,
                                                         const ClipFigures& figures);

} // namespace posepress
