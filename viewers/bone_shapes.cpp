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

/// A solid of revolution, from a point at `bottomY` through its rings to a point at a height of 1.
struct Profile {
    float bottomY;
    std::span<const Ring> rings;
    std::uint32_t sides;
};

constexpr std::array<Ring, 1> linkRings{{{0.18F, 1}}};
constexpr std::array<Ring, 3> jointRings{{{-0.7F, 0.7F}, {0, 1}, {0.7F, 0.7F}}};
constexpr Profile linkProfile{0, linkRings, 4};
constexpr Profile roundJointProfile{-1, jointRings, 8};
constexpr Profile plainJointProfile{-1, std::span(jointRings).subspan(1, 1), 4};
/// Beyond this many shapes a joint covers a few pixels, and round ones would take most of a frame's time.
constexpr std::size_t maxShapesWithRoundJoints = 400;

void addTurnedSolid(Mesh& mesh, const Profile& profile, std::uint16_t joint) {
    const auto addVertex = [&](const Vec3& position) {
        mesh.vertices.push_back({position, {}, {joint}, {1}});
        return static_cast<std::uint32_t>(mesh.vertices.size() - 1);
    };
    const std::uint32_t sides = profile.sides;
    const std::uint32_t bottom = addVertex({0, profile.bottomY, 0});
    for (const Ring& ring : profile.rings) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / static_cast<float>(sides);
            addVertex({ring.radius * std::cos(angle), ring.y, ring.radius * std::sin(angle)});
        }
    }
    const std::uint32_t top = addVertex({0, 1, 0});

    for (std::uint32_t side = 0; side < sides; ++side) {
        std::uint32_t here = bottom + 1 + side;
        std::uint32_t next = bottom + 1 + (side + 1) % sides;
        mesh.indices.insert(mesh.indices.end(), {bottom, here, next});
        for (; here + sides < top; here += sides, next += sides)
            mesh.indices.insert(mesh.indices.end(), {here, here + sides, next, next, here + sides, next + sides});
        mesh.indices.insert(mesh.indices.end(), {here, top, next});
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
    const Profile& jointProfile = shapes.size() > maxShapesWithRoundJoints ? plainJointProfile : roundJointProfile;
    Mesh mesh;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        addTurnedSolid(mesh, shapes[index].kind == BoneShape::Kind::Joint ? jointProfile : linkProfile,
                       static_cast<std::uint16_t>(index));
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
