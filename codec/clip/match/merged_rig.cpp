#include "codec/clip/match/merged_rig.h"

#include "codec/clip/input_limits.h"
#include "codec/clip/match/kinship.h"
#include "codec/core/error.h"

#include <algorithm>
#include <set>

namespace posepress {
namespace {

template <typename Item>
std::string freeNameAmong(const std::vector<Item>& items, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; std::ranges::count(items, name, &Item::name) > 0; ++number)
        name = wanted + "_" + std::to_string(number);
    return name;
}

/// With its prefix changed as that of its parent was.
std::string namedLikeParent(const std::string& name, std::string_view parent, std::string_view parentNow) {
    const auto sharedSize = static_cast<std::size_t>(
        std::mismatch(parent.rbegin(), parent.rend(), parentNow.rbegin(), parentNow.rend()).first - parent.rbegin());
    parent.remove_suffix(sharedSize);
    parentNow.remove_suffix(sharedSize);
    return sharedSize > 1 && name.starts_with(parent) ? std::string(parentNow) + name.substr(parent.size()) : name;
}

std::optional<std::size_t> takenAbove(const Rig& rig, std::size_t bone, const BoneMatches& taken) {
    std::optional<std::size_t> above = parentBone(rig, bone);
    while (above && !taken[*above])
        above = parentBone(rig, *above);
    return above;
}

std::optional<std::size_t> placeOfParent(const Rig& rig, std::size_t bone, const BoneMatches& placed) {
    const std::optional<std::size_t> parent = parentBone(rig, bone);
    return parent ? placed[*parent] : std::nullopt;
}

/// The places of the nearest bones below one that have any.
std::vector<std::size_t> placesBelow(const Rig& rig, std::size_t top, const BoneMatches& placed) {
    std::vector<bool> isOpen(placed.size());
    isOpen[top] = true;
    std::vector<std::size_t> places;
    for (std::size_t bone = top + 1; bone < placed.size(); ++bone) {
        if (const std::optional<std::size_t> parent = parentBone(rig, bone); !parent || !isOpen[*parent])
            continue;
        if (placed[bone])
            places.push_back(*placed[bone]);
        else
            isOpen[bone] = true;
    }
    return places;
}

/// The children of `anchor`, or else the roots, that lead to these bones.
std::set<std::size_t> branchesTo(const Rig& rig, std::optional<std::size_t> anchor,
                                 const std::vector<std::size_t>& bones) {
    std::set<std::size_t> branches;
    for (const std::size_t start : bones) {
        std::size_t bone = start;
        while (parentBone(rig, bone) != anchor) {
            if (!parentBone(rig, bone))
                throw Error("the bone '" + rig.bones[start].name + "' has another parent");
            bone = parentBone(rig, bone).value();
        }
        branches.insert(bone);
    }
    return branches;
}

std::size_t takenCountBelow(const Rig& rig, std::size_t top, const BoneMatches& taken) {
    std::size_t count = 0;
    for (std::size_t bone = 0; bone < taken.size(); ++bone) {
        std::optional<std::size_t> above = taken[bone] ? parentBone(rig, bone) : std::nullopt;
        while (above && above != top && !taken[*above])
            above = parentBone(rig, *above);
        if (above == top)
            ++count;
    }
    return count;
}

} // namespace

void MergedRig::add(const Rig& rig) {
    BoneMatches placed = matchBones(rig, rig_);
    const MatchedKin kin(rig, placed);
    for (std::size_t bone = 0; bone < placed.size(); ++bone) {
        if (!placed[bone] && kin.countBelow[bone] > 0)
            placed[bone] = placeCarrier(rig, bone, placed);
    }
    for (std::size_t bone = 0; bone < placed.size(); ++bone) {
        if (!placed[bone])
            placed[bone] = placeEnd(rig, bone, placed);
    }

    const BoneMatches taken = inverted(placed, rig_.bones.size());
    RigPlaces places;
    for (std::size_t bone = 0; bone < placed.size(); ++bone) {
        places.bones.push_back(placed[bone].value());
        if (takenAbove(rig_, places.bones.back(), taken) != placeOfParent(rig, bone, placed))
            throw Error("the bone '" + rig.bones[bone].name + "' has another parent");
    }
    for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph)
        places.morphs.push_back(placeMorph(rig, morph, places));
    if (rig_.bones.size() > limits::bones || rig_.morphs.size() > limits::morphTargets)
        throw Error("together they have more than " + std::to_string(limits::bones) + " bones or morph targets");
    places_.push_back(std::move(places));
    putParentsFirst();
}

/// A node that carries the same bones as one which is there is that node, whatever its name.
std::size_t MergedRig::placeCarrier(const Rig& rig, std::size_t bone, const BoneMatches& placed) {
    const BoneMatches taken = inverted(placed, rig_.bones.size());
    const std::vector<std::size_t> carried = placesBelow(rig, bone, placed);
    std::optional<std::size_t> anchor = placeOfParent(rig, bone, placed);
    std::set<std::size_t> branches = branchesTo(rig_, anchor, carried);
    while (branches.size() == 1 && !taken[*branches.begin()]) {
        anchor = *branches.begin();
        if (takenCountBelow(rig_, *anchor, taken) == carried.size())
            return *anchor;
        branches = branchesTo(rig_, anchor, carried);
    }
    const std::size_t added = append(rig.bones[bone].name, anchor);
    for (const std::size_t branch : branches)
        rig_.bones[branch].parent = static_cast<int>(added);
    return added;
}

std::size_t MergedRig::placeEnd(const Rig& rig, std::size_t bone, const BoneMatches& placed) {
    const std::optional<std::size_t> parent = placeOfParent(rig, bone, placed);
    std::string name = rig.bones[bone].name;
    if (places_.empty()) {
        rig_.bones.push_back({name, rig.bones[bone].parent});
        givenNames_.push_back(name);
        return bone;
    }
    if (parent)
        name = namedLikeParent(name, rig.bones[parentBone(rig, bone).value()].name, rig_.bones[*parent].name);
    const BoneMatches taken = inverted(placed, rig_.bones.size());
    const std::string loose = looseName(name);
    for (std::size_t known = 0; known < taken.size(); ++known) {
        if (!taken[known] && takenAbove(rig_, known, taken) == parent && looseName(givenNames_[known]) == loose)
            return known;
    }
    return append(name, parent);
}

std::size_t MergedRig::placeMorph(const Rig& rig, std::size_t morph, const RigPlaces& places) {
    MorphTarget target = rig.morphs[morph];
    const std::string name(shapeNameOf(rig, target));
    const std::string& carrier = rig.bones[target.bone].name;
    std::optional<std::size_t> onOtherMesh;
    for (std::size_t known = 0; known < rig_.morphs.size(); ++known) {
        const std::size_t knownCarrier = rig_.morphs[known].bone;
        if (withoutNamespace(shapeNames_[known]) != withoutNamespace(name) ||
            std::ranges::count(places.morphs, known) > 0)
            continue;
        if (looseName(givenNames_[knownCarrier]) == looseName(carrier))
            return known;
        // A mesh can be named after its file too.
        if (rig_.morphs[known].name == target.name && std::ranges::count(places.bones, knownCarrier) == 0)
            onOtherMesh = known;
    }
    if (onOtherMesh)
        return *onOtherMesh;
    const bool isTaken = std::ranges::count(rig_.morphs, target.name, &MorphTarget::name) > 0;
    target.name = freeNameAmong(rig_.morphs, isTaken ? carrier + "." + name : target.name);
    target.bone = places.bones[target.bone];
    rig_.morphs.push_back(std::move(target));
    shapeNames_.push_back(name);
    return rig_.morphs.size() - 1;
}

std::size_t MergedRig::append(const std::string& name, std::optional<std::size_t> parent) {
    rig_.bones.push_back({freeNameAmong(rig_.bones, name), parent ? static_cast<int>(*parent) : noParent});
    givenNames_.push_back(name);
    return rig_.bones.size() - 1;
}

void MergedRig::putParentsFirst() {
    BoneMatches moved(rig_.bones.size());
    std::vector<Bone> bones;
    std::vector<std::string> names;
    for (std::size_t next = 0; next < moved.size(); ++next) {
        std::vector<std::size_t> waiting;
        for (std::optional<std::size_t> bone = next; bone && !moved[*bone]; bone = parentBone(rig_, *bone))
            waiting.push_back(*bone);
        std::ranges::reverse(waiting);
        for (const std::size_t bone : waiting) {
            const std::optional<std::size_t> parent = placeOfParent(rig_, bone, moved);
            moved[bone] = bones.size();
            bones.push_back({rig_.bones[bone].name, parent ? static_cast<int>(*parent) : noParent});
            names.push_back(givenNames_[bone]);
        }
    }
    rig_.bones = std::move(bones);
    givenNames_ = std::move(names);
    for (MorphTarget& morph : rig_.morphs)
        morph.bone = moved[morph.bone].value();
    for (RigPlaces& places : places_) {
        for (std::size_t& bone : places.bones)
            bone = moved[bone].value();
    }
}

} // namespace posepress
