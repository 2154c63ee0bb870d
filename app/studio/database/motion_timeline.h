#pragma once

#include "app/studio/common/error_timeline.h"
#include "app/studio/database/motion_preview.h"

namespace posepress {

class SpanLanes;
struct Lane;

/// Below a motion's heatmap are a lane for each contact's planted stretches, which can be edited, and one for the
/// windows.
class MotionTimeline : public ErrorTimeline {
    Q_OBJECT

public:
    MotionTimeline(DatabaseDocument& document, const MotionPreview& preview, PlaybackClock& clock);

    /// Gives the motion that is shown the planted stretches that the encoder finds.
    [[nodiscard]] QAction* findPlantsAction() const { return findPlants_; }

private:
    using Spans = std::vector<database::FrameSpan>;

    void connectLanes();
    void offerLaneMenu(QPoint position);

    void showMotion(bool isAnotherOriginal);
    void showLanes();
    [[nodiscard]] Lane contactLane(std::size_t contact) const;
    [[nodiscard]] Lane windowLane() const;

    /// These are about the motion that is shown, which must have been decoded.
    [[nodiscard]] const std::string& motionName() const;
    [[nodiscard]] const std::string& contactName(std::size_t contact) const;
    /// Null for a contact that is left to the encoder.
    [[nodiscard]] const Spans* spansByHand(std::size_t contact) const;
    [[nodiscard]] Spans spansOf(std::size_t contact) const;
    void plantByHand(const QString& what, std::size_t contact, const Spans& spans);

    DatabaseDocument& document_;
    const MotionPreview& preview_;
    SpanLanes* lanes_;
    QWidget* laneFrame_;
    QAction* findPlants_ = nullptr;
};

} // namespace posepress
