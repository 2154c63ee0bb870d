#pragma once

#include "app/document/clips/clip_method.h"
#include "app/document/common/job.h"
#include "widgets/error_grid.h"
#include "widgets/heat_scale.h"

#include <map>

namespace posepress {

class ClipDocument;
class Comparison;
struct CodecResult;

/// Measured is the error by the project's measure.
enum class ErrorMode : std::uint8_t { Measured, Rotation, Skin };

/// The errors that colour the heatmap and the panes: each codec's, in the one mode that is shown, on one scale. They
/// are measured off the UI thread. Until a new result is measured the last one stays, unless the clip or mode changed.
class ShownErrors : public QObject {
    Q_OBJECT

public:
    ShownErrors(const ClipDocument& document, const Comparison& comparison, QObject* parent = nullptr);

    [[nodiscard]] ErrorMode mode() const { return mode_; }
    /// The skin mode needs a mesh. A clip without one brings back the first mode.
    [[nodiscard]] bool isAvailable(ErrorMode mode) const;
    void setMode(ErrorMode mode);

    /// In the mode's unit.
    [[nodiscard]] HeatScale scale() const;
    /// For the chosen codec's errors by the project's measure, whatever the mode.
    [[nodiscard]] HeatScale distanceScale() const;
    /// The scale of angles shifts along with it. Without one, the scale is fitted to the clip and its tolerance.
    void fixDistanceScale(const std::optional<HeatScale>& scale);

    /// Null until it is measured.
    [[nodiscard]] const std::shared_ptr<const ErrorGrid>& grid(ClipMethod method) const {
        return lanes_.at(method).grid;
    }
    [[nodiscard]] bool isSettled() const;

signals:
    /// Anything above is different. It is not sent for the comparison's clipChanged(), which drops every grid.
    void changed();
    void failed(const QString& message);

private:
    struct Lane {
        Job job;
        /// What the last measure to start was of.
        std::weak_ptr<const CodecResult> source;
        std::shared_ptr<const ErrorGrid> grid;

        void clear();
    };

    void restart();
    void measureOutdated();

    const ClipDocument& document_;
    const Comparison& comparison_;
    ErrorMode mode_ = ErrorMode::Measured;
    std::optional<HeatScale> fixedScale_;
    /// While there is nothing to fit to, the legend stays as it is.
    mutable HeatScale lastFitted_;
    /// At the last change of the document, which may move the tolerance or choose another codec.
    HeatScale announcedScale_;
    std::map<ClipMethod, Lane> lanes_;
};

} // namespace posepress
