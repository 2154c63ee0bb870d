#pragma once

#include "widgets/time_view.h"

#include <optional>
#include <vector>

namespace posepress {

struct LaneSpan {
    CellRange frames;
    QColor color;
    /// Drawn where there is room.
    QString label;
    QString toolTip;
};

struct Lane {
    QString name;
    std::vector<LaneSpan> spans;
    /// Ends every tooltip of the lane.
    QString hint = {};
    bool isEditable = false;
    /// Gives the name the mark of own settings.
    bool isEdited = false;
};

/// Stretches of frames in named lanes. In an editable lane, a drag that begins on a stretch takes frames away, and any
/// other adds them. A click only moves the playhead.
class SpanLanes : public TimeView {
    Q_OBJECT

public:
    explicit SpanLanes(QWidget* parent = nullptr);

    void setLanes(std::vector<Lane> lanes);
    [[nodiscard]] const std::vector<Lane>& lanes() const { return lanes_; }
    [[nodiscard]] QRect laneArea(std::size_t lane) const;
    [[nodiscard]] std::optional<std::size_t> laneAt(QPoint position) const;
    /// Null between stretches.
    [[nodiscard]] const LaneSpan* spanAt(QPoint position) const;
    /// With the ruler.
    [[nodiscard]] QSize sizeHint() const override;

signals:
    void framesAdded(std::size_t lane, posepress::CellRange frames);
    void framesRemoved(std::size_t lane, posepress::CellRange frames);

protected:
    void paintPicture(QPainter& painter) const override;
    [[nodiscard]] QString describe(QPoint position) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Drag {
        std::size_t lane = 0;
        QPoint start;
        std::size_t startFrame = 0;
        bool removes = false;
        /// Nothing while it may still be a click.
        std::optional<CellRange> frames = std::nullopt;
    };

    [[nodiscard]] QRect areaOf(std::size_t lane, CellRange frames) const;
    void paintLane(QPainter& painter, std::size_t index) const;

    std::vector<Lane> lanes_;
    std::optional<Drag> drag_;
};

} // namespace posepress
