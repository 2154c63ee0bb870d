#pragma once

#include <QMatrix4x4>
#include <QPointF>
#include <QVector3D>

#include <span>
#include <vector>

namespace posepress {

struct Ray {
    QVector3D origin;
    /// Of unit length.
    QVector3D direction;
};

/// A turntable camera. What it has framed keeps fitting when the pane changes shape.
class OrbitCamera {
public:
    static constexpr float fieldOfViewDegrees = 30;

    /// The pane's width over its height.
    void setAspect(float aspect);
    /// Fits the points, which are relative to the anchor, from the present direction.
    void frame(std::span<const QVector3D> points);
    /// Turns the camera so that it is this way from its target, short of the poles.
    void lookFrom(const QVector3D& direction);
    /// Carries the camera along with something that moves.
    void setAnchor(const QVector3D& anchor) { anchor_ = anchor; }

    /// Drags are in pane heights, with y down.
    void orbit(QPointF drag);
    void pan(QPointF drag);
    /// A positive step moves closer.
    void zoom(float steps);
    /// Whether the user has panned or zoomed since the last framing.
    [[nodiscard]] bool isAdjusted() const { return isAdjusted_; }

    [[nodiscard]] QVector3D anchor() const { return anchor_; }
    [[nodiscard]] QVector3D target() const { return anchor_ + offset_; }
    [[nodiscard]] QVector3D eye() const { return target() + backward() * distanceMetres(); }
    [[nodiscard]] float distanceMetres() const { return fittingDistanceMetres_ * distanceScale_; }
    /// The width of what was framed, over its height.
    [[nodiscard]] float subjectAspect() const { return halfExtent_.x() / std::max(halfExtent_.y(), 1e-9F); }
    [[nodiscard]] QVector3D backward() const;
    [[nodiscard]] QVector3D right() const;
    /// Half the diagonal of what was framed.
    [[nodiscard]] float subjectRadiusMetres() const { return halfExtent_.length(); }
    [[nodiscard]] QMatrix4x4 projection() const;
    /// From the eye through a point that is measured from the pane's centre, as drags are.
    [[nodiscard]] Ray rayThrough(QPointF point) const;

private:
    void fit();
    [[nodiscard]] QVector3D up() const { return QVector3D::crossProduct(backward(), right()); }

    QVector3D anchor_;
    QVector3D offset_;
    /// Along right, up and backward, as they were when framing.
    QVector3D halfExtent_{1, 1, 1};
    /// The framed points along those axes, from their middle.
    std::vector<QVector3D> subject_;
    float fittingDistanceMetres_ = 5;
    float yawRadians_ = 0.55F;
    float pitchRadians_ = 0.22F;
    float distanceScale_ = 1;
    float aspect_ = 1;
    bool isAdjusted_ = false;
};

} // namespace posepress
