#include "viewers/picking.h"

#include "viewers/character_model.h"
#include "viewers/vector_math.h"

#include <algorithm>
#include <limits>

namespace posepress {
namespace {

/// Links end in joints, so a joint needs a head start or a last bone could never be picked.
constexpr float jointHeadStartPerReach = 0.4F;

struct Hit {
    float distanceMetres;
    std::size_t nearestCorner;
};

/// After Möller and Trumbore, from either side.
std::optional<Hit> hitTriangle(const Ray& ray, const QVector3D& a, const QVector3D& b, const QVector3D& c) {
    const QVector3D across = QVector3D::crossProduct(ray.direction, c - a);
    const float determinant = QVector3D::dotProduct(b - a, across);
    if (determinant == 0)
        return std::nullopt;
    const QVector3D fromCorner = ray.origin - a;
    const QVector3D turned = QVector3D::crossProduct(fromCorner, b - a);
    const float towardsB = QVector3D::dotProduct(fromCorner, across) / determinant;
    const float towardsC = QVector3D::dotProduct(ray.direction, turned) / determinant;
    const float distanceMetres = QVector3D::dotProduct(c - a, turned) / determinant;
    if (!(towardsB >= 0 && towardsC >= 0 && towardsB + towardsC <= 1 && distanceMetres > 0))
        return std::nullopt;
    const std::array shares{1 - towardsB - towardsC, towardsB, towardsC};
    return Hit{distanceMetres, static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin())};
}

/// Where a point appears, from the ray, on a plane one unit in front of the eye. Nothing for a point behind the eye.
std::optional<QVector3D> seenFrom(const Ray& ray, const QVector3D& point) {
    const float depth = QVector3D::dotProduct(point - ray.origin, ray.direction);
    return depth > 0 ? std::optional((point - ray.origin) / depth - ray.direction) : std::nullopt;
}

float distanceToSegment(const QVector3D& start, const QVector3D& end) {
    const QVector3D along = end - start;
    const float share = along.lengthSquared() > 0 ? -QVector3D::dotProduct(start, along) / along.lengthSquared() : 0;
    return (start + along * std::clamp(share, 0.0F, 1.0F)).length();
}

} // namespace

std::optional<std::size_t> pickOnSkin(const CharacterModel& model, const Pose& pose, const Ray& ray,
                                      const PoseDisplay& display) {
    const Mesh& mesh = model.mesh();
    const std::vector<QVector3D> points = model.posedVertices(pose);
    std::optional<std::size_t> bone;
    float nearestMetres = std::numeric_limits<float>::max();
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        const std::span corners(&mesh.indices[first], 3);
        if (const std::optional<std::size_t> submesh = model.submeshOf(corners[0]); submesh && display.hides(*submesh))
            continue;
        const std::optional<Hit> hit = hitTriangle(ray, points[corners[0]], points[corners[1]], points[corners[2]]);
        if (hit && hit->distanceMetres < nearestMetres) {
            nearestMetres = hit->distanceMetres;
            bone = mesh.strongestJoint(mesh.vertices[corners[hit->nearestCorner]]).bone;
        }
    }
    return bone;
}

std::optional<std::size_t> pickOnBones(const CharacterModel& model, const Pose& pose, const Ray& ray,
                                       float reachRadians) {
    std::optional<std::size_t> bone;
    float nearestRadians = reachRadians;
    for (const BoneShape& shape : model.shapes()) {
        // Without thickness, a shape is the line from its origin to the end of its Y axis.
        const Matrix line = placeBoneShape(shape, model.rig(), pose.world, 0);
        const std::optional<QVector3D> start = seenFrom(ray, positionOf(line));
        const std::optional<QVector3D> end = seenFrom(ray, mapPoint(line, {0, 1, 0}));
        if (!start || !end)
            continue;
        const float headStart = shape.kind == BoneShape::Kind::Joint ? jointHeadStartPerReach * reachRadians : 0;
        if (const float radians = distanceToSegment(*start, *end) - headStart; radians < nearestRadians) {
            nearestRadians = radians;
            bone = shape.bone;
        }
    }
    return bone;
}

} // namespace posepress
