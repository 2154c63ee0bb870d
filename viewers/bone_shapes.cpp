#include "viewers/bone_shapes.h"

#include "viewers/vector_math.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace posepress {
namespace {

constexpr float linkRadiusPerLength = 0.13F;
constexpr float longestLimbPerLinkRadius = 22;
constexpr float jointRadiusPerLinkRadius = 0.6F;

/// A circle around the Y axis.
struct Ring {
    float y;
    float radius;
};

constexpr std::array<Ring, 3> linkProfile{{{0, 0}, {0.18F, 1}, {1, 0}}};
constexpr std::array<Ring, 5> jointProfile{{{-1, 0}, {-0.7F, 0.7F}, {0, 1}, {0.7F, 0.7F}, {1, 0}}};

void addTurnedSolid(Mesh& mesh, std::span<const Ring> profile, std::uint32_t sides, std::uint16_t joint) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Ring& ring : profile) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / static_cast<float>(sides);
            const Vec3 position{ring.radius * std::cos(angle), ring.y, ring.radius * std::sin(angle)};
            mesh.vertices.push_back({position, {}, {joint}, {1}});
        }
    }
    for (std::uint32_t ring = 0; ring + 1 < profile.size(); ++ring) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const std::uint32_t here = first + ring * sides + side;
            const std::uint32_t next = first + ring * sides + (side + 1) % sides;
            mesh.indices.insert(mesh.indices.end(), {here, here + sides, next, next, here + sides, next + sides});
        }
    }
}

Matrix fromColumns(const QVector3D& x, const QVector3D& y, const QVector3D& z, const QVector3D& origin) {
    return {{x.x(), x.y(), x.z(), 0, y.x(), y.y(), y.z(), 0, z.x(), z.y(), z.z(), 0, origin.x(), origin.y(), origin.z(),
             1}};
}

/// A link much longer than a limb usually ties the body to a root on the ground. It thins out, or it would pass for a
/// third leg.
float linkRadiusMetres(float lengthMetres, float maxRadiusMetres) {
    const float thinning = std::pow(longestLimbPerLinkRadius * maxRadiusMetres / lengthMetres, 4.0F);
    return std::min(lengthMetres * linkRadiusPerLength, maxRadiusMetres * std::clamp(thinning, 0.2F, 1.0F));
}

Matrix placeLink(const Matrix& bone, const QVector3D& localEnd, const QVector3D& end, float maxRadiusMetres) {
    const QVector3D along = end - positionOf(bone);
    const float radius = linkRadiusMetres(along.length(), maxRadiusMetres);
    // The link rolls with the bone. Its side axis is chosen at rest, so that it never flips while playing.
    const int sideAxis = std::abs(localEnd.x()) > std::abs(localEnd.z()) ? 2 : 0;
    const QVector3D z = QVector3D::crossProduct(columnOf(bone, sideAxis).normalized(), along.normalized()).normalized();
    const QVector3D x = QVector3D::crossProduct(along.normalized(), z);
    return fromColumns(x * radius, along, z * radius, positionOf(bone));
}

/// Smaller between close joints, so that fingers do not merge into a lump.
float jointRadiusMetres(const Bone& bone, const Matrix& joint, std::span<const Matrix> world, float maxRadiusMetres) {
    float radius = maxRadiusMetres;
    if (bone.parent != noParent) {
        const float gap = positionOf(joint).distanceToPoint(positionOf(world[static_cast<std::size_t>(bone.parent)]));
        radius = std::clamp(2 * gap * linkRadiusPerLength, maxRadiusMetres / 2.5F, maxRadiusMetres);
    }
    return radius * jointRadiusPerLinkRadius;
}

} // namespace

std::vector<BoneShape> boneShapes(const Rig& rig) {
    std::vector<BoneShape> shapes;
    for (std::size_t index = 0; index < rig.bones.size(); ++index) {
        const Bone& bone = rig.bones[index];
        shapes.push_back({BoneShape::Kind::Joint, index});
        if (bone.parent != noParent)
            shapes.push_back({BoneShape::Kind::LinkToChild, static_cast<std::size_t>(bone.parent), index});
        if (bone.tip)
            shapes.push_back({BoneShape::Kind::LinkToTip, index});
    }
    return shapes;
}

Mesh boneShapeMesh(std::span<const BoneShape> shapes) {
    Mesh mesh;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const auto joint = static_cast<std::uint16_t>(index);
        if (shapes[index].kind == BoneShape::Kind::Joint)
            addTurnedSolid(mesh, jointProfile, 8, joint);
        else
            addTurnedSolid(mesh, linkProfile, 4, joint);
    }
    return mesh;
}

Matrix placeBoneShape(const BoneShape& shape, const Rig& rig, std::span<const Matrix> world, float maxRadiusMetres) {
    const Matrix& bone = world[shape.bone];
    if (shape.kind == BoneShape::Kind::LinkToChild) {
        const QVector3D localEnd = toQt(rig.bones[shape.child].rest.translation);
        return placeLink(bone, localEnd, positionOf(world[shape.child]), maxRadiusMetres);
    }
    if (shape.kind == BoneShape::Kind::LinkToTip) {
        const QVector3D tip = toQt(rig.bones[shape.bone].tip.value_or(Vec3{}));
        return placeLink(bone, tip, mapPoint(bone, tip), maxRadiusMetres);
    }
    const float radius = jointRadiusMetres(rig.bones[shape.bone], bone, world, maxRadiusMetres);
    return fromColumns({radius, 0, 0}, {0, radius, 0}, {0, 0, radius}, positionOf(bone));
}

} // namespace posepress
