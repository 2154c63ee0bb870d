#include "codec/io/cutout/dragonbones_reader.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>

namespace posepress::dragonbones {
namespace {

constexpr double magnitude = cutout::limits::magnitude;

} // namespace

void Omissions::add(const std::string& what, const std::string& name) {
    names_[what].insert(name);
}

std::vector<std::string> Omissions::warnings(const std::string& prefix) const {
    constexpr std::size_t mostNames = 6;
    std::vector<std::string> warnings;
    for (const auto& [what, names] : names_) {
        std::vector<std::string> shown;
        for (auto name = names.begin(); name != names.end() && shown.size() < mostNames; ++name)
            shown.push_back(inQuotes(*name));
        if (names.size() > mostNames)
            shown.push_back(counted(names.size() - mostNames, "other"));
        warnings.push_back(prefix + what + ": " + listed(shown));
    }
    return warnings;
}

double readNumber(const JsonObject& object, const std::string& key, double fallback) {
    const Json* member = object.find(key);
    if (!member)
        return fallback;
    // DragonBones reads a number in quotes too.
    const std::optional<double> value =
        member->is_string() ? parseNumber(member->get<std::string>()) : object.number(key);
    if (!value || !(std::abs(*value) <= magnitude))
        object.refuse(key, "a number no larger than " + shortNumber(magnitude, 7));
    return *value;
}

std::vector<double> readNumbers(const JsonObject& object, const std::string& key) {
    const Json* list = object.find(key);
    if (!list)
        return {};
    const auto isValid = [](const Json& number) {
        return number.is_number() && std::abs(number.get<double>()) <= magnitude;
    };
    if (!list->is_array() || !std::all_of(list->begin(), list->end(), isValid))
        object.refuse(key, "a list of numbers no larger than " + shortNumber(magnitude, 7));
    return list->get<std::vector<double>>();
}

bool readFlag(const JsonObject& object, const std::string& key, bool fallback) {
    const Json* member = object.find(key);
    return member && member->is_number() ? *member != 0 : object.boolean(key).value_or(fallback);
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

void checkCount(std::size_t count, std::size_t limit, const std::string& what) {
    if (count > limit)
        throw Error("it has more than the limit of " + std::to_string(limit) + " " + what);
}

} // namespace posepress::dragonbones
