#include "resources/samples/cutout/windup.h"

#include <nlohmann/json.hpp>

#include <vector>

namespace posepress::samples {
namespace {

enum Ease : std::uint8_t { Smooth, Linear, In, Out, Overshoot };

struct Key {
    int frame;
    double first, second = 0;
    Ease ease = Smooth;
};
using Keys = std::vector<Key>;

Json bone(const std::string& name, const std::string& parent, double x, double y, double degrees, double length = 0) {
    return {{"name", name},
            {"parent", parent},
            {"length", length},
            {"transform", {{"x", x}, {"y", y}, {"skX", degrees}, {"skY", degrees}}}};
}

/// An armature with one skin, whose slots are added from back to front.
class Armature {
public:
    Armature(const char* name, const WindupArt& art) : json{{"name", name}}, art_(art) {
        json["bone"].push_back({{"name", "root"}});
    }

    Json& slot(const std::string& name, const std::string& parent, const std::vector<std::string>& images,
               const Json& transform = Json::object()) {
        Json displays;
        for (const std::string& image : images) {
            const QPointF pivot = art_.parts.at(image).pivot;
            displays.push_back(
                {{"name", image}, {"pivot", {{"x", pivot.x()}, {"y", pivot.y()}}}, {"transform", transform}});
        }
        json["skin"][0]["slot"].push_back({{"name", name}, {"display", displays}});
        return json["slot"].emplace_back(Json{{"name", name}, {"parent", parent}});
    }

    Json json;

private:
    const WindupArt& art_;
};

class Animation {
public:
    Animation(const char* name, int frames, int playTimes)
        : json{{"name", name}, {"duration", frames}, {"playTimes", playTimes}} {}

    /// A key's second value is the whole turns to go clockwise until the next.
    void turn(const std::string& name, const Keys& keys) {
        add("bone", name, "rotateFrame", keys, [](const Key& key) {
            return Json{{"rotate", key.first}, {"clockwise", key.second}};
        });
    }

    void move(const std::string& name, const Keys& keys) { add("bone", name, "translateFrame", keys, pairOf); }
    void scale(const std::string& name, const Keys& keys) { add("bone", name, "scaleFrame", keys, pairOf); }

    void fade(const std::string& name, const Keys& keys) {
        add("slot", name, "colorFrame", keys, [](const Key& key) { return Json{{"value", {{"aM", key.first}}}}; });
    }

    void show(const std::string& name, const Keys& keys) {
        add("slot", name, "displayFrame", keys, [](const Key& key) { return Json{{"value", key.first}}; });
    }

    Json json;

private:
    static Json pairOf(const Key& key) { return {{"x", key.first}, {"y", key.second}}; }

    void add(const char* kind, const std::string& name, const char* list, const Keys& keys,
             Json (*valueOf)(const Key&)) {
        static const std::array<Json, 5> curves{Json{0.42, 0, 0.58, 1}, Json(), Json{0.5, 0, 0.9, 0.6},
                                                Json{0.1, 0.4, 0.5, 1}, Json{0.3, 1.5, 0.6, 1}};
        Json& timelines = json[kind];
        if (timelines.empty() || timelines.back()["name"] != name)
            timelines.push_back({{"name", name}});
        for (std::size_t i = 0; i < keys.size(); ++i) {
            Json key = valueOf(keys[i]);
            key["duration"] = i + 1 < keys.size() ? keys[i + 1].frame - keys[i].frame : 0;
            key[keys[i].ease == Linear ? "tweenEasing" : "curve"] =
                keys[i].ease == Linear ? Json(0) : curves[keys[i].ease];
            timelines.back()[list].push_back(std::move(key));
        }
    }
};

Json idle() {
    Animation idle("idle", 72, 0);
    idle.move("hips", {{0, 0}, {36, 0, 3}, {72, 0}});
    idle.turn("torso", {{0, 0}, {36, 2}, {72, 0}});
    idle.turn("head", {{0, 0}, {20, 0, 0, Overshoot}, {30, -9}, {52, -9}, {72, 0}});
    idle.turn("antenna", {{0, 0}, {20, 0}, {30, 16}, {36, -10}, {52, 4}, {72, 0}});
    idle.turn("key", {{0, 0, 1, Linear}, {72, 0}});
    for (const std::string side : {"far", "near"}) {
        idle.turn("thigh_" + side, {{0, 0}, {36, -10}, {72, 0}});
        idle.turn("shin_" + side, {{0, 0}, {36, 15}, {72, 0}});
        idle.turn("foot_" + side, {{0, 0}, {36, -5}, {72, 0}});
        idle.turn("forearm_" + side, {{0, 0}, {36, -7}, {72, 0}});
    }
    idle.show("eyes", {{0, 0}, {20, 1}, {23, 0}});
    idle.fade("light", {{0, 100}, {36, 30}, {72, 100}});
    return idle.json;
}

Json walk() {
    Animation walk("walk", 32, 0);
    walk.move("hips", {{0, 0, 4}, {8, 0, -2}, {16, 0, 4}, {24, 0, -2}, {32, 0, 4}});
    walk.turn("torso", {{0, 7}, {8, 3}, {16, 7}, {24, 3}, {32, 7}});
    walk.turn("head", {{0, -5}, {4, -1}, {12, -7}, {20, -1}, {28, -7}, {32, -5}});
    walk.turn("antenna", {{0, -14}, {8, 12}, {16, -14}, {24, 12}, {32, -14}});
    walk.turn("key", {{0, 0, 2, Linear}, {32, 0}});
    walk.turn("thigh_near", {{0, -24, 0, Linear}, {16, 24}, {28, -32}, {32, -24}});
    walk.turn("shin_near", {{0, -8}, {4, 8}, {12, -6}, {16, 4}, {24, 56}, {32, -8}});
    walk.turn("foot_near", {{0, 18}, {4, 4}, {16, -20}, {24, -26}, {32, 18}});
    walk.turn("thigh_far", {{0, 24}, {12, -32}, {16, -24, 0, Linear}, {32, 24}});
    walk.turn("shin_far", {{0, 4}, {8, 56}, {16, -8}, {20, 8}, {28, -6}, {32, 4}});
    walk.turn("foot_far", {{0, -20}, {8, -26}, {16, 18}, {20, 4}, {32, -20}});
    walk.turn("arm_near", {{0, 14}, {16, -18}, {32, 14}});
    walk.turn("forearm_near", {{0, -14}, {16, 8}, {32, -14}});
    walk.turn("arm_far", {{0, -28}, {16, 30}, {32, -28}});
    walk.turn("forearm_far", {{0, -22}, {16, 6}, {32, -22}});
    return walk.json;
}

Json wave() {
    Animation wave("wave", 56, 1);
    wave.turn("torso", {{0, 0}, {12, -5}, {44, -5}, {56, 0}});
    wave.turn("head", {{0, 0, 0, Overshoot}, {12, -8}, {44, -8}, {56, 0}});
    wave.turn("antenna", {{0, 0}, {6, 20}, {12, -14}, {20, 6}, {28, 0}});
    wave.turn("key", {{0, 0, 1, Linear}, {56, 0}});
    wave.turn("arm_far", {{0, 0, 0, Overshoot}, {12, -95}, {44, -95}, {56, 0}});
    wave.turn("forearm_far", {{0, 0}, {12, -50}, {20, 10}, {28, -50}, {36, 10}, {44, -50}, {56, 0}});
    wave.show("eyes", {{0, 0}, {12, 1}, {44, 0}});
    // The far forearm comes round in front of the head.
    wave.json["zOrder"]["frame"] = {{{"duration", 6}}, {{"duration", 44}, {"zOrder", {2, 12}}}, {{"duration", 6}}};
    return wave.json;
}

Json somersault() {
    Animation flip("somersault", 54, 1);
    flip.move("hips", {{0, 0}, {10, -6, 30, Out}, {25, 0, -130, In}, {40, 0, 0, Out}, {44, -6, 30}, {54, 0}});
    flip.turn("hips", {{0, 0}, {10, 0, -2}, {40, 0}});
    flip.turn("torso", {{0, 0}, {10, 22}, {16, -10}, {25, 24}, {44, 18, 0, Overshoot}, {54, 0}});
    flip.scale("torso",
               {{0, 1, 1}, {10, 0.9, 1.08}, {16, 1.08, 0.95}, {25, 1, 1}, {40, 1, 1}, {44, 0.88, 1.1}, {54, 1, 1}});
    flip.turn("antenna", {{0, 0}, {10, -20}, {25, 40}, {44, -34, 0, Overshoot}, {54, 0}});
    flip.turn("key", {{0, 0, 4}, {54, 0}});
    for (const std::string side : {"far", "near"}) {
        flip.turn("thigh_" + side,
                  {{0, 0}, {10, -44, 0, Out}, {16, 0}, {25, -95}, {40, 0, 0, Out}, {44, -44}, {54, 0}});
        flip.turn("shin_" + side, {{0, 0}, {10, 78, 0, Out}, {16, 0}, {25, 115}, {40, 0, 0, Out}, {44, 78}, {54, 0}});
        flip.turn("foot_" + side, {{0, 0}, {10, -34, 0, Out}, {16, 30}, {40, 0, 0, Out}, {44, -34}, {54, 0}});
        flip.turn("arm_" + side, {{0, 0}, {10, 45}, {16, -110}, {25, -30}, {44, -50}, {54, 0}});
    }
    flip.show("eyes", {{0, 0}, {16, 1}, {44, 0}});
    return flip.json;
}

Json windup(const WindupArt& art) {
    Armature toy("windup", art);
    Json& bones = toy.json["bone"];
    for (const Json& each : {bone("hips", "root", 0, -116, 0), bone("torso", "hips", 0, 0, -90, 100),
                             bone("key", "torso", 56, -52, 0, 22), bone("head", "torso", 102, 0, 0, 64),
                             bone("antenna", "head", 64, -6, -8, 28), bone("name_tag", "head", 122, 0, 0)})
        bones.push_back(each);
    bones.back()["inheritRotation"] = bones.back()["inheritScale"] = bones[4]["inheritScale"] = false;
    for (const std::string side : {"far", "near"}) {
        const bool isFar = side == "far";
        bones.push_back(bone("arm_" + side, "torso", 76, isFar ? 22 : -14, isFar ? 160 : 178, 48));
        bones.back()["inheritScale"] = false;
        bones.push_back(bone("forearm_" + side, "arm_" + side, 48, 0, isFar ? -30 : -70, 50));
        bones.push_back(bone("hand_" + side, "forearm_" + side, 50, 0, isFar ? -40 : -18));
        bones.push_back(bone("thigh_" + side, "hips", isFar ? 12 : -10, 2, isFar ? 80 : 88, 50));
        bones.push_back(bone("shin_" + side, "thigh_" + side, 50, 0, 10, 50));
        bones.push_back(bone("foot_" + side, "shin_" + side, 50, 0, isFar ? -90 : -98, 34));
    }

    const auto addLimbs = [&](const std::string& side, const std::vector<std::string>& limbs) {
        for (const std::string& limb : limbs) {
            const std::string name = std::string(limb).append("_").append(side);
            Json& slot = toy.slot(name, name, {limb});
            if (side == "far")
                slot["color"] = {{"rM", 68}, {"gM", 70}, {"bM", 76}};
        }
    };
    const Json upright{{"skX", 90}, {"skY", 90}};
    toy.slot("key", "key", {"key"});
    addLimbs("far", {"arm", "forearm", "thigh", "shin", "foot"});
    addLimbs("near", {"thigh", "shin", "foot"});
    toy.slot("torso", "torso", {"torso"}, upright);
    toy.slot("light", "torso", {"glow"}, {{"x", 62}, {"y", 18}})["blendMode"] = "add";
    toy.slot("antenna", "antenna", {"antenna"});
    toy.slot("head", "head", {"head"}, upright);
    toy.slot("eyes", "head", {"eyes open", "eyes shut"}, upright);
    addLimbs("near", {"arm", "forearm"});
    toy.json["animation"] = {walk(), idle(), wave(), somersault()};
    return toy.json;
}

Json lantern(const WindupArt& art) {
    Armature prop("lantern", art);
    prop.json["bone"].push_back(bone("body", "root", 0, 0, 90, 60));
    prop.slot("body", "body", {"lantern"}, {{"skX", -90}, {"skY", -90}});
    prop.slot("glow", "body", {"glow"}, {{"x", 41}, {"scX", 2.6}, {"scY", 2.6}})["blendMode"] = "add";
    Animation swing("swing", 32, 0);
    swing.turn("body", {{0, 12}, {16, -12}, {32, 12}});
    swing.fade("glow", {{0, 70}, {6, 45}, {13, 80}, {22, 50}, {32, 70}});
    prop.json["animation"].push_back(swing.json);
    return prop.json;
}

Json parasol(const WindupArt& art) {
    Armature prop("parasol", art);
    prop.json["bone"].push_back(bone("pole", "root", 0, 0, -52, 150));
    prop.json["bone"].push_back(bone("canopy", "pole", 150, 0, 90, 60));
    prop.slot("pole", "pole", {"pole"});
    prop.slot("canopy", "canopy", {"canopy"});
    Animation flutter("flutter", 32, 0);
    flutter.scale("canopy", {{0, 1, 1}, {16, 1.06, 0.88}, {32, 1, 1}});
    prop.json["animation"].push_back(flutter.json);
    return prop.json;
}

} // namespace

Json windupSkeleton(const WindupArt& art) {
    return {{"name", "windup"},
            {"version", "5.5"},
            {"compatibleVersion", "5.5"},
            {"frameRate", 30},
            {"armature", {windup(art), lantern(art), parasol(art)}}};
}

} // namespace posepress::samples
