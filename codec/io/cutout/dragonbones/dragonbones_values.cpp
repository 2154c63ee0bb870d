#include "codec/io/cutout/dragonbones/dragonbones_reader.h"

#include "codec/io/text.h"

#include <algorithm>
#include <cmath>

namespace posepress::dragonbones {

Matrix2 Placement::matrix() const {
    return {narrow(std::cos(angle) * scaleX),
            narrow(std::sin(angle) * scaleX),
            narrow(-std::sin(angle + skew) * scaleY),
            narrow(std::cos(angle + skew) * scaleY),
            narrow(x),
            narrow(y)};
}

std::string readWord(const JsonObject& object, const std::string& key, std::span<const std::string_view> words) {
    const Json* member = object.find(key);
    if (member && member->is_string())
        return lowerCase(member->get<std::string>());
    const auto index = static_cast<std::size_t>(object.integer(key).value_or(0));
    return index < words.size() ? std::string(words[index]) : std::to_string(index);
}

std::string readSkinName(const JsonObject& object, const std::string& key) {
    const std::string name = object.string(key).value_or("");
    return name.empty() ? "default" : name;
}

Placement readPlacement(const JsonObject& object) {
    const std::optional<JsonObject> json = object.object("transform");
    if (!json)
        return {};
    const auto angle = [&](const char* key) { return shortestTurn(readNumber(*json, key) * radiansPerDegree); };
    // "skY" and "skX" are the angles of the two axes.
    const bool hasAxes = !json->find("rotate") && !json->find("skew");
    return {readNumber(*json, "x"),
            readNumber(*json, "y"),
            angle(hasAxes ? "skY" : "rotate"),
            hasAxes ? angle("skX") - angle("skY") : angle("skew"),
            readNumber(*json, "scX", 1),
            readNumber(*json, "scY", 1)};
}

runtime::SlotColour readColour(const std::optional<JsonObject>& json, const std::string& slot, Omissions& omissions) {
    runtime::SlotColour colour;
    const auto level = [&](double value, double lowest) {
        if (std::round(value) < lowest || std::round(value) > 255)
            omissions.add("colours are limited to 0 to 100% and offsets to 255 either way, in the slots", slot);
        return std::lround(std::clamp(value, lowest, 255.0));
    };
    for (std::size_t i = 0; json && i < 4; ++i) {
        const std::string component(1, "rgba"[i]);
        colour.multiply[i] = static_cast<std::uint8_t>(level(readNumber(*json, component + "M", 100) * 255 / 100, 0));
        colour.add[i] = static_cast<std::int16_t>(level(readNumber(*json, component + "O"), -255));
    }
    return colour;
}

double shortestTurn(double radians) {
    const double wrapped = std::fmod(radians + turn / 2, turn);
    return wrapped + (wrapped > 0 ? -turn : turn) / 2;
}

} // namespace posepress::dragonbones
