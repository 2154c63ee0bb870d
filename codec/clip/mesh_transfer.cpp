#include "codec/clip/mesh_transfer.h"

#include "codec/clip/geometry.h"
#include "codec/core/error.h"

#include <set>

namespace posepress {
namespace {

std::string_view withoutNamespace(std::string_view name) {
    return name.substr(name.find_last_of(":|") + 1);
}

template <typename Item>
std::optional<std::size_t> findByName(const std::vector<Item>& items, const std::string& name) {
    std::optional<std::size_t> similar;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (items[index].name == name)
            return index;
        if (!similar && withoutNamespace(items[index].name) == withoutNamespace(name))
            similar = index;
    }
    return similar;
}

} // namespace

TransferredMesh transferMesh(const Asset& donor, const Rig& rig) {
    if (donor.mesh.vertices.empty())
        throw Error(donor.file + ": it has no mesh to lend");
    const std::vector<Affine> donorRest = restWorld(donor.rig);
    Mesh mesh = donor.mesh;
    std::set<std::string> missing;
    bool hasMatch = false;
    for (SkinJoint& joint : mesh.joints) {
        const std::size_t own = joint.bone;
        std::size_t carrier = own;
        std::optional<std::size_t> match;
        while (!(match = findByName(rig.bones, donor.rig.bones[carrier].name)) &&
               donor.rig.bones[carrier].parent != noParent)
            carrier = static_cast<std::size_t>(donor.rig.bones[carrier].parent);
        joint.bone = match.value_or(0);
        if (match && carrier == own) {
            hasMatch = true;
            continue;
        }
        missing.insert(donor.rig.bones[own].name);
        const Affine carrierRest = match ? donorRest[carrier] : toAffine(rig.bones.front().rest);
        joint.inverseBind = toMatrix(carrierRest.inverse() * donorRest[own] * toAffine(joint.inverseBind));
    }
    if (!hasMatch)
        throw Error(donor.file + ": none of the bones that carry its mesh has the name of one in the clips");

    mesh.morphOffsets.assign(rig.morphs.size(), {});
    for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph) {
        if (const std::optional<std::size_t> match = findByName(donor.rig.morphs, rig.morphs[morph].name))
            mesh.morphOffsets[morph] = donor.mesh.morphOffsets[*match];
    }
    return {std::move(mesh), {missing.begin(), missing.end()}};
}

} // namespace posepress
