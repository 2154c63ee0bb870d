#pragma once

#include "app/document/common/job.h"
#include "app/studio/clips/inspection/inspection_panel.h"
#include "codec/clip/rig.h"

class QComboBox;
class QLabel;
class QStackedWidget;

namespace posepress {

struct Blame;
class BarTable;
class CurvePlot;
class PlaybackClock;
class ShownErrors;

/// The selected bone or morph target under the chosen codec: its curves, its error over time, and which bones cause
/// that error at the present frame.
class BonePanel : public InspectionPanel {
    Q_OBJECT

public:
    BonePanel(const ClipDocument& document, const Comparison& comparison, const ShownErrors& errors,
              PlaybackClock& clock, QWidget* parent = nullptr);

    /// The owner gives it its frames.
    [[nodiscard]] CurvePlot& plot() const { return *plot_; }
    [[nodiscard]] bool isSettled() const override { return !curveJob_.isRunning() && !blameJob_.isRunning(); }

protected:
    void refresh() override;

private:
    /// All that decides which curves are drawn.
    struct CurveChoice {
        std::shared_ptr<const CodecResult> result;
        Track track;
        /// Nothing for all.
        std::optional<std::size_t> component;

        bool operator==(const CurveChoice&) const = default;
    };

    [[nodiscard]] QWidget* makeInspector();
    void clear();
    void showCurves(std::size_t row);
    void showErrors(std::size_t row);
    void findBlame();
    void showBlame(std::size_t row, const std::vector<Blame>& blames);

    const ShownErrors& errors_;
    const PlaybackClock& clock_;
    QStackedWidget* pages_;
    QLabel* name_;
    QComboBox* channel_;
    QComboBox* component_;
    CurvePlot* plot_;
    BarTable* blame_;
    CurveChoice curveChoice_;
    Job curveJob_;
    Job blameJob_;
};

} // namespace posepress
