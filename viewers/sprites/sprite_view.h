#pragma once

#include <QWidget>

#include <functional>
#include <optional>

namespace posepress {

/// A flat picture on a checkerboard, with rectangles marked on it. The wheel zooms, a drag pans, a double click fits.
/// Places are in the picture's own pixels.
class SpriteView : public QWidget {
    Q_OBJECT

public:
    struct Camera {
        double zoom = 1;
        QPointF centre;
    };

    /// Where the picture is wanted, in pixels of the screen.
    struct Viewport {
        QSize size;
        /// Where the picture's point (0, 0) goes.
        QPointF origin;
        double scale = 1;
    };

    struct Mark {
        QRectF rect;
        QColor outline;
        QColor fill = Qt::transparent;
        int outlineWidth = 1;
        QString label = {};
    };

    struct Scene {
        /// The part that has the checkerboard, and that `draw` draws in.
        QRectF sheet;
        std::function<QImage(const Viewport&)> draw = nullptr;
        std::vector<Mark> marks = {};
        /// If given, the sheet is hatched except for these.
        std::optional<std::vector<QRectF>> unhatched = std::nullopt;
        std::optional<QPointF> pivot = std::nullopt;
        /// Plain text for a tooltip.
        std::function<QString(QPointF)> describe = nullptr;
        /// Shown in the middle, for a view that has nothing to draw.
        QString note = {};
    };

    explicit SpriteView(QWidget* parent = nullptr);

    void setScene(Scene scene);
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// What fitting brings into view.
    void setExtent(const QRectF& extent);
    /// Fits as that view does, which must outlive it. Panes in a row can differ by a pixel, and must still agree.
    void fitLike(const SpriteView& leader) { fitLeader_ = &leader; }
    void setCheckerboard(bool isShown);

    /// With none, the view keeps the extent fitted.
    void setCamera(const std::optional<Camera>& camera);
    [[nodiscard]] Camera camera() const;
    /// These act as the user does, so they signal.
    void zoomBy(int steps);
    void panBy(QPointF drag);
    void showActualSize();

    [[nodiscard]] QPointF toWidget(QPointF place) const;
    [[nodiscard]] QSize minimumSizeHint() const override { return {60, 60}; }

signals:
    void cameraMoved(const std::optional<posepress::SpriteView::Camera>& camera);
    /// A click that was no drag.
    void picked(QPointF place);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    [[nodiscard]] QPointF toPicture(QPointF position) const;
    [[nodiscard]] QRect toWidget(const QRectF& rect) const;
    void moveCamera(const std::optional<Camera>& camera);
    void zoomAround(QPointF position, double zoom);
    void paintBackground(QPainter& painter, const QRect& sheet) const;
    void paintMarks(QPainter& painter) const;

    const SpriteView* fitLeader_ = this;
    Scene scene_;
    QRectF extent_;
    std::optional<Camera> camera_;
    bool hasCheckerboard_ = true;
    QPointF lastMousePosition_;
    bool isDragging_ = false;
    int wheelRemainder_ = 0;
};

} // namespace posepress
