#include "codec/analysis/blame.h"

#include "codec/analysis/decoding_poses.h"
#include "codec/skeletal/seen_judge.h"

#include <map>

namespace posepress {
namespace {

/// How far each row's tracks move one point, in metres. Together they give its error.
using Moves = std::map<std::size_t, Eigen::Vector3d>;

Eigen::Vector3d& moveOf(Moves& moves, std::size_t row) {
    return moves.try_emplace(row, Eigen::Vector3d::Zero()).first->second;
}

Eigen::Vector3d errorOfMoves(const Moves& moves) {
    Eigen::Vector3d sum = Eigen::Vector3d::Zero();
    for (const auto& [row, move] : moves)
        sum += move;
    return sum;
}

/// Swapping original transforms for decoded ones, from the root down, moves a point by one bone's part at a time.
void addChain(const Rig& rig, const PosePair& poses, std::size_t bone, Eigen::Vector3d point, double weight,
              Moves& moves) {
    for (auto index = static_cast<int>(bone); index != noParent;) {
        const auto ancestor = static_cast<std::size_t>(index);
        index = rig.bones[ancestor].parent;
        const Eigen::Vector3d inParent = toAffine(poses.original[ancestor]) * point;
        Eigen::Vector3d move = toAffine(poses.decoded[ancestor]) * point - inParent;
        if (index != noParent)
            move = poses.decodedWorld[static_cast<std::size_t>(index)].linear() * move;
        moveOf(moves, ancestor) += weight * move;
        point = inParent;
    }
}

Moves worstShellPointMoves(const Decoding& decoding, const PosePair& poses, std::size_t bone) {
    const Shell shell = shellsOf(decoding)[bone];
    Eigen::Index axis = 0;
    poses.shellOffsets(bone, shell).colwise().squaredNorm().maxCoeff(&axis);
    Moves moves;
    addChain(decoding.rig, poses, bone, Eigen::Vector3d::Unit(axis) * shell[axis], 1, moves);
    return moves;
}

/// Empty for a bone that weighs most on no vertex.
Moves worstVertexMoves(const Rig& rig, const Body& body, const PosePair& poses, std::size_t bone) {
    SkinGap skin(body);
    skin.load(poses);
    const Mesh& mesh = body.mesh();
    std::size_t worst = 0;
    float worstMetres = -1;
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        if (const float metres = body.ownerOf(vertex) == bone ? skin.errorOf(vertex).norm() : -1;
            metres > worstMetres) {
            worst = vertex;
            worstMetres = metres;
        }
    }
    Moves moves;
    if (worstMetres < 0)
        return moves;

    Eigen::Matrix3d skinning = Eigen::Matrix3d::Zero();
    for (const auto& [index, weight] : body.influencesOf(worst)) {
        const SkinJoint& joint = mesh.joints[index];
        const Affine inverseBind = toAffine(joint.inverseBind);
        addChain(rig, poses, joint.bone, inverseBind * Eigen::Vector3d(skin.positionOf(worst).cast<double>()), weight,
                 moves);
        skinning += double{weight} * poses.decodedWorld[joint.bone].linear() * inverseBind.linear();
    }
    for (std::size_t morph = 0; morph < std::min(rig.morphs.size(), mesh.morphOffsets.size()); ++morph) {
        const double gap = double{poses.decodedWeights[morph]} - poses.originalWeights[morph];
        for (const MorphOffset& offset : mesh.morphOffsets[morph]) {
            if (offset.vertex == worst)
                moveOf(moves, rig.bones.size() + morph) += gap * skinning * toEigen(offset.position);
        }
    }
    return moves;
}

Moves worstPointMoves(const Decoding& decoding, std::size_t bone, std::size_t frame) {
    PosePair poses(decoding.rig);
    if (decoding.settings.measure == Measure::Shell) {
        loadPoses(decoding, frame, poses);
        return worstShellPointMoves(decoding, poses, bone);
    }
    const SeenJudge judge(decoding.rig, decoding.original, decoding.settings);
    const double seconds = judge.worstSecondsNear(decoding.decoded, frame, bone);
    loadPosesAt(decoding, playingSource(decoding.rig, decoding.original).player, seconds, poses);
    Moves ofShell = worstShellPointMoves(decoding, poses, bone);
    Moves ofSkin = worstVertexMoves(decoding.rig, judge.body(), poses, bone);
    return std::move(errorOfMoves(ofSkin).norm() > errorOfMoves(ofShell).norm() ? ofSkin : ofShell);
}

} // namespace

std::vector<Blame> blameAncestors(const Decoding& decoding, std::size_t bone, std::size_t frame) {
    const Moves moves = worstPointMoves(decoding, bone, frame);
    const Eigen::Vector3d direction = errorOfMoves(moves).normalized();
    std::vector<Blame> blames;
    for (const auto& [row, move] : moves)
        blames.push_back({row, 1000 * move.dot(direction), 1000 * move.norm()});
    std::stable_partition(blames.begin(), blames.end(), [bone](const Blame& blame) { return blame.row != bone; });
    return blames;
}

} // namespace posepress
