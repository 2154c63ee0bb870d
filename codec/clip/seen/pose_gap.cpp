#include "codec/clip/seen/pose_gap.h"

#include <utility>

namespace posepress {

SkinGap::SkinGap(const Body& body)
    : body_(body), gaps_(body.mesh().joints.size(), {Eigen::Matrix4f::Zero()}), decodedAxes_(gaps_.size()),
      morphings_(body.morphs().empty() ? 0 : body.mesh().vertices.size()) {
    for (const SkinJoint& joint : body.mesh().joints)
        inverseBinds_.push_back(toAffine(joint.inverseBind));
}

void SkinGap::load(const PosePair& poses) {
    const Mesh& mesh = body_.mesh();
    for (const std::uint32_t vertex : morphedVertices_)
        morphings_[vertex] = {};
    morphedVertices_.clear();
    for (std::size_t morph = 0; morph < poses.originalWeights.size(); ++morph) {
        const float weight = poses.originalWeights[morph];
        const float gap = poses.decodedWeights[morph] - weight;
        if (weight == 0 && gap == 0)
            continue;
        for (const auto& [vertex, position, normal] : mesh.morphOffsets[morph]) {
            Morphing& morphing = morphings_[vertex];
            if (!std::exchange(morphing.isListed, true))
                morphedVertices_.push_back(vertex);
            morphing.original += weight * Eigen::Vector3f(position.x, position.y, position.z);
            morphing.gap += gap * Eigen::Vector3f(position.x, position.y, position.z);
        }
    }

    for (std::size_t joint = 0; joint < gaps_.size(); ++joint) {
        const std::size_t bone = mesh.joints[joint].bone;
        const Eigen::Matrix<double, 3, 4> boneGap = poses.gapOf(bone);
        Eigen::Matrix<double, 3, 4> gap = boneGap.leftCols<3>() * inverseBinds_[joint].matrix();
        gap.col(3) += boneGap.col(3);
        gaps_[joint].matrix.topRows<3>() = gap.cast<float>();
        gaps_[joint].stretch = static_cast<float>(gap.leftCols<3>().norm());
        if (!morphedVertices_.empty())
            decodedAxes_[joint] = (poses.decodedWorld[bone].linear() * inverseBinds_[joint].linear()).cast<float>();
    }
}

void SkinGap::raiseToWorst(std::span<float> bonesMetres) const {
    for (const SkinPatch& patch : body_.patches())
        bonesMetres[patch.owner()] = patch.worstMetres(gaps_, bonesMetres[patch.owner()]);
    for (const std::uint32_t vertex : morphedVertices_) {
        float& worst = bonesMetres[body_.ownerOf(vertex)];
        worst = std::max(worst, errorOf(vertex).norm());
    }
}

Eigen::Vector3f SkinGap::positionOf(std::size_t vertex) const {
    const auto [x, y, z] = body_.mesh().vertices[vertex].position;
    return morphings_.empty() ? Eigen::Vector3f(x, y, z) : Eigen::Vector3f(x, y, z) + morphings_[vertex].original;
}

Eigen::Vector3f SkinGap::errorOf(std::size_t vertex) const {
    // With D and O the skinning matrices, it is (D - O) * original + D * (decoded - original): every term is small.
    const Eigen::Vector3f position = positionOf(vertex);
    Eigen::Vector3f error = Eigen::Vector3f::Zero();
    for (const auto& [joint, weight] : body_.influencesOf(vertex)) {
        error += weight * gaps_[joint].at(position).head<3>();
        if (!morphings_.empty() && morphings_[vertex].isListed)
            error += weight * (decodedAxes_[joint] * morphings_[vertex].gap);
    }
    return error;
}

} // namespace posepress
