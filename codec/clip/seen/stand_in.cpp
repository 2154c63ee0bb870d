#include "codec/clip/seen/stand_in.h"

#include "codec/clip/geometry.h"

namespace posepress {
namespace {

/// A thigh is about this thick, in radii to its length.
constexpr double radiusShare = 0.18;
/// How far a hand or a head reaches past its joint, in lengths of the bone before, where the file does not say.
constexpr double endShare = 0.5;

/// The way from a root to the hips is no limb, however long. Nothing is sized from more than twice the usual length.
double longestLimbMetres(const Rig& rig, std::span<const Affine> world) {
    std::vector<double> lengths;
    for (std::size_t bone = 0; bone < world.size(); ++bone) {
        if (const int parent = rig.bones[bone].parent; parent != noParent)
            lengths.push_back(
                (world[bone].translation() - world[static_cast<std::size_t>(parent)].translation()).norm());
    }
    std::erase_if(lengths, [](double metres) { return !(metres > 0); });
    std::ranges::sort(lengths);
    return lengths.empty() ? 0 : 2 * lengths[lengths.size() * 3 / 4];
}

} // namespace

Mesh standInBody(const Rig& rig) {
    const std::vector<Affine> world = restWorld(rig);
    const double longestMetres = longestLimbMetres(rig, world);
    Mesh mesh;
    mesh.morphOffsets.resize(rig.morphs.size());
    const auto addLimb = [&](std::size_t bone, const Eigen::Vector3d& end) {
        const double metres = (world[bone].linear() * end).norm();
        if (!std::isnormal(metres) || !(end.norm() < std::numeric_limits<float>::max() / 2))
            return;
        const Eigen::Vector3d side =
            end.unitOrthogonal() * (radiusShare * end.norm() * std::min(1.0, longestMetres / metres));
        const Eigen::Vector3d front = end.normalized().cross(side);
        for (const Eigen::Vector3d& corner : std::array<Eigen::Vector3d, 8>{side, -side, front, -front, end + side,
                                                                            end - side, end + front, end - front})
            mesh.vertices.push_back({toVec3(corner), {}, {static_cast<std::uint16_t>(bone)}, {1}});
    };

    std::vector<bool> hasChild(world.size());
    for (std::size_t bone = 0; bone < world.size(); ++bone) {
        mesh.joints.push_back({bone, {}});
        if (const int parent = rig.bones[bone].parent; parent != noParent) {
            hasChild[static_cast<std::size_t>(parent)] = true;
            addLimb(static_cast<std::size_t>(parent), toEigen(rig.bones[bone].rest.translation));
        }
    }
    for (std::size_t bone = 0; bone < world.size(); ++bone) {
        const Bone& own = rig.bones[bone];
        if (own.tip) {
            addLimb(bone, toEigen(*own.tip));
        } else if (!hasChild[bone] && own.parent != noParent) {
            const Eigen::Vector3d onward = toAffine(own.rest).linear().inverse() * toEigen(own.rest.translation);
            addLimb(bone, onward * (endShare * std::min(1.0, longestMetres / (world[bone].linear() * onward).norm())));
        }
    }
    return mesh;
}

} // namespace posepress
