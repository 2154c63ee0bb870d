#include "codec/io/cutout/dragonbones/dragonbones_reader.h"

#include "codec/core/error.h"
#include "codec/io/scene/depth_first.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace posepress::dragonbones {
namespace {

namespace limits = cutout::limits;
using cutout::noImage;

void noteOwnAlpha(const JsonObject& part, const std::string& name, Omissions& omissions) {
    if (readNumber(part, "alpha", 1) != 1 || readNumber(part, "zIndex") != 0)
        omissions.add("the 'alpha' and 'zIndex' of DragonBones 5.6 are not supported, and are ignored", name);
}

cutout::Bone readBone(const JsonObject& json, Omissions& omissions) {
    const Placement place = readPlacement(json);
    cutout::Bone bone{json.string("name").value_or(""),
                      std::nullopt,
                      narrow(place.x),
                      narrow(place.y),
                      narrow(place.angle),
                      narrow(place.skew),
                      narrow(place.scaleX),
                      narrow(place.scaleY),
                      narrow(readNumber(json, "length")),
                      readFlag(json, "inheritTranslation", true),
                      readFlag(json, "inheritRotation", true),
                      readFlag(json, "inheritScale", true),
                      readFlag(json, "inheritReflection", true)};
    if (readWord(json, "type", std::array<std::string_view, 1>{"bone"}) != "bone")
        omissions.add("surfaces are not supported, and act as plain bones", bone.name);
    noteOwnAlpha(json, bone.name, omissions);
    return bone;
}

void readBones(const JsonObject& armature, Reading& reading) {
    const std::vector<JsonObject> listed = armature.objects("bone");
    if (listed.empty())
        throw Error("it has no bones");
    checkCount(listed.size(), limits::bones, "bones");
    std::map<std::string, std::vector<std::size_t>> children;
    std::vector<std::size_t> roots;
    for (std::size_t i = 0; i < listed.size(); ++i) {
        const std::string parent = listed[i].string("parent").value_or("");
        (parent.empty() ? roots : children[parent]).push_back(i);
    }
    std::vector<cutout::Bone>& bones = reading.armature.bones;
    reading.listedBones.resize(listed.size());
    visitDepthFirst(roots, [&](std::size_t place, int parent) {
        cutout::Bone& bone = bones.emplace_back(readBone(listed[place], reading.omissions));
        reading.listedBones[place] = bones.size() - 1;
        if (parent != noParent)
            bone.parent = static_cast<std::size_t>(parent);
        if (!reading.bones.try_emplace(bone.name, bones.size() - 1).second)
            throw Error("two bones are named " + inQuotes(bone.name));
        return std::exchange(children[bone.name], {});
    });
    for (const auto& [parent, unreached] : children)
        if (!unreached.empty())
            throw Error("the bone " + inQuotes(listed[unreached[0]].string("name").value_or("")) + " hangs from " +
                        inQuotes(parent) + ", which is missing or does not lead to a root");
}

runtime::SlotBlend readBlend(const JsonObject& slot, const std::string& name, Omissions& omissions) {
    static constexpr std::array<std::string_view, 4> supported{"normal", "add", "multiply", "screen"};
    static constexpr std::array<std::string_view, 13> numbered{
        "normal", "add",   "alpha",   "darken",   "difference", "erase", "hardlight",
        "invert", "layer", "lighten", "multiply", "overlay",    "screen"};
    const std::string word = readWord(slot, "blendMode", numbered);
    const auto found = std::ranges::find(supported, word);
    if (found != supported.end())
        return static_cast<runtime::SlotBlend>(found - supported.begin());
    omissions.add("the blend mode " + inQuotes(word) + " is not supported, and becomes normal", name);
    return runtime::SlotBlend::Normal;
}

void readSlots(std::span<const JsonObject> listed, Reading& reading) {
    checkCount(listed.size(), limits::imageSlots, "slots");
    for (const JsonObject& json : listed) {
        const std::string name = json.string("name").value_or("");
        const auto bone = reading.bones.find(json.string("parent").value_or(""));
        if (bone == reading.bones.end())
            json.refuse("parent", "the name of a bone");
        if (!reading.imageSlots.try_emplace(name, reading.imageSlots.size()).second)
            throw Error("two slots are named " + inQuotes(name));
        noteOwnAlpha(json, name, reading.omissions);
        reading.armature.imageSlots.push_back({name, bone->second, noImage, readBlend(json, name, reading.omissions),
                                               readColour(json.object("color"), name, reading.omissions)});
    }
    reading.displays.resize(listed.size());
}

/// A bone that carries nothing is how an animator marks a place.
void markEmptyBones(Reading& reading, const std::set<std::string>& ikTargets) {
    const cutout::Armature& armature = reading.armature;
    std::vector<bool> carries(armature.bones.size());
    for (const cutout::Bone& bone : armature.bones)
        if (bone.parent)
            carries[*bone.parent] = true;
    for (const cutout::Slot& slot : armature.imageSlots)
        carries[slot.bone] = true;
    for (std::size_t i = 0; i < carries.size(); ++i) {
        const cutout::Bone& bone = armature.bones[i];
        if (carries[i] || ikTargets.contains(bone.name))
            continue;
        reading.addMarker(bone.inheritsRotation ? cutout::Marker{bone.name, bone.name}
                                                : cutout::Marker{bone.name, bone.name, cutout::MarkerKind::Tracking, 0,
                                                                 0, bone.angle / radiansPerDegree});
    }
}

} // namespace

std::uint16_t imageOf(const Reading& reading, std::size_t slot, double displayIndex) {
    const std::vector<std::uint16_t>& images = reading.displays[slot];
    const bool isListed = displayIndex >= 0 && displayIndex < static_cast<double>(images.size());
    return isListed ? images[static_cast<std::size_t>(displayIndex)] : noImage;
}

Reading readArmature(const JsonObject& armature, const Atlas& atlas, double framesPerSecond, Origin origin) {
    Reading reading{
        {{armature.string("name").value_or("")}}, origin, readNumber(armature, "frameRate", framesPerSecond)};
    if (reading.framesPerSecond == 0)
        reading.framesPerSecond = 24;
    readBones(armature, reading);
    const std::vector<JsonObject> slots = armature.objects("slot");
    readSlots(slots, reading);
    readSkins(armature, atlas, reading);
    for (std::size_t slot = 0; slot < slots.size(); ++slot)
        reading.armature.imageSlots[slot].image = imageOf(reading, slot, readNumber(slots[slot], "displayIndex"));

    readConstraints(armature, reading);
    std::set<std::string> targets;
    for (const char* kind : {"ik", "path"})
        for (const JsonObject& constraint : armature.objects(kind))
            targets.insert(constraint.string("target").value_or(""));
    markEmptyBones(reading, targets);

    const std::vector<JsonObject> animations = armature.objects("animation");
    checkCount(animations.size(), limits::animations, "animations");
    for (const JsonObject& json : animations)
        reading.addAnimation(readAnimation(json, reading));
    return reading;
}

} // namespace posepress::dragonbones
