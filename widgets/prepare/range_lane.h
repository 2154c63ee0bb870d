#pragma once

#include "widgets/prepare/time_lane.h"

#include <optional>
#include <vector>

namespace posepress {

/// Both frames are included.
struct FrameRange {
    std::size_t first = 0;
    std::size_t last = 0;

    bool operator==(const FrameRange&) const = default;
};

/// A stretch of a take that has become a clip.
struct TakePart {
    QString name;
    double firstFrame = 0;
    double lastFrame = 0;
};

/// A range of frames between two handles, over the parts that have been cut from the clip so far.
class RangeLane : public TimeLane {
    Q_OBJECT

public:
    explicit RangeLane(const TimeView& view);

    void setRange(FrameRange range);
    void setParts(std::vector<TakePart> parts);

signals:
    /// It is at least two frames long.
    void rangeEdited(posepress::FrameRange range);

protected:
    void paintLane(QPainter& painter) const override;
    [[nodiscard]] QString describe(QPoint position) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    enum class End : std::uint8_t { First, Last };

    [[nodiscard]] QRectF handleOf(End end) const;
    void dragTo(int x);

    FrameRange range_;
    std::vector<TakePart> parts_;
    std::optional<End> dragged_;
    /// From the pointer to the frame that its handle marks.
    int gripPixels_ = 0;
};

} // namespace posepress
