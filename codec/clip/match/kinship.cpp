#include "codec/clip/match/kinship.h"

#include "codec/core/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace posepress {
namespace {

std::vector<bool> childlessBones(const Rig& rig) {
    std::vector<bool> isChildless(rig.bones.size(), true);
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        if (const std::optional<std::size_t> parent = parentBone(rig, bone))
            isChildless[*parent] = false;
    }
    return isChildless;
}

std::vector<bool> strayBones(const Rig& rig) {
    const std::vector<bool> isChildless = childlessBones(rig);
    std::vector<bool> isStray(rig.bones.size());
    for (std::size_t bone = 0; bone < isStray.size(); ++bone)
        isStray[bone] = isChildless[bone] && !parentBone(rig, bone);
    for (const MorphTarget& morph : rig.morphs)
        isStray[morph.bone] = isChildless[morph.bone];
    return isStray;
}

bool isAllStray(const Rig& rig) {
    return std::ranges::count(strayBones(rig), false) == 0;
}

bool isNamedAsEnd(const Bone& bone) {
    const std::string name = looseName(bone.name);
    return name.starts_with("endsite") || std::ranges::any_of(std::array{"end", "nub", "tip", "endsite", "leaf"},
                                                              [&](const char* word) { return name.ends_with(word); });
}

/// The FBX reader adds these, and only to files whose scales need them.
bool isScaleHelper(const Bone& bone) {
    return bone.name.ends_with("_unscale");
}

bool sitsOnParent(const Bone& bone) {
    const Vec3& offset = bone.rest.translation;
    return std::hypot(offset.x, offset.y, offset.z) < 1e-6F;
}

/// What one rig has and the other lacks, without what exporters add.
struct Surplus {
    std::vector<std::size_t> bones;
    /// Those in trees of their own.
    std::size_t apartCount = 0;
    /// The first that lengthens the way between two bones which both rigs have.
    std::optional<std::size_t> inserted;
};

Surplus surplusOf(const Rig& rig, const BoneMatches& matches, const MatchedKin& kin) {
    const std::vector<bool> isStray = strayBones(rig);
    const std::vector<bool> isChildless = childlessBones(rig);
    const std::size_t matchedCount = matchCount(matches);
    std::vector<std::size_t> countAbove(matches.size());
    Surplus surplus;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        const Bone& bone = rig.bones[index];
        const std::optional<std::size_t> above = kin.above[index];
        countAbove[index] = above ? countAbove[*above] + 1 : 0;
        if (matches[index] || isStray[index] || isScaleHelper(bone) || (isChildless[index] && isNamedAsEnd(bone)))
            continue;
        const bool carries = kin.countBelow[index] > 0;
        const bool carriesAll = countAbove[index] + kin.countBelow[index] == matchedCount;
        // An armature node, or a root bone.
        if (carries && (bone.parent == noParent || (sitsOnParent(bone) && (!above || carriesAll))))
            continue;
        surplus.bones.push_back(index);
        if (!carries && !above)
            ++surplus.apartCount;
        if (carries && above && !surplus.inserted)
            surplus.inserted = index;
    }
    return surplus;
}

/// One rig may lack fingers or a face. But where each has much of its own, they only share some common names.
bool overlapEnough(std::size_t matchedCount, const Surplus& own, const Surplus& others) {
    constexpr std::size_t bodyCount = 12;
    const std::size_t smaller = matchedCount + std::min(own.bones.size(), others.bones.size());
    const std::size_t larger = matchedCount + std::max(own.bones.size(), others.bones.size());
    return matchedCount >= std::min<std::size_t>(2, larger) && 3 * matchedCount > 2 * smaller &&
           (4 * matchedCount >= larger || matchedCount >= bodyCount) &&
           2 * std::max(own.apartCount, others.apartCount) < matchedCount;
}

std::string extraBone(const Rig& rig, std::size_t bone) {
    return "it has an extra bone '" + rig.bones[bone].name + "'";
}

std::string lackedBone(const Rig& other, std::size_t bone) {
    return "it lacks the bone '" + other.bones[bone].name + "'";
}

/// For a file that has nothing but props or a face, and so no structure to go by.
std::optional<std::string> differenceInNames(const Rig& rig, const Rig& other) {
    const BoneMatches matches = matchNames(rig, other);
    if (3 * matchCount(matches) > 2 * std::min(rig.bones.size(), other.bones.size()))
        return std::nullopt;
    return extraBone(
        rig, static_cast<std::size_t>(std::find(matches.begin(), matches.end(), std::nullopt) - matches.begin()));
}

} // namespace

BoneMatches matchBones(const Rig& rig, const Rig& other) {
    BoneMatches matches = matchNames(rig, other);
    const std::vector<bool> isStray = strayBones(rig);
    const std::vector<bool> isOtherStray = strayBones(other);
    for (std::size_t bone = 0; bone < matches.size(); ++bone) {
        if (matches[bone] && (isStray[bone] || isOtherStray[*matches[bone]]))
            matches[bone].reset();
    }
    return matches;
}

MatchedKin::MatchedKin(const Rig& rig, const BoneMatches& matches) : above(matches.size()), countBelow(matches.size()) {
    for (std::size_t bone = 0; bone < matches.size(); ++bone) {
        if (const std::optional<std::size_t> parent = parentBone(rig, bone))
            above[bone] = matches[*parent] ? parent : above[*parent];
    }
    for (std::size_t bone = matches.size(); bone-- > 0;) {
        if (const std::optional<std::size_t> parent = parentBone(rig, bone))
            countBelow[*parent] += countBelow[bone] + (matches[bone] ? 1 : 0);
    }
}

std::optional<std::string> firstDifference(const Rig& rig, const Rig& other) {
    if (isAllStray(rig) || isAllStray(other))
        return differenceInNames(rig, other);
    const BoneMatches matches = matchBones(rig, other);
    const BoneMatches back = inverted(matches, other.bones.size());
    const MatchedKin kin(rig, matches);
    const MatchedKin otherKin(other, back);
    const Surplus own = surplusOf(rig, matches, kin);
    const Surplus others = surplusOf(other, back, otherKin);
    if (!overlapEnough(matchCount(matches), own, others)) {
        if (own.bones.empty() && !others.bones.empty())
            return lackedBone(other, others.bones.front());
        return extraBone(rig, own.bones.empty() ? 0 : own.bones.front());
    }
    for (std::size_t bone = 0; bone < matches.size(); ++bone) {
        const std::optional<std::size_t> above = kin.above[bone];
        if (matches[bone] && (above ? matches[*above] : std::nullopt) != otherKin.above[*matches[bone]])
            return "the bone '" + rig.bones[bone].name + "' has another parent";
    }
    if (own.inserted)
        return extraBone(rig, *own.inserted) + " between others";
    if (others.inserted)
        return lackedBone(other, *others.inserted) + " between others";
    return std::nullopt;
}

} // namespace posepress
