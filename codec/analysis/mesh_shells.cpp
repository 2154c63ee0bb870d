#include "codec/analysis/mesh_shells.h"

#include "codec/clip/geometry.h"
#include "codec/skeletal/overrides.h"

namespace posepress {

CompressionSettings withMeshShells(CompressionSettings settings, const Rig& rig, const Mesh& mesh) {
    const std::vector<Affine> rest = restWorld(rig);
    std::vector<double> furthestMetres(rig.bones.size());
    for (const Vertex& vertex : mesh.vertices) {
        const SkinJoint& joint = mesh.strongestJoint(vertex);
        const double metres =
            (rest[joint.bone].linear() * (toAffine(joint.inverseBind) * toEigen(vertex.position))).norm();
        furthestMetres[joint.bone] = std::max(furthestMetres[joint.bone], metres);
    }
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        if (furthestMetres[bone] == 0)
            continue;
        // The rounding of floats must not add a millimetre.
        const double millimetres = std::ceil(furthestMetres[bone] * 1000 - 1e-3);
        BoneOverride override = boneOverride(settings, rig.bones[bone].name);
        override.shellCm = std::clamp(millimetres / 10, minShellCm, maxShellCm);
        setBoneOverride(settings, std::move(override));
    }
    return settings;
}

} // namespace posepress
