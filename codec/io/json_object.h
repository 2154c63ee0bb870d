#pragma once

#include "codec/io/json.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace posepress {

/// What becomes of a key that an object has twice.
enum class RepeatedKeys : std::uint8_t {
    Refused,
    /// The last counts.
    Allowed,
    /// All are kept in the members of the top level, where keyAsWritten() gives their names. Others are refused.
    KeptInMembers,
};

/// Allows comments. Throws Error with the cause and its line.
[[nodiscard]] Json parseJson(std::string_view text, RepeatedKeys repeats = RepeatedKeys::Refused);
/// The same for a file as editors save it. The caller puts its name in front of an Error.
[[nodiscard]] Json readJsonFile(const std::filesystem::path& file, RepeatedKeys repeats = RepeatedKeys::Refused);
[[nodiscard]] std::string keyAsWritten(const std::string& key);

/// Reads the members of an object strictly. Errors name a member by its path, such as "sources[2].unit".
/// A getter gives nothing for a member that is missing or null.
class JsonObject {
public:
    /// `path` is empty for the top level. The value must outlive this.
    JsonObject(const Json& value, std::string path);

    /// Throws Error for any other key, so that a typing mistake does not go unnoticed.
    void allowOnly(const std::vector<std::string>& keys) const;

    [[nodiscard]] const Json* find(const std::string& key) const;
    [[nodiscard]] std::optional<std::string> string(const std::string& key) const;
    [[nodiscard]] std::optional<double> number(const std::string& key) const;
    [[nodiscard]] std::optional<int> integer(const std::string& key) const;
    [[nodiscard]] std::optional<double> number(const std::string& key, double least, double most) const;
    [[nodiscard]] std::optional<int> integer(const std::string& key, int least, int most) const;
    /// Leaves `value` alone for a missing member. The names are in the order of the enum.
    template <typename Enum>
    void readChoice(const std::string& key, std::span<const std::string_view> names, Enum& value) const {
        value = static_cast<Enum>(choice(key, names).value_or(static_cast<std::size_t>(value)));
    }
    [[nodiscard]] std::optional<std::size_t> choice(const std::string& key,
                                                    std::span<const std::string_view> names) const;
    [[nodiscard]] std::vector<double> numbers(const std::string& key) const;
    [[nodiscard]] std::vector<int> integers(const std::string& key) const;
    [[nodiscard]] std::optional<bool> boolean(const std::string& key) const;
    [[nodiscard]] std::optional<JsonObject> object(const std::string& key) const;
    [[nodiscard]] std::vector<std::string> strings(const std::string& key) const;
    [[nodiscard]] std::vector<JsonObject> objects(const std::string& key) const;
    /// The members of an object whose keys are the user's names.
    [[nodiscard]] std::map<std::string, JsonObject> namedObjects(const std::string& key) const;

    /// What a getter gave for a member that must be there.
    template <typename Value>
    [[nodiscard]] Value need(const std::string& key, std::optional<Value> value) const {
        if (!value)
            refuse(key, "given");
        return std::move(*value);
    }
    /// Throws Error: the member must be `expected`, and is something else or missing.
    [[noreturn]] void refuse(const std::string& key, std::string_view expected) const;

private:
    using TypeTest = bool (*)(const Json&);

    [[nodiscard]] const Json* findTyped(const std::string& key, TypeTest hasType, std::string_view expected) const;
    [[nodiscard]] std::string pathOf(const std::string& key) const;

    const Json* value_;
    std::string path_;
};

} // namespace posepress
