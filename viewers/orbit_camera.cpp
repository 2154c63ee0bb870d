#include "viewers/orbit_camera.h"

#include <QtMath>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace posepress {
namespace {

constexpr float framingMargin = 1.08F;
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

void OrbitCamera::setAspect(float aspect) {
    if (std::exchange(aspect_, aspect) != aspect)
        fit();
}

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
    subject_.clear();
    const QVector3D across = right();
    const QVector3D upwards = up();
    const QVector3D towardsEye = backward();
    for (const QVector3D& point : points) {
        const QVector3D centred = point - offset_;
        subject_.emplace_back(QVector3D::dotProduct(centred, across), QVector3D::dotProduct(centred, upwards),
                              QVector3D::dotProduct(centred, towardsEye));
    }
    fit();
    distanceScale_ = 1;
    isAdjusted_ = false;
}

void OrbitCamera::fit() {
    // The subject turns about its middle, and must not come up to the eye when it does.
    fittingDistanceMetres_ = 2 * subjectRadiusMetres();
    const float distancePerHeight = framingMargin / halfHeightPerDistance();
    for (const QVector3D& point : subject_) {
        const float halfHeight = std::max(std::abs(point.y()), std::abs(point.x()) / aspect_);
        fittingDistanceMetres_ = std::max(fittingDistanceMetres_, halfHeight * distancePerHeight + point.z());
    }
}

void OrbitCamera::lookFrom(const QVector3D& direction) {
    constexpr float steepestRadians = 1.1F;
    yawRadians_ = std::atan2(direction.x(), direction.z());
    pitchRadians_ = std::clamp(std::atan2(direction.y(), std::hypot(direction.x(), direction.z())), -steepestRadians,
                               steepestRadians);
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
