#include "codec/analysis/blame.h"

#include "codec/analysis/pose_pair.h"

namespace posepress {

std::vector<Blame> blameAncestors(const Decoding& decoding, std::size_t bone, std::size_t frame) {
    PosePair poses(decoding.rig);
    poses.load(decoding, frame);
    const Shell shell = shells(decoding.rig, decoding.shellDistancesMetres)[bone];
    const Eigen::Matrix3d offsets = poses.shellOffsets(bone, shell);
    Eigen::Index axis = 0;
    offsets.colwise().squaredNorm().maxCoeff(&axis);
    const Eigen::Vector3d direction = offsets.col(axis).normalized();

    // Swapping original transforms for decoded ones, from the root down, moves the point by one bone's part at a time.
    std::vector<Blame> blames;
    Eigen::Vector3d point = Eigen::Vector3d::Unit(axis) * shell[axis];
    for (auto index = static_cast<int>(bone); index != noParent;) {
        const auto ancestor = static_cast<std::size_t>(index);
        index = decoding.rig.bones[ancestor].parent;
        const Eigen::Vector3d inParent = toAffine(poses.original[ancestor]) * point;
        Eigen::Vector3d move = toAffine(poses.decoded[ancestor]) * point - inParent;
        if (index != noParent)
            move = poses.decodedWorld[static_cast<std::size_t>(index)].linear() * move;
        blames.push_back({ancestor, 1000 * move.dot(direction), 1000 * move.norm()});
        point = inParent;
    }
    std::reverse(blames.begin(), blames.end());
    return blames;
}

} // namespace posepress
