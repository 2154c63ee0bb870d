#include "codec/clip/mesh_transfer.h"

#include "codec/clip/geometry.h"
#include "codec/clip/match/kinship.h"
#include "codec/clip/match/match_report.h"
#include "codec/core/error.h"
#include "codec/core/text.h"

#include <set>

namespace posepress {
namespace {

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

/// Several of the donor's bones may have one match, as when each garment brings a skeleton in its own namespace.
BoneMatches matchDonorBones(const Rig& donor, const Rig& rig) {
    BoneMatches matches = matchNames(donor, rig);
    // A few names that are merely alike are chance.
    if (2 * matchCount(matches) < std::min(donor.bones.size(), rig.bones.size()))
        matches.assign(matches.size(), std::nullopt);
    for (std::size_t bone = 0; bone < matches.size(); ++bone) {
        if (const std::optional<std::size_t> same = findByName(rig.bones, donor.bones[bone].name))
            matches[bone] = same;
    }
    return matches;
}

/// The donor's mesh on the bones of a rig, still in the donor's spaces.
struct MovedMesh {
    Mesh mesh;
    /// For each joint, whether it has a bone or an ancestor in the rig.
    std::vector<bool> isCarried;
    /// The donor's bones that carry vertices and that the rig lacks.
    std::set<std::string> missingBones;
    bool hasMatch = false;
};

MovedMesh moveMesh(const Asset& donor, const Rig& rig, const BoneMatches& matches) {
    const std::vector<Affine> donorRest = restWorld(donor.rig);
    MovedMesh moved{donor.mesh, {}, {}};
    for (SkinJoint& joint : moved.mesh.joints) {
        const std::size_t own = joint.bone;
        std::size_t carrier = own;
        while (!matches[carrier] && parentBone(donor.rig, carrier))
            carrier = parentBone(donor.rig, carrier).value();
        joint.bone = matches[carrier].value_or(0);
        moved.isCarried.push_back(matches[carrier].has_value());
        if (matches[own]) {
            moved.hasMatch = true;
            continue;
        }
        moved.missingBones.insert(donor.rig.bones[own].name);
        const Affine carrierRest = matches[carrier] ? donorRest[carrier] : toAffine(rig.bones.front().rest);
        joint.inverseBind = toMatrix(carrierRest.inverse() * donorRest[own] * toAffine(joint.inverseBind));
    }
    moved.mesh.morphOffsets.assign(rig.morphs.size(), {});
    for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph) {
        if (const std::optional<std::size_t> match = findByName(donor.rig.morphs, rig.morphs[morph].name))
            moved.mesh.morphOffsets[morph] = donor.mesh.morphOffsets[*match];
    }
    return moved;
}

Mesh boundMesh(const MovedMesh& moved, const FrameFit& fit) {
    Mesh mesh = moved.mesh;
    for (std::size_t index = 0; index < mesh.joints.size(); ++index) {
        SkinJoint& joint = mesh.joints[index];
        if (moved.isCarried[index] && !fit.changes[joint.bone].isNone())
            joint.inverseBind = toMatrix(toAffine(transformOf(fit.changes[joint.bone])) * toAffine(joint.inverseBind));
    }
    return mesh;
}

/// The performers of one studio differ a little, and that is not worth a copy of the mesh for each.
bool bindsAlike(const Mesh& mesh, const FrameFit& a, const FrameFit& b) {
    constexpr double noticeableRadians = 0.02;
    return std::ranges::all_of(mesh.joints, [&](const SkinJoint& joint) {
        const FrameChange& one = a.changes[joint.bone];
        const FrameChange& other = b.changes[joint.bone];
        return std::abs(one.scale / other.scale - 1) < 0.01 &&
               toEigen(one.turn).angularDistance(toEigen(other.turn)) < noticeableRadians;
    });
}

void warnOfMatch(const Asset& donor, const Rig& rig, const BoneMatches& matches, const MovedMesh& moved,
                 std::vector<std::string>& warnings) {
    if (const std::set<std::string>& missing = moved.missingBones; !missing.empty()) {
        warnings.push_back(donor.file + ": its mesh is bound to bones that the clips lack ('" + *missing.begin() + "'" +
                           andMore(missing.size() - 1) + "), so those parts follow the bone above");
    }
    const MatchReport report = reportOf(donor.rig, rig, matches);
    if (report.isExact())
        return;
    const std::optional<std::string> difference = firstDifference(donor.rig, rig);
    warnings.push_back(donor.file + ": its mesh is lent to the clips" +
                       (difference ? ", though its skeleton is another (" + *difference + ")" : "") + ": " +
                       report.text());
}

} // namespace

LentMeshes lendMesh(const Asset& donor, std::span<const Asset> borrowers) {
    if (donor.mesh.vertices.empty())
        throw Error(donor.file + ": it has no mesh to lend");
    const Rig& rig = borrowers.front().rig;
    const BoneMatches matches = matchDonorBones(donor.rig, rig);
    const MovedMesh moved = moveMesh(donor, rig, matches);
    if (!moved.hasMatch) {
        const std::optional<std::string> difference = firstDifference(donor.rig, rig);
        throw Error(donor.file + ": none of the bones that carry its mesh has the name of one in the clips" +
                    (difference ? " (" + *difference + ")" : ""));
    }
    LentMeshes lent;
    warnOfMatch(donor, rig, matches, moved, lent.warnings);

    std::vector<BoneUse> uses(rig.bones.size());
    for (std::size_t joint = 0; joint < moved.isCarried.size(); ++joint) {
        if (moved.isCarried[joint])
            uses[moved.mesh.joints[joint].bone] = BoneUse::Skin;
    }
    const BoneMatches back = inverted(matches, rig.bones.size());
    const auto none = std::make_shared<const Mesh>();
    std::vector<std::pair<FrameFit, std::shared_ptr<const Mesh>>> bound;
    std::set<std::string> toldFits{""};
    for (const Asset& borrower : borrowers) {
        if (!borrower.mesh.vertices.empty()) {
            lent.meshes.push_back(none);
            continue;
        }
        const FrameFit fit = fitFrames(borrower.rig, donor.rig, back, uses);
        auto same =
            std::ranges::find_if(bound, [&](const auto& known) { return bindsAlike(moved.mesh, known.first, fit); });
        if (same == bound.end())
            same = bound.emplace(same, fit, std::make_shared<const Mesh>(boundMesh(moved, fit)));
        lent.meshes.push_back(same->second);
        if (const std::string spaces = describeFit(fit); toldFits.insert(spaces).second)
            lent.warnings.push_back(borrower.file + ": against those of " + donor.file + ", its bones are " + spaces +
                                    "; the mesh is bound to suit, but a game must allow for it too");
    }
    return lent;
}

} // namespace posepress
