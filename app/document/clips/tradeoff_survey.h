#pragma once

#include "app/document/clips/results.h"
#include "app/document/common/delay.h"
#include "app/document/common/job.h"
#include "codec/analysis/tradeoff.h"

namespace posepress {

class ClipDocument;
class Comparison;

/// Measures size against error over each codec's range of settings, a point at a time on one thread. It gives way as
/// soon as the comparison has work, and keeps the points that a change of settings leaves true.
class TradeoffSurvey : public QObject {
    Q_OBJECT

public:
    TradeoffSurvey(const ClipDocument& document, const Comparison& comparison, QObject* parent = nullptr);

    /// It starts inactive, and measures nothing while it is.
    void setActive(bool active);

    /// Those measured so far. Their settings are the document's, but for the codec and its bits or tolerance.
    [[nodiscard]] std::vector<TradeoffPoint> points(Codec codec) const;
    [[nodiscard]] std::size_t pendingCount() const;
    [[nodiscard]] bool isIdle() const { return !restTimer_.isActive() && !job_.isRunning(); }

signals:
    void changed();

private:
    struct Sample {
        CompressionSettings settings;
        bool isMeasured = false;
        /// Nothing for settings that the codec cannot meet.
        std::optional<TradeoffPoint> point = std::nullopt;
    };

    void plan();
    void schedule();
    [[nodiscard]] std::vector<Sample>::iterator nextSample();
    void measureNext();
    void record(std::optional<TradeoffPoint> point);

    const ClipDocument& document_;
    const Comparison& comparison_;
    std::vector<Sample> samples_;
    bool isActive_ = false;
    /// Longer than the pauses within a drag.
    Delay restTimer_{std::chrono::milliseconds(300), [this] { measureNext(); }};
    Job job_;
};

} // namespace posepress
