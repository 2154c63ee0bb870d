#include "viewers/orbit_camera.h"

#include <QtMath>

#include <algorithm>
#include <cmath>
#include <limits>

namespace posepress {
namespace {

constexpr float framingMargin = 1.06F;
constexpr float radiansPerPaneHeight = 3.5F;
constexpr float maxPitchRadians = 1.55F;
constexpr float distanceScalePerStep = 0.85F;
constexpr float minDistanceScale = 1e-3F;
constexpr float maxDistanceScale = 100;
/// What a subject without any size, such as one joint, is taken to measure.
constexpr float pointSizeMetres = 0.1F;

float halfHeightPerDistance() {
    return std::tan(qDegreesToRadians(OrbitCamera::fieldOfViewDegrees / 2));
}

} // namespace

void OrbitCamera::frame(std::span<const QVector3D> points) {
    if (points.empty())
        return;

    offset_ = {};
    int index = 0;
    for (const QVector3D& axis : {right(), up(), backward()}) {
        float low = std::numeric_limits<float>::max();
        float high = std::numeric_limits<float>::lowest();
        for (const QVector3D& point : points) {
            low = std::min(low, QVector3D::dotProduct(point, axis));
            high = std::max(high, QVector3D::dotProduct(point, axis));
        }
        offset_ += axis * (low + high) / 2;
        halfExtent_[index++] = (high - low) / 2;
    }
    if (!(halfExtent_.length() > 1e-6F))
        halfExtent_ = QVector3D(1, 1, 1) * pointSizeMetres;
    distanceScale_ = 1;
    isAdjusted_ = false;
}

void OrbitCamera::orbit(QPointF drag) {
    yawRadians_ -= static_cast<float>(drag.x()) * radiansPerPaneHeight;
    pitchRadians_ = std::clamp(pitchRadians_ + static_cast<float>(drag.y()) * radiansPerPaneHeight, -maxPitchRadians,
                               maxPitchRadians);
}

void OrbitCamera::pan(QPointF drag) {
    const float paneHeightMetres = 2 * distanceMetres() * halfHeightPerDistance();
    offset_ += (up() * static_cast<float>(drag.y()) - right() * static_cast<float>(drag.x())) * paneHeightMetres;
    isAdjusted_ = true;
}

void OrbitCamera::zoom(float steps) {
    distanceScale_ =
        std::clamp(distanceScale_ * std::pow(distanceScalePerStep, steps), minDistanceScale, maxDistanceScale);
    isAdjusted_ = true;
}

float OrbitCamera::distanceMetres() const {
    const float halfHeight = std::max(halfExtent_.y(), halfExtent_.x() / aspect_);
    return (framingMargin * halfHeight / halfHeightPerDistance() + halfExtent_.z()) * distanceScale_;
}

QMatrix4x4 OrbitCamera::projection() const {
    QMatrix4x4 matrix;
    const float distance = distanceMetres();
    matrix.perspective(fieldOfViewDegrees, aspect_, distance / 50, 100 * std::max(distance, subjectRadiusMetres()));
    return matrix;
}

Ray OrbitCamera::rayThrough(QPointF point) const {
    const QVector3D sideways = right() * static_cast<float>(point.x()) - up() * static_cast<float>(point.y());
    return {eye(), (sideways * 2 * halfHeightPerDistance() - backward()).normalized()};
}

QVector3D OrbitCamera::backward() const {
    const float level = std::cos(pitchRadians_);
    return {std::sin(yawRadians_) * level, std::sin(pitchRadians_), std::cos(yawRadians_) * level};
}

QVector3D OrbitCamera::right() const {
    return {std::cos(yawRadians_), 0, -std::sin(yawRadians_)};
}

} // namespace posepress
