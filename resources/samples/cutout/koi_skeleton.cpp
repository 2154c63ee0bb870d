#include "resources/samples/cutout/koi.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <numbers>

namespace posepress::samples {
namespace {

constexpr int koiColumns = 15, koiRows = 3;
/// The spine's bones follow the root in the list, from the head back, and all point along x.
constexpr std::array<const char*, 5> koiSpine{"head", "chest", "belly", "hip", "tail"};
constexpr double koiHeadX = 90, koiBoneGap = 60;

/// A grid, each column of which is shared between the two bones nearest to it.
Json koiMesh() {
    Json uvs, vertices, triangles;
    for (int column = 0; column < koiColumns; ++column) {
        for (int row = 0; row < koiRows; ++row) {
            const double u = column / (koiColumns - 1.0), v = row / (koiRows - 1.0);
            const double x = koiBody.x() + u * koiBody.width(), y = (0.5 - v) * koiBody.height();
            const double along = std::clamp((koiHeadX - x) / koiBoneGap, 0.0, koiSpine.size() - 1.0);
            const double front = std::min(std::floor(along), koiSpine.size() - 2.0);
            uvs.push_back(u);
            uvs.push_back(v);
            vertices.push_back(2);
            for (const double bone : {front, front + 1})
                for (const double number : {bone + 1, x - koiHeadX + bone * koiBoneGap, y, 1 - std::abs(along - bone)})
                    vertices.push_back(number);
            const int own = column * koiRows + row;
            if (column > 0 && row > 0)
                for (const int back : {0, 1, koiRows, 1, koiRows + 1, koiRows})
                    triangles.push_back(own - back);
        }
    }
    return {{"type", "mesh"}, {"uvs", uvs}, {"triangles", triangles}, {"vertices", vertices}};
}

/// A sine wave, as four Bézier curves.
Json koiWave(double seconds, double amplitude, double lagTurns) {
    constexpr double turn = 2 * std::numbers::pi;
    constexpr int keyCount = 4;
    const auto value = [&](double time) { return amplitude * std::sin(turn * (time / seconds - lagTurns)); };
    const auto slope = [&](double time) {
        return amplitude * turn / seconds * std::cos(turn * (time / seconds - lagTurns));
    };
    const double third = seconds / keyCount / 3;
    Json keys;
    for (int key = 0; key <= keyCount; ++key) {
        const double time = seconds * key / keyCount, next = time + 3 * third;
        keys.push_back({{"time", time}, {"value", value(time)}});
        if (key < keyCount)
            keys.back()["curve"] = {time + third, value(time) + slope(time) * third, next - third,
                                    value(next) - slope(next) * third};
    }
    return keys;
}

/// The tail fin's column spreads out and folds again.
Json koiFinKeys(double seconds, double spreadPx) {
    const Json spread{0, spreadPx, 0, spreadPx, 0, 0, 0, 0, 0, -spreadPx, 0, -spreadPx};
    const auto eased = [=](double from) { return Json{from + seconds / 6, 0, from + seconds / 3, 1}; };
    return {{{"curve", eased(0)}},
            {{"time", seconds / 2}, {"vertices", spread}, {"curve", eased(seconds / 2)}},
            {{"time", seconds}}};
}

Json koiAnimation(double seconds, double vigour) {
    Json bones{
        {"head", {{"translatey", koiWave(seconds, 6 * vigour, 0.25)}}},
        {"bait", {{"translatex", koiWave(seconds, 16 * vigour, 0.1)}, {"translatey", koiWave(seconds, 22, 0.4)}}}};
    for (std::size_t bone = 0; bone < koiSpine.size(); ++bone) {
        const auto place = static_cast<double>(bone);
        bones[koiSpine[bone]]["rotate"] = koiWave(seconds, (2 + 2.5 * place) * vigour, 0.14 * place);
    }
    const Json fading{{{"value", 0}}, {{"time", seconds / 8}, {"value", 1}}, {{"time", seconds}, {"value", 0}}};
    return {{"bones", bones},
            {"slots", {{"bubble", {{"alpha", fading}}}}},
            {"path", {{"rise", {{"position", {{{"value", 0}}, {{"time", seconds}, {"value", 1}}}}}}}},
            {"attachments", {{"default", {{"body", {{"body", {{"deform", koiFinKeys(seconds, 14 * vigour)}}}}}}}}},
            {"events", {{{"name", "bubble"}}, {{"time", seconds / 2}, {"name", "stroke"}, {"float", vigour}}}}};
}

} // namespace

Json koiSkeleton() {
    Json json = Json::parse(R"({
        "skeleton": {"spine": "4.2.00"},
        "bones": [
            {"name": "root", "y": 110},
            {"name": "head", "parent": "root", "x": 90, "length": 56},
            {"name": "chest", "parent": "head", "x": -60, "length": 56},
            {"name": "belly", "parent": "chest", "x": -60, "length": 56},
            {"name": "hip", "parent": "belly", "x": -60, "length": 56},
            {"name": "tail", "parent": "hip", "x": -60, "length": 56},
            {"name": "stalk", "parent": "head", "x": 14, "y": 34, "rotation": 60, "length": 66},
            {"name": "rod", "parent": "stalk", "x": 66, "rotation": -70, "length": 66},
            {"name": "lamp", "parent": "rod", "x": 66, "inherit": "onlyTranslation"},
            {"name": "bait", "parent": "root", "x": 192, "y": 70},
            {"name": "bubble", "parent": "root"}],
        "slots": [
            {"name": "stalk", "bone": "stalk", "attachment": "rod"},
            {"name": "body", "bone": "head", "attachment": "body"},
            {"name": "rod", "bone": "rod", "attachment": "rod"},
            {"name": "lamp", "bone": "lamp", "attachment": "lamp"},
            {"name": "bubble", "bone": "bubble", "attachment": "bubble"},
            {"name": "current", "bone": "root", "attachment": "current"}],
        "ik": [{"name": "lure", "bones": ["stalk", "rod"], "target": "bait", "bendPositive": false}],
        "path": [{"name": "rise", "order": 1, "bones": ["bubble"], "target": "current", "mixRotate": 0}],
        "skins": [
            {"name": "default", "attachments": {
                "stalk": {"rod": {"x": 33, "width": 70, "height": 10}},
                "rod": {"rod": {"x": 33, "width": 70, "height": 10}},
                "lamp": {"lamp": {"y": -10, "width": 28, "height": 28}, "light": {"type": "point", "y": -10}},
                "bubble": {"bubble": {"width": 20, "height": 20}},
                "current": {"current": {"type": "path", "vertexCount": 6,
                    "vertices": [130, -4, 160, -4, 260, 0, 210, 90, 240, 150, 250, 170]}}}},
            {"name": "night", "attachments": {
                "body": {"body": {"type": "linkedmesh", "path": "night-body", "parent": "body"}}}}],
        "events": {"bubble": {"audio": "bubble.ogg"}, "stroke": {}}})");
    json["skins"][0]["attachments"]["body"]["body"] = koiMesh();
    json["animations"] = {{"swim", koiAnimation(2, 1)}, {"dart", koiAnimation(0.8, 1.8)}};
    return json;
}

} // namespace posepress::samples
