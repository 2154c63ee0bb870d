#include "codec/database/legs.h"

#include "codec/core/error.h"

#include <posepress/format/motion.h>

#include <algorithm>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

constexpr float leastKneeTurnRadians = 0.02F;

bool isAtOrBelow(const Rig& rig, std::size_t bone, std::size_t ancestor) {
    int each = static_cast<int>(bone);
    while (each > static_cast<int>(ancestor))
        each = rig.bones[static_cast<std::size_t>(each)].parent;
    return each == static_cast<int>(ancestor);
}

/// Knee and hip are the nearest joints above the foot that turn and are each a good part of the limb away, which
/// passes over helper bones.
std::optional<LegBones> legOf(const Rig& rig, const Survey& survey, std::span<const PlacedBone> world,
                              const std::vector<bool>& isTrunk, std::size_t foot) {
    std::vector<std::size_t> limb{foot};
    float limbMetres = 0;
    for (int parent = rig.bones[foot].parent; parent != noParent; parent = rig.bones[limb.back()].parent) {
        const auto above = static_cast<std::size_t>(parent);
        if (isTrunk[above])
            break;
        limbMetres += length(world[above].position - world[limb.back()].position);
        limb.push_back(above);
    }
    std::vector<std::size_t> joints{foot};
    for (const std::size_t bone : limb) {
        const float metres = length(world[bone].position - world[joints.back()].position);
        if (metres > limbMetres / 5 && survey.bones[bone].turnRadians > leastKneeTurnRadians)
            joints.push_back(bone);
    }
    return joints.size() < 3 ? std::nullopt : std::optional(LegBones{joints[2], joints[1], foot});
}

/// Two contacts would pull one leg two ways.
const LegBones* rivalOf(const Rig& rig, const LegBones& leg, std::span<const LegBones> others) {
    const auto rival = std::ranges::find_if(others, [&](const LegBones& other) {
        return isAtOrBelow(rig, leg.hip, other.hip) || isAtOrBelow(rig, other.hip, leg.hip);
    });
    return rival == others.end() ? nullptr : &*rival;
}

std::vector<LegBones> namedLegs(const Rig& rig, const Survey& survey, std::span<const PlacedBone> world,
                                std::span<const std::string> names) {
    if (names.size() > maxLegs)
        throw Error("there can be at most " + std::to_string(maxLegs) + " contact bones");
    const std::vector<bool> isTrunk = trunkBones(rig);
    std::vector<LegBones> legs;
    for (const std::string& name : names) {
        const auto bone = std::ranges::find(rig.bones, name, &Bone::name);
        if (bone == rig.bones.end())
            throw Error("there is no bone named '" + name + "' to be a contact");
        const auto leg = legOf(rig, survey, world, isTrunk, static_cast<std::size_t>(bone - rig.bones.begin()));
        if (!leg)
            throw Error("'" + name +
                        "' cannot be a contact: its limb needs two joints above it that turn, as a knee and a hip do");
        if (const LegBones* rival = rivalOf(rig, *leg, legs))
            throw Error("'" + name + "' and '" + rig.bones[rival->foot].name +
                        "' cannot both be contacts, since they are on one limb");
        legs.push_back(*leg);
    }
    return legs;
}

} // namespace

std::vector<LegBones> findLegs(const Rig& rig, const Survey& survey, std::span<const PlacedBone> world,
                               const std::optional<std::vector<std::string>>& contactBones) {
    if (contactBones)
        return namedLegs(rig, survey, world, *contactBones);

    const auto heightOf = [](const PlacedBone& bone) { return bone.position.y; };
    const auto [lowest, highest] = std::ranges::minmax(world, {}, heightOf);
    const float heightMetres = highest.position.y - lowest.position.y;
    const std::vector<bool> isTrunk = trunkBones(rig);
    std::vector<LegBones> legs;
    // Parents come first, so an ankle is taken before its toes.
    for (std::size_t bone = 0; bone < rig.bones.size() && legs.size() < maxLegs; ++bone) {
        if (survey.bones[bone].lowShare < 0.4)
            continue;
        const std::optional<LegBones> leg = legOf(rig, survey, world, isTrunk, bone);
        // The controls of a foot are chains near the ground too, but all of them is.
        if (leg && survey.bones[leg->hip].lowShare < 0.4 &&
            length(world[leg->hip].position - world[bone].position) > heightMetres / 10 && !rivalOf(rig, *leg, legs))
            legs.push_back(*leg);
    }
    return legs;
}

std::vector<ContactChoice> findContactChoices(const Rig& rig, const Survey& survey, std::span<const PlacedBone> world) {
    const std::vector<bool> isTrunk = trunkBones(rig);
    std::vector<LegBones> legs;
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        if (const std::optional<LegBones> leg = legOf(rig, survey, world, isTrunk, bone))
            legs.push_back(*leg);
    }
    std::vector<ContactChoice> choices;
    for (const LegBones& leg : legs) {
        ContactChoice& choice = choices.emplace_back(ContactChoice{leg.foot, {}});
        for (const LegBones& other : legs) {
            if (other.foot != leg.foot && rivalOf(rig, leg, {&other, 1}))
                choice.rivals.push_back(other.foot);
        }
    }
    return choices;
}

Vec3 findHinge(const LegBones& leg, const Survey& survey, std::span<const PlacedBone> world) {
    const Vec3 shin = unitOr(
        rotated(inverse(world[leg.knee].rotation), world[leg.foot].position - world[leg.knee].position), {0, 1, 0});
    const auto across = [&](const Vec3& v) { return v - shin * inner(v, shin); };
    const auto& scatter = survey.bones[leg.knee].turnScatter;
    Vec3 hinge =
        unitOr(std::ranges::max(std::array{across(scatter[0]), across(scatter[1]), across(scatter[2])}, {}, length),
               {1, 0, 0});
    constexpr int powerSteps = 16;
    for (int step = 0; step < powerSteps; ++step)
        hinge = unitOr(across({inner(scatter[0], hinge), inner(scatter[1], hinge), inner(scatter[2], hinge)}), hinge);
    return hinge;
}

} // namespace posepress::database
