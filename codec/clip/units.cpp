#include "codec/clip/units.h"

#include "codec/core/text.h"

#include <array>

namespace posepress {
namespace {

struct NamedUnit {
    std::string_view name;
    double metres;
};

constexpr std::array<NamedUnit, 4> namedUnits{{{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}}};

} // namespace

bool isValidUnit(double metresPerUnit) {
    return metresPerUnit >= minMetresPerUnit && metresPerUnit <= maxMetresPerUnit;
}

std::optional<double> parseUnit(std::string_view text) {
    for (const NamedUnit& unit : namedUnits)
        if (unit.name == text)
            return unit.metres;
    const std::optional<double> metres = parseNumber(text);
    return metres && isValidUnit(*metres) ? metres : std::nullopt;
}

std::string_view unitName(double metresPerUnit) {
    for (const NamedUnit& unit : namedUnits)
        if (unit.metres == metresPerUnit)
            return unit.name;
    return {};
}

std::string describeUnit(double metresPerUnit) {
    const std::string_view name = unitName(metresPerUnit);
    return name.empty() ? shortNumber(metresPerUnit) + " m" : std::string(name);
}

std::optional<UpAxis> parseUpAxis(std::string_view text) {
    for (const UpAxis axis : {UpAxis::Y, UpAxis::Z})
        if (lowerCase(text) == axisName(axis))
            return axis;
    return std::nullopt;
}

std::string axisName(UpAxis axis) {
    return lowerCase(describeAxis(axis));
}

std::string describeAxis(UpAxis axis) {
    return axis == UpAxis::X ? "X" : axis == UpAxis::Y ? "Y" : "Z";
}

} // namespace posepress
