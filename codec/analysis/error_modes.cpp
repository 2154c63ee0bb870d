#include "codec/analysis/error_modes.h"

#include "codec/analysis/pose_pair.h"

#include <numbers>

namespace posepress {
namespace {

/// Calls `visit` with each frame and its poses, in parallel.
void forEachFrame(const Decoding& decoding, const Work& work,
                  const std::function<void(std::size_t, PosePair&)>& visit) {
    constexpr std::size_t framesPerTask = 16;
    const std::size_t frameCount = decoding.original.frameCount;
    parallelFor((frameCount + framesPerTask - 1) / framesPerTask, work, [&](std::size_t task, const Work&) {
        PosePair poses(decoding.rig);
        for (std::size_t frame = task * framesPerTask; frame < std::min(frameCount, (task + 1) * framesPerTask);
             ++frame) {
            poses.loadLocal(decoding, frame);
            visit(frame, poses);
        }
    });
}

/// The error of every vertex at one frame.
std::vector<float> vertexErrorsMm(const Mesh& mesh, const PosePair& poses, std::span<const float> originalWeights,
                                  std::span<const float> decodedWeights) {
    // With D and O the skinning matrices, the error is (D - O) * original + D * (decoded - original), in which every
    // term is small, so that floats are precise enough.
    using Skinning = Eigen::Matrix<float, 3, 4>;
    std::vector<Skinning> gaps;
    std::vector<Skinning> decoded;
    for (const SkinJoint& joint : mesh.joints) {
        const Affine inverseBind = toAffine(joint.inverseBind);
        const Affine skinning = poses.decodedWorld[joint.bone] * inverseBind;
        gaps.emplace_back((skinning.matrix() - (poses.originalWorld[joint.bone] * inverseBind).matrix()).cast<float>());
        decoded.emplace_back(skinning.matrix().cast<float>());
    }
    const auto asVector = [](const Vec3& v) { return Eigen::Vector3f(v.x, v.y, v.z); };
    const std::size_t morphedCount = originalWeights.empty() ? 0 : mesh.vertices.size();
    std::vector<Eigen::Vector3f> morphs(morphedCount, Eigen::Vector3f::Zero());
    std::vector<Eigen::Vector3f> morphGaps = morphs;
    for (std::size_t morph = 0; morph < originalWeights.size(); ++morph) {
        for (const MorphOffset& offset : mesh.morphOffsets[morph]) {
            morphs[offset.vertex] += originalWeights[morph] * asVector(offset.position);
            morphGaps[offset.vertex] += (decodedWeights[morph] - originalWeights[morph]) * asVector(offset.position);
        }
    }

    std::vector<float> errorsMm(mesh.vertices.size());
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
        const Vertex& vertex = mesh.vertices[index];
        const Eigen::Vector3f position =
            morphedCount > 0 ? asVector(vertex.position) + morphs[index] : asVector(vertex.position);
        Eigen::Vector3f error = Eigen::Vector3f::Zero();
        for (std::size_t slot = 0; slot < vertex.joints.size(); ++slot) {
            if (vertex.weights[slot] == 0)
                continue;
            const Skinning& gap = gaps[vertex.joints[slot]];
            error += vertex.weights[slot] * (gap.leftCols<3>() * position + gap.col(3));
            if (morphedCount > 0)
                error += vertex.weights[slot] * (decoded[vertex.joints[slot]].leftCols<3>() * morphGaps[index]);
        }
        errorsMm[index] = 1000 * error.norm();
    }
    return errorsMm;
}

} // namespace

AngleMap measureRotationError(const Decoding& decoding, const Work& work) {
    const Rig& rig = decoding.rig;
    AngleMap map{decoding.original.frameCount, rig.bones.size() + rig.morphs.size(), {}};
    map.errorsDegrees.resize(map.frameCount * map.rowCount);
    forEachFrame(decoding, work, [&](std::size_t frame, const PosePair& poses) {
        // Products of the rotations alone, which a scale of zero cannot hide.
        std::vector<std::pair<Eigen::Quaterniond, Eigen::Quaterniond>> world(rig.bones.size());
        for (std::size_t bone = 0; bone < world.size(); ++bone) {
            auto& [original, decoded] = world[bone];
            original = toEigen(poses.original[bone].rotation);
            decoded = toEigen(poses.decoded[bone].rotation);
            if (const int parent = rig.bones[bone].parent; parent != noParent) {
                original = world[static_cast<std::size_t>(parent)].first * original;
                decoded = world[static_cast<std::size_t>(parent)].second * decoded;
            }
            if (original.coeffs() != decoded.coeffs())
                map.errorsDegrees[frame * map.rowCount + bone] =
                    static_cast<float>(original.angularDistance(decoded) * 180 / std::numbers::pi);
        }
    });
    return map;
}

ErrorMap measureSkinError(const Decoding& decoding, const Mesh& mesh, const Work& work) {
    const std::size_t boneCount = decoding.rig.bones.size();
    const std::size_t morphCount = decoding.rig.morphs.size();
    ErrorMap map{decoding.original.frameCount, boneCount + morphCount, {}};
    map.errorsMm.resize(map.frameCount * map.rowCount);
    if (mesh.vertices.empty())
        return map;
    std::vector<std::size_t> owners;
    owners.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices)
        owners.push_back(mesh.strongestJoint(vertex).bone);

    forEachFrame(decoding, work, [&](std::size_t frame, PosePair& poses) {
        poses.findWorld(decoding.rig);
        std::vector<float> weights(morphCount);
        decoding.decoded.sampleWeights({static_cast<std::uint32_t>(frame)}, weights.data());
        const std::vector<float> errorsMm = vertexErrorsMm(
            mesh, poses, std::span(decoding.original.weights).subspan(frame * morphCount, morphCount), weights);

        float* rowsMm = &map.errorsMm[frame * map.rowCount];
        for (std::size_t vertex = 0; vertex < errorsMm.size(); ++vertex)
            rowsMm[owners[vertex]] = std::max(rowsMm[owners[vertex]], errorsMm[vertex]);
        for (std::size_t morph = 0; morph < morphCount; ++morph) {
            for (const MorphOffset& offset : mesh.morphOffsets[morph])
                rowsMm[boneCount + morph] = std::max(rowsMm[boneCount + morph], errorsMm[offset.vertex]);
        }
    });
    return map;
}

} // namespace posepress
