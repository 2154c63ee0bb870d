#include "codec/database/measure.h"

#include "codec/clip/shell.h"
#include "codec/database/database_settings.h"

namespace posepress::database {
namespace {

constexpr std::size_t mostVertices = 400;

void addSkinErrors(const Mesh& mesh, std::span<const Affine> original, std::span<const Affine> decoded,
                   RootMeanSquare& errorsMm) {
    std::vector<Eigen::Matrix<double, 3, 4>> gaps;
    gaps.reserve(mesh.joints.size());
    for (const SkinJoint& joint : mesh.joints) {
        Affine gap;
        gap.matrix() = decoded[joint.bone].matrix() - original[joint.bone].matrix();
        gaps.emplace_back((gap * toAffine(joint.inverseBind)).matrix());
    }
    const std::size_t count = std::min(mesh.vertices.size(), mostVertices);
    for (std::size_t sample = 0; sample < count; ++sample) {
        const Vertex& vertex = mesh.vertices[sample * mesh.vertices.size() / count];
        Eigen::Vector3d error = Eigen::Vector3d::Zero();
        for (std::size_t slot = 0; slot < vertex.joints.size(); ++slot) {
            if (vertex.weights[slot] != 0)
                error += vertex.weights[slot] * (gaps[vertex.joints[slot]] * toEigen(vertex.position).homogeneous());
        }
        errorsMm.add(1000 * error.norm());
    }
}

} // namespace

std::vector<PlantedBone> plantedBones(const runtime::MotionDatabase& database, const runtime::Motion& motion) {
    std::vector<PlantedBone> planted;
    for (std::uint32_t index = 0; index < motion.plantCount(); ++index) {
        const runtime::Plant plant = motion.plant(index);
        const std::size_t bone = database.contactBone(plant.contact);
        if (!planted.empty() && planted.back().bone == bone && planted.back().frames.last == plant.frames.first)
            planted.back().frames.last = plant.frames.last;
        else
            planted.push_back({bone, plant.frames});
    }
    return planted;
}

MeasuredMotion measureMotion(const Rig& rig, const Clip& original, std::span<const Transform> decoded,
                             std::span<const PlantedBone> planted, const Mesh& mesh) {
    const std::size_t boneCount = rig.bones.size();
    const std::vector<Shell> boneShells = shells(rig, std::vector(boneCount, shellMetres));
    std::vector<std::vector<std::size_t>> plantedAt(original.frameCount);
    for (const auto& [bone, frames] : planted) {
        for (std::size_t frame = frames.first; frame <= frames.last; ++frame)
            plantedAt[frame].push_back(bone);
    }

    MeasuredMotion measured{{original.frameCount, boneCount, std::vector<float>(decoded.size())}, {}};
    Errors& errors = measured.errors;
    std::vector<Affine> originalWorld(boneCount);
    std::vector<Affine> decodedWorld(boneCount);
    for (std::size_t frame = 0; frame < original.frameCount; ++frame) {
        toWorld(rig, original.pose(frame), originalWorld);
        toWorld(rig, decoded.subspan(frame * boneCount, boneCount), decodedWorld);
        for (std::size_t bone = 0; bone < boneCount; ++bone) {
            const double mm = 1000 * shellErrorMetres(originalWorld[bone], decodedWorld[bone], boneShells[bone]);
            measured.map.errorsMm[frame * boneCount + bone] = static_cast<float>(mm);
            errors.rmsMm.add(mm);
            if (mm > errors.worstMm)
                std::tie(errors.worstMm, errors.worstFrame, errors.worstBone) = std::tuple(mm, frame, bone);
        }
        for (const std::size_t bone : plantedAt[frame])
            errors.plantedMm.add(1000 * (originalWorld[bone].translation() - decodedWorld[bone].translation()).norm());
        if (!mesh.vertices.empty())
            addSkinErrors(mesh, originalWorld, decodedWorld, errors.skinMm);
    }
    return measured;
}

} // namespace posepress::database
