#include "codec/io/cutout/spine/spine_reader.h"
#include "codec/io/files.h"
#include "codec/io/text.h"

namespace posepress::spine {
namespace {

void readBones(const JsonObject& root, Reading& reading) {
    const std::vector<JsonObject> listed = root.objects("bones");
    if (listed.empty())
        throw Error("it has no bones");
    checkCount(listed.size(), cutout::limits::bones, "bones");
    for (const JsonObject& json : listed) {
        cutout::Bone bone{json.string("name").value_or("")};
        if (json.find("parent"))
            bone.parent = readReference(json, "parent", reading.bones, "an earlier bone");
        const double shearX = readNumber(json, "shearX");
        bone.x = narrow(readNumber(json, "x"));
        bone.y = narrow(0 - readNumber(json, "y"));
        bone.angle = narrow((readNumber(json, "rotation") + shearX) * angleFactor);
        bone.skew = narrow((readNumber(json, "shearY") - shearX) * angleFactor);
        bone.shearX = narrow(shearX * angleFactor);
        bone.scaleX = narrow(readNumber(json, "scaleX", 1));
        bone.scaleY = narrow(readNumber(json, "scaleY", 1));
        bone.tipPx = narrow(readNumber(json, "length"));
        bone.inherit = readInherit(json, json.find("inherit") ? "inherit" : "transform");
        if (!reading.bones.try_emplace(bone.name, reading.bones.size()).second)
            throw Error("two bones are named " + inQuotes(bone.name));
        if (readFlag(json, "skin", false))
            reading.bonesOfSkins.insert(reading.armature.bones.size());
        reading.armature.bones.push_back(std::move(bone));
    }
}

void readSlots(std::span<const JsonObject> listed, Reading& reading) {
    static constexpr std::array<std::string_view, 4> blends{"normal", "additive", "multiply", "screen"};
    checkCount(listed.size(), cutout::limits::imageSlots, "slots");
    for (const JsonObject& json : listed) {
        cutout::Slot slot{json.string("name").value_or(""), readReference(json, "bone", reading.bones, "a bone"),
                          cutout::noImage, static_cast<runtime::SlotBlend>(readWord(json, "blend", blends))};
        const std::array light = readColour(json, "color");
        const std::array dark = json.find("dark") ? readColour(json, "dark") : std::array<std::uint8_t, 4>();
        noteDarkTint(light, dark, slot.name, reading);
        slot.hasTwoTones = true;
        slot.colour.multiply[3] = light[3];
        for (std::size_t i = 0; i < 3; ++i) {
            slot.colour.multiply[i] = static_cast<std::uint8_t>(std::max(light[i] - dark[i], 0));
            slot.colour.add[i] = dark[i];
        }
        if (!reading.imageSlots.try_emplace(slot.name, reading.imageSlots.size()).second)
            throw Error("two slots are named " + inQuotes(slot.name));
        reading.armature.imageSlots.push_back(std::move(slot));
    }
}

Reading readArmature(const JsonObject& root, const std::string& name, bool hasOwnHandles, const Atlas& atlas) {
    Reading reading{{{name}}, hasOwnHandles};
    reading.armature.hasFreeCurves = true;
    if (const double rate = readNumber(root.need("skeleton", root.object("skeleton")), "fps");
        rate >= 1 && rate <= 10'000)
        reading.framesPerSecond = narrow(rate);
    readBones(root, reading);
    const std::vector<JsonObject> slots = root.objects("slots");
    readSlots(slots, reading);
    readConstraints(root, reading);
    readSkins(root, atlas, reading);
    for (std::size_t slot = 0; slot < slots.size(); ++slot)
        if (const auto shown = reading.placeholders.find({slot, slots[slot].string("attachment").value_or("")});
            shown != reading.placeholders.end())
            reading.armature.imageSlots[slot].image = shown->second.display(shown->second.restFrame);
    forMembers(root, "events", [&](const JsonObject& events, const std::string& event) {
        reading.events[event] = readEventValues(events.need(event, events.object(event)), {event});
    });
    forMembers(root, "animations", [&](const JsonObject& animations, const std::string& animation) {
        reading.addAnimation(
            readAnimation(animation, animations.need(animation, animations.object(animation)), reading));
    });
    return reading;
}

std::string readVersion(const JsonObject& root) {
    std::string version = root.need("skeleton", root.object("skeleton")).string("spine").value_or("");
    if (!version.starts_with("3.8") && !version.starts_with("4."))
        throw Error("its Spine version is " + (version.empty() ? "missing" : inQuotes(version)) +
                    "; export it from 3.8 or a 4.x");
    return version;
}

} // namespace

bool isSkeleton(const Json& json) {
    return json.contains("skeleton") && json.contains("bones");
}

RigFile readSkeleton(const Json& json, const std::filesystem::path& skeletonFile) {
    const JsonObject root(json, "");
    RigFile result{skeletonFile, "Spine", namingFile(skeletonFile, [&] { return readVersion(root); })};
    const std::filesystem::path atlasFile = atlasOf(skeletonFile);
    const Atlas atlas = atlasFile.empty() ? Atlas() : readAtlas(atlasFile);
    const std::string name = storedName(skeletonFile.stem().string());
    const Json* animations = root.find("animations");
    result.armatures.push_back(rigs::importArmature(skeletonFile, name, animations ? animations->size() : 0, [&] {
        return readArmature(root, name, result.version.starts_with('4'), atlas);
    }));
    return result;
}

} // namespace posepress::spine
