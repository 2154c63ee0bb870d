#include "codec/io/cutout/dragonbones/dragonbones_reader.h"

#include <algorithm>

namespace posepress::dragonbones {
namespace {

using cutout::Constraint;
using cutout::IkConstraint;

std::optional<Constraint> readIk(const JsonObject& json, Reading& reading) {
    const std::string name = json.string("name").value_or("");
    const auto bone = reading.bones.find(json.string("bone").value_or(""));
    const auto target = reading.bones.find(json.string("target").value_or(""));
    if (bone == reading.bones.end() || target == reading.bones.end()) {
        reading.omissions.add("IK constraints on bones that are not there are left out", name);
        return std::nullopt;
    }
    Constraint constraint{name, {bone->second}, IkConstraint{target->second, true}};
    if (const std::optional<std::size_t> parent = reading.armature.bones[bone->second].parent;
        parent && readNumber(json, "chain") > 0)
        constraint.bones = {*parent, bone->second};
    constraint.rest[IkConstraint::Mix] = readNumber(json, "weight", 1);
    constraint.rest[IkConstraint::Bend] = readFlag(json, "bendPositive", true) ? 1 : -1;
    return constraint;
}

} // namespace

/// A file gives them no order. Each works after those that move its target, or what its bones hang from.
void readConstraints(const JsonObject& armature, Reading& reading) {
    const std::vector<JsonObject> listed = armature.objects("ik");
    checkCount(listed.size(), cutout::limits::constraints, "constraints");
    std::multimap<std::size_t, Constraint> waiting;
    for (const JsonObject& json : listed)
        if (const std::optional<Constraint> constraint = readIk(json, reading))
            waiting.emplace(constraint->bones.front(), *constraint);

    std::vector<bool> areSettled(reading.armature.bones.size());
    const std::function<void(std::size_t)> settle = [&](std::size_t last) {
        std::vector<std::size_t> ancestry;
        for (std::optional<std::size_t> bone = last; bone && !areSettled[*bone];
             bone = reading.armature.bones[*bone].parent)
            ancestry.push_back(*bone);
        std::ranges::reverse(ancestry);
        for (const std::size_t bone : ancestry) {
            areSettled[bone] = true;
            while (waiting.contains(bone)) {
                const Constraint constraint = waiting.extract(waiting.lower_bound(bone)).mapped();
                settle(std::get<IkConstraint>(constraint.kind).target);
                reading.constraints.try_emplace(constraint.name, reading.armature.constraints.size());
                reading.armature.constraints.push_back(constraint);
            }
        }
    };
    for (std::size_t bone = 0; bone < areSettled.size(); ++bone)
        settle(bone);

    for (const JsonObject& constraint : armature.objects("path"))
        reading.omissions.add("path constraints are not supported, so their bones follow only their own keys",
                              constraint.string("name").value_or(""));
}

} // namespace posepress::dragonbones
