#pragma once

#include "widgets/cell_window.h"

#include <QImage>
#include <QWidget>

namespace posepress {

/// A picture over a clip's frames, under a ruler and with the playhead across it. The wheel zooms in time, the middle
/// button or Shift pans, and the left button scrubs. Subclasses paint the picture and the gutter to its left.
class TimeView : public QWidget {
    Q_OBJECT

public:
    [[nodiscard]] const CellWindow& frames() const { return frames_; }
    void setFrames(const CellWindow& frames);
    /// About the playhead. Above 1, it zooms in.
    void zoomFrames(double factor);
    /// A playhead that leaves the view takes the view along.
    void setPlayhead(double frame);

    [[nodiscard]] QRect rulerArea() const;
    [[nodiscard]] QRect cellArea() const;
    [[nodiscard]] CellAxis frameAxis() const { return frames_.axis(cellArea().width()); }
    [[nodiscard]] QSize minimumSizeHint() const override;

signals:
    /// The user pressed or dragged on the ruler or the picture.
    void framePicked(std::size_t frame);
    void framesChanged(const posepress::CellWindow& frames);

protected:
    static constexpr int padding = 6;

    TimeView(int gutterWidthInCharacters, QWidget* parent);

    /// Its work is kept until redraw(), so that playing costs little.
    virtual void paintPicture(QPainter& painter) const = 0;
    /// Plain text for a point below the ruler.
    [[nodiscard]] virtual QString describe(QPoint position) const = 0;
    [[nodiscard]] virtual std::size_t frameAt(QPoint position) const;
    /// Follows a drag, which is given as a share of the picture's size.
    virtual void pan(QPointF drag);
    void redraw();

    [[nodiscard]] static bool isPanning(const QMouseEvent& event);
    [[nodiscard]] static double zoomFactor(const QWheelEvent& event);
    /// Marks which part of the whole is in view, along a thin track.
    void paintScrollMark(QPainter& painter, const QRectF& track, const CellWindow& window) const;

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] int playheadX() const;
    [[nodiscard]] QString playheadLabel() const;
    /// Empty while the playhead is out of view.
    [[nodiscard]] QRect playheadFlag() const;

    void paintBackdrop();
    void paintRuler(QPainter& painter) const;
    void paintPlayhead(QPainter& painter) const;

    int gutterWidthInCharacters_;
    CellWindow frames_;
    double playheadFrame_ = 0;
    /// All but the ruler and the playhead. Null when out of date.
    QImage backdrop_;
    QPoint lastMousePosition_;
    bool isScrubbing_ = false;
};

} // namespace posepress
