#include "codec/io/cutout/dragonbones_reader.h"

#include "codec/core/error.h"
#include "codec/io/scene/depth_first.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace posepress::dragonbones {
namespace {

namespace limits = cutout::limits;
using cutout::Matrix2;
using cutout::noImage;

/// The order is that of the numbers which older files have for them.
constexpr std::array<std::string_view, 5> displayTypes{"image", "armature", "mesh", "boundingbox", "path"};

float narrow(double value) {
    return static_cast<float>(value);
}

Matrix2 matrixOf(const Placement& place) {
    return {narrow(std::cos(place.angle) * place.scaleX),
            narrow(std::sin(place.angle) * place.scaleX),
            narrow(-std::sin(place.angle + place.skew) * place.scaleY),
            narrow(std::cos(place.angle + place.skew) * place.scaleY),
            narrow(place.x),
            narrow(place.y)};
}

/// A member that is a word, or its place among `words`.
std::string readWord(const JsonObject& object, const std::string& key, std::span<const std::string_view> words) {
    const Json* member = object.find(key);
    if (member && member->is_string())
        return lowerCase(member->get<std::string>());
    const auto index = static_cast<std::size_t>(object.integer(key).value_or(0));
    return index < words.size() ? std::string(words[index]) : std::to_string(index);
}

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
    visitDepthFirst(roots, [&](std::size_t place, int parent) {
        cutout::Bone& bone = bones.emplace_back(readBone(listed[place], reading.omissions));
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

Matrix2 regionToDisplay(const Region& region, const std::optional<JsonObject>& pivot) {
    const double pivotX = (pivot ? readNumber(*pivot, "x") : 0.5) * region.frameWidth + region.frameX;
    const double pivotY = (pivot ? readNumber(*pivot, "y") : 0.5) * region.frameHeight + region.frameY;
    const float scale = narrow(region.scale);
    const Matrix2 upright = region.isRotated ? Matrix2{0, -1, 1, 0, 0, narrow(region.width)} : Matrix2();
    return multiply2({scale, 0, 0, scale, narrow(-pivotX * region.scale), narrow(-pivotY * region.scale)}, upright);
}

std::uint16_t readImage(const JsonObject& display, std::size_t slot, const Atlas& atlas, Reading& reading) {
    const std::string path = display.string("path").value_or("");
    const std::string name = path.empty() ? display.string("name").value_or("") : path;
    const auto found = atlas.regions.find(name);
    if (found == atlas.regions.end()) {
        reading.omissions.add(atlas.pages.empty() ? "no atlas (NAME_tex.json) is beside it, so its images are not drawn"
                                                  : "images that the atlas lacks are not drawn",
                              name);
        return noImage;
    }
    const Region& region = found->second;
    cutout::Armature& armature = reading.armature;
    const auto page = static_cast<std::size_t>(std::ranges::find(reading.pageFiles, atlas.pages[region.page].file) -
                                               reading.pageFiles.begin());
    if (page == armature.pages.size()) {
        armature.pages.push_back(atlas.pages[region.page].name);
        reading.pageFiles.push_back(atlas.pages[region.page].file);
    }
    armature.images.push_back(
        {name, slot, page, narrow(region.x), narrow(region.y), narrow(region.width), narrow(region.height),
         multiply2(matrixOf(readPlacement(display)), regionToDisplay(region, display.object("pivot")))});
    checkCount(armature.images.size(), limits::images, "images");
    return static_cast<std::uint16_t>(armature.images.size() - 1);
}

void addMarker(cutout::Armature& armature, const cutout::Marker& marker) {
    if (std::ranges::count(armature.markers, marker.name, &cutout::Marker::name) == 0)
        armature.markers.push_back(marker);
}

std::uint16_t readDisplay(const JsonObject& display, std::size_t slot, const Atlas& atlas, Reading& reading) {
    const std::string type = readWord(display, "type", displayTypes);
    if (type == "image")
        return readImage(display, slot, atlas, reading);
    const std::string name = display.string("name").value_or("");
    if (type == "armature") {
        const cutout::Slot& holder = reading.armature.imageSlots[slot];
        const Placement place = readPlacement(display);
        addMarker(reading.armature, {holder.name, reading.armature.bones[holder.bone].name,
                                     cutout::MarkerKind::Attachment, place.x, place.y, place.angle / radiansPerDegree});
        reading.omissions.add("nested armatures are not supported, and leave a marker to attach them to", name);
    } else {
        reading.omissions.add(type == "mesh" ? "meshes are not supported, and are not drawn"
                                             : "bounding boxes and paths are not supported, and are left out",
                              name);
    }
    return noImage;
}

void readSkin(const JsonObject& skin, const Atlas& atlas, Reading& reading) {
    for (const JsonObject& json : skin.objects("slot")) {
        const std::string name = json.string("name").value_or("");
        const auto slot = reading.imageSlots.find(name);
        const Json* displays = json.find("display");
        if (displays && !displays->is_array())
            json.refuse("display", "a list");
        if (slot == reading.imageSlots.end())
            reading.omissions.add("images for slots that are not there are left out", name);
        else if (displays)
            for (const Json& display : *displays)
                reading.displays[slot->second].push_back(
                    display.is_null() ? noImage
                                      : readDisplay({display, name + ".display"}, slot->second, atlas, reading));
    }
}

void readSkins(const JsonObject& armature, const Atlas& atlas, Reading& reading) {
    const std::vector<JsonObject> skins = armature.objects("skin");
    const auto nameOf = [](const JsonObject& skin) { return skin.string("name").value_or(""); };
    auto chosen = std::ranges::find_if(
        skins, [&](const auto& skin) { return nameOf(skin).empty() || nameOf(skin) == "default"; });
    if (chosen == skins.end())
        chosen = skins.begin();
    for (auto skin = skins.begin(); skin != skins.end(); ++skin) {
        if (skin == chosen)
            readSkin(*skin, atlas, reading);
        else
            reading.omissions.add("only the default skin is taken, and others are left out", nameOf(*skin));
    }
}

/// A bone that carries nothing is how an animator marks a place.
void markEmptyBones(cutout::Armature& armature, const std::set<std::string>& ikTargets) {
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
        addMarker(armature, bone.inheritsRotation ? cutout::Marker{bone.name, bone.name}
                                                  : cutout::Marker{bone.name, bone.name, cutout::MarkerKind::Tracking,
                                                                   0, 0, bone.angle / radiansPerDegree});
    }
}

} // namespace

std::uint16_t imageOf(const Reading& reading, std::size_t slot, double displayIndex) {
    const std::vector<std::uint16_t>& images = reading.displays[slot];
    const bool isListed = displayIndex >= 0 && displayIndex < static_cast<double>(images.size());
    return isListed ? images[static_cast<std::size_t>(displayIndex)] : noImage;
}

Reading readArmature(const JsonObject& armature, const Atlas& atlas, double framesPerSecond) {
    Reading reading{{armature.string("name").value_or("")}, readNumber(armature, "frameRate", framesPerSecond)};
    if (reading.framesPerSecond == 0)
        reading.framesPerSecond = 24;
    readBones(armature, reading);
    const std::vector<JsonObject> slots = armature.objects("slot");
    readSlots(slots, reading);
    readSkins(armature, atlas, reading);
    for (std::size_t slot = 0; slot < slots.size(); ++slot)
        reading.armature.imageSlots[slot].image = imageOf(reading, slot, readNumber(slots[slot], "displayIndex"));

    std::set<std::string> targets;
    for (const char* kind : {"ik", "path"}) {
        for (const JsonObject& constraint : armature.objects(kind)) {
            reading.omissions.add(
                "IK and path constraints are not supported, so their bones follow only their own keys",
                constraint.string("name").value_or(""));
            targets.insert(constraint.string("target").value_or(""));
        }
    }
    markEmptyBones(reading.armature, targets);

    const std::vector<JsonObject> animations = armature.objects("animation");
    checkCount(animations.size(), limits::animations, "animations");
    std::set<std::string> names;
    for (const JsonObject& json : animations) {
        const std::string& name = reading.armature.animations.emplace_back(readAnimation(json, reading)).name;
        if (!names.insert(name).second)
            throw Error("two animations are named " + inQuotes(name));
    }
    return reading;
}

} // namespace posepress::dragonbones
