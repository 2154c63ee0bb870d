#include "tests/codec/io/cutout/dbbin_file.h"

#include "codec/core/byte_writer.h"
#include "codec/io/files.h"

#include <nlohmann/json.hpp>

#include <numbers>

namespace posepress::testing {
namespace {

constexpr const char* twinSkeleton = R"({"version": "5.5", "frameRate": 10, "armature": [{"name": "a",
    "bone": [{"name": "goal", "parent": "root", "transform": {"x": 60}}, {"name": "root"},
             {"name": "upper", "parent": "root", "length": 50},
             {"name": "lower", "parent": "upper", "length": 50, "transform": {"x": 50}}],
    "ik": [{"name": "leg", "bone": "lower", "target": "goal", "chain": 1}],
    "slot": [{"name": "skin", "parent": "root"}, {"name": "badge", "parent": "goal"}],
    "skin": [{"slot": [{"name": "badge", "display": [{"name": "plain"}]}, {"name": "skin", "display": [
        {"type": "mesh", "name": "plain", "vertices": [0,0, 50,0, 100,10], "uvs": [0,0, 1,0, 1,1], "triangles": [0,1,2],
         "slotPose": [1,0,0,1,0,0], "bonePose": [2, 1,0,0,1,0,0, 3, 1,0,0,1,50,0],
         "weights": [1, 2,1,  2, 2,0.5, 3,0.5,  1, 3,1]}]}]}],
    "animation": [{"name": "kick", "duration": 10,
        "frame": [{"duration": 4}, {"events": [{"name": "hit", "bone": "lower", "ints": [3], "strings": ["hard"]}]}],
        "zOrder": {"frame": [{"duration": 4}, {"zOrder": [0, 1]}]},
        "bone": [{"name": "goal", "translateFrame": [{"duration": 10, "tweenEasing": 0}, {"x": 20}],
                  "rotateFrame": [{"duration": 10, "tweenEasing": 0, "clockwise": 2}, {"rotate": 90}]}],
        "slot": [{"name": "badge", "displayFrame": [{"duration": 8}, {"value": -1}],
                  "colorFrame": [{"duration": 10, "tweenEasing": -1}, {"value": {"aM": 20, "rO": -30}}]}],
        "ik": [{"name": "leg", "frame": [{"duration": 6}, {"bendPositive": false, "weight": 0.5}]}],
        "ffd": [{"slot": "skin", "name": "plain", "frame": [
            {"duration": 10, "curve": [0.1,0.15, 0.2,0.3, 0.5,0.75, 0.6,0.8, 0.9,0.95], "vertices": [2]},
            {"vertices": [2, 0, 0, 0, 8, 4]}]}]}]}]})";

} // namespace

DragonBonesTwins dragonBonesTwins() {
    auto header = nlohmann::ordered_json::parse(twinSkeleton);
    auto& armature = header["armature"][0];
    armature["skin"][0]["slot"][1]["display"][0] = {{"type", "mesh"}, {"name", "plain"}, {"offset", 0}};
    armature["actions"] = armature["animation"][0]["frame"][1]["events"];
    armature["actions"][0]["type"] = 10;
    armature["animation"][0] = nlohmann::ordered_json::parse(R"({"name": "kick", "duration": 10, "offset": [0, 0, 0],
        "action": 0, "zOrder": 7, "bone": {"goal": [11, 14, 12, 21]}, "slot": {"badge": [20, 28, 21, 35], "skin": [22, 49]},
        "constraint": {"leg": [30, 42]}})");

    ByteWriter data;
    const auto add = [&]<typename Number>(std::initializer_list<Number> numbers) {
        header["offset"].push_back(data.size());
        for (const Number number : numbers)
            data.write(number);
        header["offset"].push_back(numbers.size() * sizeof(Number));
    };
    using Shorts = std::initializer_list<std::int16_t>;
    using Floats = std::initializer_list<float>;
    // The mesh and its weights, and then two colours.
    add(Shorts{3, 1,   0,   7,   0,   1, 2, 2, 12, 2,  3,   1,   0,   2, 0,   1, 1,
               1, 100, 100, 100, 100, 0, 0, 0, 0,  20, 100, 100, 100, 0, -30, 0, 0});
    add(Floats{0, 0, 50, 0, 100, 10, 0, 0, 1, 0, 1, 1, 1, 0, 0, 0.5F, 50, 0, 0.5F, 0, 0, 1, 50, 10});
    // The colours' places, IK, and the layout of the deform keys, whose first six offsets never change.
    add(Shorts{18, 26, 1, 100, 0, 50, 0, 8, 2, 6, 8, 0});
    add(Floats{0, 0, 20, 0, 0, 0, 2.5F * std::numbers::pi_v<float>, 0, 2, 0, 0, 0, 0, 0, 0, 0, 8, 4});
    // Keys, from 0: the action's, the order's, a line, an end, the images, an easing, IK, and a curve of one sample.
    add(Shorts{0, 0, 4, 1, 0, 4, 2, 1, 0, 0, 1, 10, 0, 8, -1, 0, 3, 100, 6, 0, 0, 2, 1, 7500});
    add(Shorts{100, 0, 2, 0, 0, 0, 2,  100, 0, 2, 0, 0, 0,  5,  100, 0, 2, 2, 0, 9, 11, 100, 0, 2, 2, 4,  9,  11,
               100, 0, 2, 0, 0, 0, 13, 100, 0, 2, 1, 0, 15, 11, 100, 0, 2, 2, 2, 0, 18, 100, 0, 2, 6, 14, 20, 11});

    std::string text = header.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    ByteWriter file;
    file.writeText({"DBDT\0\0\0\1", 8});
    file.write(static_cast<std::uint32_t>(text.size()));
    file.writeText(text);
    file.writeBytes(data.bytes());
    return {twinSkeleton, std::string(asText(file.bytes()))};
}

} // namespace posepress::testing
