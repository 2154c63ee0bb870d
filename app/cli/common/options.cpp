#include "app/cli/common/options.h"

#include "codec/clip/units.h"

#include <charconv>

namespace posepress::cli {

ValueKind<double> numberFrom(double min, double max) {
    return {"X", "a number from " + shortNumber(min) + " to " + shortNumber(max), [=](const std::string& text) {
                const std::optional<double> value = parseNumber(text);
                return value && *value >= min && *value <= max ? value : std::nullopt;
            }};
}

ValueKind<std::string> anyName() {
    return {"NAME", "a name", [](const std::string& name) { return name; }};
}

std::optional<std::int64_t> parseWholeNumber(const std::string& text) {
    std::int64_t value = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    return problem == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

void OptionList::addFlag(const std::string& names, bool& isGiven, const std::string& help) {
    options.push_back({Option::Form::Flag, names, {}, help, [&isGiven](const std::string&) { isGiven = true; }});
}

void OptionList::addInputs(std::vector<std::filesystem::path>& inputs, const std::string& help) {
    options.push_back({Option::Form::Positionals, "inputs", "FILE", help,
                       [&inputs](const std::string& text) { inputs.emplace_back(text); }});
}

void OptionList::addUnit(std::optional<double>& metresPerUnit) {
    addValue("--unit", metresPerUnit, ValueKind<double>{"m|cm|mm|in|METRES", std::string(unitChoices), parseUnit},
             "The sources' unit, in place of the stated or guessed one");
}

void OptionList::addUpAxis(std::optional<UpAxis>& up) {
    addValue("--up", up, ValueKind<UpAxis>{"y|z", std::string(upAxisChoices), parseUpAxis},
             "The sources' up axis, in place of the stated or guessed one");
}

void OptionList::addClips(std::vector<std::string>& clips) {
    addRepeated("--clip", "NAME", clips, "Take only this clip");
}

} // namespace posepress::cli
