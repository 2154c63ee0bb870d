#include "codec/analysis/tradeoff.h"

namespace posepress {

std::vector<CompressionSettings> tradeoffSettings(const CompressionSettings& settings) {
    const CodecInfo& info = codecInfo(settings.codec);
    std::vector<CompressionSettings> points;
    if (info.usesTolerance) {
        for (const double toleranceMm : {30.0, 10.0, 3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 0.003})
            points.emplace_back(settings).toleranceMm = toleranceMm;
    } else if (info.bits != nullptr) {
        for (const int bits : {4, 6, 8, 10, 12, 14, 16, 18, 20})
            points.emplace_back(settings).*info.bits = {bits, bits, bits, bits};
    } else {
        points.push_back(settings);
    }
    return points;
}

std::optional<TradeoffPoint> tradeoffPoint(const CompressionSettings& settings, const ClipFigures& figures) {
    if (figures.shortfall)
        return std::nullopt;
    return TradeoffPoint{settings, figures.bytes, figures.error.maxMm};
}

} // namespace posepress
