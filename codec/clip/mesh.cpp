#include "codec/clip/mesh.h"

#include "codec/clip/geometry.h"

namespace posepress {

std::vector<double> morphReachesMetres(const Mesh& mesh, const Rig& rig) {
    const std::vector<Affine> world = restWorld(rig);
    std::vector<Eigen::Matrix3d> skinning;
    skinning.reserve(mesh.joints.size());
    for (const SkinJoint& joint : mesh.joints)
        skinning.emplace_back((world[joint.bone] * toAffine(joint.inverseBind)).linear());

    std::vector<double> reaches;
    for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph) {
        double reachMetres = 0;
        for (const MorphOffset& offset : mesh.morphOffsets[morph]) {
            const Vertex& vertex = mesh.vertices[offset.vertex];
            Eigen::Vector3d moved = Eigen::Vector3d::Zero();
            for (std::size_t i = 0; i < vertex.joints.size(); ++i)
                moved += skinning[vertex.joints[i]] * toEigen(offset.position) * vertex.weights[i];
            reachMetres = std::max(reachMetres, moved.norm());
        }
        reaches.push_back(std::isnormal(static_cast<float>(reachMetres)) ? reachMetres : rig.morphs[morph].reachMetres);
    }
    return reaches;
}

} // namespace posepress
