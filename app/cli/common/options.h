#pragma once

#include "codec/clip/units.h"
#include "codec/io/text.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

/// How subcommands declare their options. Only main.cpp sees CLI11, which is slow to compile.
namespace posepress::cli {

/// A command line that is wrong whatever the files hold.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

enum class OutputFormat : std::uint8_t { Table, Json };

/// Turns the text of an option into its value, or into nothing if it is not among `choices`.
template <typename Value>
struct ValueKind {
    std::string placeholder;
    std::string choices;
    std::function<std::optional<Value>(const std::string&)> parse;
};

[[nodiscard]] ValueKind<double> numberFrom(double min, double max);
[[nodiscard]] ValueKind<std::string> anyName();
[[nodiscard]] std::optional<std::int64_t> parseWholeNumber(const std::string& text);

template <typename Integer>
[[nodiscard]] ValueKind<Integer> wholeNumber(const std::string& choices, std::function<bool(std::int64_t)> isValid) {
    return {"N", choices, [isValid = std::move(isValid)](const std::string& text) {
                const std::optional<std::int64_t> value = parseWholeNumber(text);
                return value && isValid(*value) ? std::optional(static_cast<Integer>(*value)) : std::nullopt;
            }};
}

template <typename Integer>
[[nodiscard]] ValueKind<Integer> wholeNumberFrom(Integer min, Integer max) {
    return wholeNumber<Integer>(std::to_string(min) + " to " + std::to_string(max), [=](std::int64_t value) {
        return value >= static_cast<std::int64_t>(min) && value <= static_cast<std::int64_t>(max);
    });
}

struct Option {
    enum class Form : std::uint8_t { Flag, Value, RepeatedValue, Positionals };

    Form form;
    /// "-o,--output", or a word without dashes for a positional argument.
    std::string names;
    std::string placeholder;
    std::string help;
    /// Called for each value given, and with no text for a flag.
    std::function<void(const std::string&)> take;
    bool isRequired = false;
};

/// The targets must outlive the parsing. A reference that is returned holds until the next option is added.
struct OptionList {
    std::vector<Option> options;
    std::string footer;

    template <typename Target, typename Value>
    Option& addValue(const std::string& names, Target& target, const ValueKind<Value>& kind, const std::string& help) {
        const auto take = [&target, names, kind](const std::string& text) {
            const std::optional<Value> value = kind.parse(text);
            if (!value)
                throw UsageError(names + " must be " + kind.choices + ", not " + inQuotes(text));
            target = *value;
        };
        return options.emplace_back(Option{Option::Form::Value, names, kind.placeholder, help, take});
    }

    template <typename Target>
    Option& addPath(const std::string& names, Target& target, const std::string& help) {
        const auto parse = [](const std::string& text) { return text.empty() ? std::nullopt : std::optional(text); };
        return addValue(names, target, ValueKind<std::string>{"FILE", "a path", parse}, help);
    }

    template <typename Element>
    void addRepeated(const std::string& names, const std::string& placeholder, std::vector<Element>& target,
                     const std::string& help) {
        options.push_back({Option::Form::RepeatedValue, names, placeholder, help + "; may be repeated",
                           [&target](const std::string& text) { target.emplace_back(text); }});
    }

    void addFlag(const std::string& names, bool& isGiven, const std::string& help);
    void addInputs(std::vector<std::filesystem::path>& inputs, const std::string& help);
    void addUnit(std::optional<double>& metresPerUnit);
    void addUpAxis(std::optional<UpAxis>& up);
    void addClips(std::vector<std::string>& clips);
};

template <typename Target, typename Value>
void takeIfGiven(Target& target, const std::optional<Value>& given) {
    if (given)
        target = *given;
}

/// It prints its result on standard output, and throws Error or UsageError.
struct Subcommand {
    std::string name;
    std::string help;
    OptionList options;
    std::function<void(OutputFormat)> run;
};

template <typename Options>
[[nodiscard]] Subcommand makeSubcommand(std::string name, std::string help, void (*declare)(OptionList&, Options&),
                                        void (*run)(const Options&, OutputFormat)) {
    const auto options = std::make_shared<Options>();
    Subcommand command{std::move(name), std::move(help), {}, [=](OutputFormat format) { run(*options, format); }};
    declare(command.options, *options);
    return command;
}

} // namespace posepress::cli
