#pragma once

#include "codec/io/json.h"

#include <nlohmann/json.hpp>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace posepress {

/// Parses JSON as editors save it: with a byte-order mark, in UTF-16, or with comments. Throws Error, naming the line,
/// and for a key that an object has twice.
[[nodiscard]] Json parseJson(std::string_view contents);

/// Reads the members of an object strictly. Errors name a member by its path, such as "sources[2].unit".
/// A getter gives nothing for a member that is missing or null.
class JsonObject {
public:
    /// `path` is empty for the top level. The value must outlive this.
    JsonObject(const Json& value, std::string path);

    /// Throws Error for any other key, so that a typing mistake does not go unnoticed.
    void allowOnly(std::span<const std::string> keys) const;

    [[nodiscard]] const Json* find(const std::string& key) const;
    [[nodiscard]] std::optional<std::string> string(const std::string& key) const;
    [[nodiscard]] std::optional<double> number(const std::string& key) const;
    [[nodiscard]] std::optional<int> integer(const std::string& key) const;
    [[nodiscard]] std::optional<bool> boolean(const std::string& key) const;
    [[nodiscard]] std::optional<JsonObject> object(const std::string& key) const;
    [[nodiscard]] std::vector<std::string> strings(const std::string& key) const;
    [[nodiscard]] std::vector<JsonObject> objects(const std::string& key) const;
    /// The members of an object whose keys are the user's names.
    [[nodiscard]] std::map<std::string, JsonObject> namedObjects(const std::string& key) const;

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
