#pragma once

#include "viewers/cutout/cutout_picture.h"

#include <QCache>
#include <QWidget>

namespace posepress {

/// Draws a 2D rig. Dragging pans, the wheel zooms, and a click picks a marker or a bone.
class CutoutView : public QWidget {
    Q_OBJECT

public:
    struct Layers {
        bool showsImages = true;
        bool showsBones = true;
        bool showsMarkers = true;
    };

    explicit CutoutView(QWidget* parent = nullptr);

    /// The ghost is drawn faintly over the picture.
    void setPicture(CutoutPicture picture, CutoutPicture ghost = {});
    [[nodiscard]] const CutoutPicture& picture() const { return picture_; }
    void setLayers(Layers layers);
    void setSelection(std::optional<std::size_t> bone, const std::optional<QString>& marker, const QColor& colour);

    /// The part of the world that is kept in view, whatever the widget's size.
    void setArea(const QRectF& area);
    [[nodiscard]] QTransform worldToView() const;
    /// These act as the user does, so they signal. Places are in the widget's pixels.
    void panBy(QPointF drag);
    void zoomAround(QPointF position, double wheelSteps);

    [[nodiscard]] QSize minimumSizeHint() const override { return {120, 120}; }

signals:
    /// By the user.
    void areaChanged(const QRectF& area);
    void bonePicked(std::optional<std::size_t> bone);
    void markerPicked(const QString& name);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void paintGrid(QPainter& painter) const;
    void paintPart(QPainter& painter, const CutoutPicture::Part& part);
    void paintBone(QPainter& painter, const CutoutPicture::Bone& bone, const QPen& pen, const QBrush& brush) const;
    void paintMarker(QPainter& painter, const CutoutPicture::Marker& marker) const;
    /// The part's own pixels, in its colour.
    [[nodiscard]] QImage cutOut(const CutoutPicture::Part& part);
    [[nodiscard]] std::optional<std::size_t> boneAt(QPointF position) const;
    void moveArea(const QRectF& area);

    CutoutPicture picture_;
    CutoutPicture ghost_;
    Layers layers_;
    std::optional<std::size_t> selectedBone_;
    std::optional<QString> selectedMarker_;
    QColor selectionColour_;
    QRectF area_{-100, -100, 200, 200};
    QCache<QByteArray, QImage> cutOuts_;
    QPointF lastMousePosition_;
    bool isDragging_ = false;
};

} // namespace posepress
