#include "codec/core/error.h"
#include "codec/io/cutout/spine/spine_reader.h"
#include "codec/io/text.h"

namespace posepress::spine {
namespace {

using cutout::Constraint;

std::vector<std::size_t> readConstrainedBones(const JsonObject& json, const Reading& reading) {
    std::vector<std::size_t> bones;
    for (const std::string& name : json.strings("bones")) {
        const auto bone = reading.bones.find(name);
        if (bone == reading.bones.end())
            json.refuse("bones", "names of bones");
        bones.push_back(bone->second);
    }
    checkCount(bones.size(), cutout::limits::bones, "bones in a constraint");
    return bones;
}

void readIk(const JsonObject& json, const Reading& reading, Constraint& constraint) {
    const std::vector<std::size_t>& bones = constraint.bones;
    if (bones.size() > 2 || (bones.size() == 2 && reading.armature.bones[bones[1]].parent != bones[0]))
        json.refuse("bones", "one bone, or a bone and its child");
    constraint.kind = cutout::IkConstraint{readReference(json, "target", reading.bones, "a bone"), false,
                                           readFlag(json, "uniform", false)};
    constraint.rest = readIkValues(json);
}

void readTransform(const JsonObject& json, const Reading& reading, Constraint& constraint) {
    constraint.kind = cutout::TransformConstraint{readReference(json, "target", reading.bones, "a bone"),
                                                  readNumber(json, "x"),
                                                  -readNumber(json, "y"),
                                                  readNumber(json, "rotation") * angleFactor,
                                                  readNumber(json, "scaleX"),
                                                  readNumber(json, "scaleY"),
                                                  readNumber(json, "shearY") * angleFactor,
                                                  readFlag(json, "local", false),
                                                  readFlag(json, "relative", false)};
    constraint.rest = readMixes(json);
}

void readPath(const JsonObject& json, const Reading& reading, Constraint& constraint) {
    using Path = cutout::PathConstraint;
    static constexpr std::array<std::string_view, 2> positions{"percent", "fixed"};
    static constexpr std::array<std::string_view, 4> gaps{"length", "fixed", "percent", "proportional"};
    static constexpr std::array<std::string_view, 3> turnings{"tangent", "chain", "chainscale"};
    constraint.kind = Path{
        readReference(json, json.find("slot") ? "slot" : "target", reading.imageSlots, "a slot"),
        readWord(json, "positionMode", positions) == 0, static_cast<Path::Gaps>(readWord(json, "spacingMode", gaps)),
        static_cast<Path::Turning>(readWord(json, "rotateMode", turnings)), readNumber(json, "rotation") * angleFactor};
    const Constraint::Values mixes = readMixes(json);
    constraint.rest = {mixes[Path::MixRotation], mixes[Path::MixX], mixes[Path::MixY], readNumber(json, "position"),
                       readNumber(json, "spacing")};
}

struct ListedConstraint {
    double order = 0;
    std::string kind;
    JsonObject json;
};

/// From 4.3 on they are one list, in order, and transform constraints map any property to any other.
std::vector<ListedConstraint> listConstraints(const JsonObject& root) {
    std::vector<ListedConstraint> listed;
    for (const char* kind : {"ik", "transform", "path", "physics"})
        for (const JsonObject& json : root.objects(kind))
            listed.push_back({readNumber(json, "order"), kind, json});
    std::ranges::stable_sort(listed, {}, &ListedConstraint::order);
    for (const JsonObject& json : root.objects("constraints")) {
        const std::string kind = json.string("type").value_or("");
        listed.push_back({0, kind == "transform" ? "Spine 4.3's transform" : kind, json});
    }
    return listed;
}

} // namespace

Constraint::Values readIkValues(const JsonObject& object) {
    return {readNumber(object, "mix", 1), readNumber(object, "softness"),
            readFlag(object, "bendPositive", true) ? -1.0 : 1.0, readFlag(object, "compress", false) ? 1.0 : 0.0,
            readFlag(object, "stretch", false) ? 1.0 : 0.0};
}

/// Before 4.0, x and y had one mix. Since then, that of y is left out where it is the same.
Constraint::Values readMixes(const JsonObject& object) {
    const auto mix = [&](const char* key, const char* oldKey) {
        return readNumber(object, key, readNumber(object, oldKey, 1));
    };
    const double x = mix("mixX", "translateMix"), scaleX = mix("mixScaleX", "scaleMix");
    return {mix("mixRotate", "rotateMix"),           x,
            readNumber(object, "mixY", x),           scaleX,
            readNumber(object, "mixScaleY", scaleX), mix("mixShearY", "shearMix")};
}

void readConstraints(const JsonObject& root, Reading& reading) {
    for (const auto& [order, kind, json] : listConstraints(root)) {
        const std::string name = json.string("name").value_or("");
        const auto read = kind == "ik"          ? readIk
                          : kind == "transform" ? readTransform
                          : kind == "path"      ? readPath
                                                : nullptr;
        if (!read) {
            reading.omissions.add(kind + " constraints are not supported, so their bones move without them", name);
            continue;
        }
        Constraint constraint{name, readConstrainedBones(json, reading), {}, {}, readFlag(json, "skin", false)};
        if (constraint.bones.empty())
            continue;
        read(json, reading, constraint);
        if (constraint.needsSkin)
            reading.omissions.add(
                "the constraints of a skin are baked only if it is among the chosen skins, and stay so "
                "when a game changes skins",
                name);
        if (!reading.constraints.try_emplace({kind, name}, reading.armature.constraints.size()).second)
            throw Error("two constraints are named " + inQuotes(name));
        reading.armature.constraints.push_back(std::move(constraint));
        checkCount(reading.armature.constraints.size(), cutout::limits::constraints, "constraints");
    }
}

} // namespace posepress::spine
