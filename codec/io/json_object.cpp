#include "codec/io/json_object.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace posepress {
namespace {

/// A pass of its own, because a parser with a callback takes quadratic time over a list of objects.
class RepeatedKeyCheck : public Json::json_sax_t {
public:
    bool start_object(std::size_t) override {
        openObjects_.emplace_back();
        return true;
    }
    bool key(std::string& key) override {
        if (!openObjects_.back().insert(key).second)
            throw Error("the key " + inQuotes(key) + " appears twice");
        return true;
    }
    bool end_object() override {
        openObjects_.pop_back();
        return true;
    }
    /// The parser proper reports it.
    bool parse_error(std::size_t, const std::string&, const Json::exception&) override { return false; }

    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const std::string&) override { return true; }
    bool string(std::string&) override { return true; }
    bool binary(binary_t&) override { return true; }
    bool start_array(std::size_t) override { return true; }
    bool end_array() override { return true; }

private:
    std::vector<std::set<std::string>> openObjects_;
};

} // namespace

Json parseJson(std::string_view contents) {
    std::string storage;
    const std::string_view text = decodeText(contents, storage);
    checkJsonDepth(text);
    try {
        RepeatedKeyCheck check;
        Json::sax_parse(text, &check, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
        return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& exception) {
        // The message starts with an identifier in brackets, which is of no use to the reader.
        const std::string_view message = exception.what();
        throw Error("not valid JSON: " + toUtf8(message.substr(message.find(']') + 2)));
    }
}

JsonObject::JsonObject(const Json& value, std::string path) : value_(&value), path_(std::move(path)) {
    if (!value.is_object())
        throw Error((path_.empty() ? "the top level" : inQuotes(path_)) + " must be a JSON object");
}

void JsonObject::allowOnly(std::span<const std::string> keys) const {
    for (const auto& member : value_->items())
        if (std::ranges::find(keys, member.key()) == keys.end())
            throw Error("unknown key " + inQuotes(pathOf(member.key())) + "; the keys here are " + listed(keys));
}

const Json* JsonObject::find(const std::string& key) const {
    const auto member = value_->find(key);
    return member == value_->end() || member->is_null() ? nullptr : &*member;
}

const Json* JsonObject::findTyped(const std::string& key, TypeTest hasType, std::string_view expected) const {
    const Json* member = find(key);
    if (member && !hasType(*member))
        refuse(key, expected);
    return member;
}

std::optional<std::string> JsonObject::string(const std::string& key) const {
    const Json* member = findTyped(
        key, [](const Json& json) { return json.is_string(); }, "a string");
    return member ? std::optional(member->get<std::string>()) : std::nullopt;
}

std::optional<double> JsonObject::number(const std::string& key) const {
    const Json* member = findTyped(
        key, [](const Json& json) { return json.is_number(); }, "a number");
    return member ? std::optional(member->get<double>()) : std::nullopt;
}

std::optional<int> JsonObject::integer(const std::string& key) const {
    const auto isWhole = [](const Json& json) {
        return json.is_number() && std::trunc(json.get<double>()) == json.get<double>() &&
               std::abs(json.get<double>()) <= std::numeric_limits<int>::max();
    };
    const Json* member = findTyped(key, isWhole, "a whole number");
    return member ? std::optional(member->get<int>()) : std::nullopt;
}

std::optional<bool> JsonObject::boolean(const std::string& key) const {
    const Json* member = findTyped(
        key, [](const Json& json) { return json.is_boolean(); }, "true or false");
    return member ? std::optional(member->get<bool>()) : std::nullopt;
}

std::optional<JsonObject> JsonObject::object(const std::string& key) const {
    const Json* member = find(key);
    return member ? std::optional(JsonObject(*member, pathOf(key))) : std::nullopt;
}

std::vector<std::string> JsonObject::strings(const std::string& key) const {
    const auto holdsStrings = [](const Json& json) {
        return json.is_array() && std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_string));
    };
    const Json* member = findTyped(key, holdsStrings, "a list of strings");
    return member ? member->get<std::vector<std::string>>() : std::vector<std::string>();
}

std::vector<JsonObject> JsonObject::objects(const std::string& key) const {
    std::vector<JsonObject> elements;
    if (const Json* member = findTyped(
            key, [](const Json& json) { return json.is_array(); }, "a list"))
        for (const Json& element : *member)
            elements.emplace_back(element, pathOf(key) + "[" + std::to_string(elements.size()) + "]");
    return elements;
}

std::map<std::string, JsonObject> JsonObject::namedObjects(const std::string& key) const {
    std::map<std::string, JsonObject> members;
    if (const std::optional<JsonObject> all = object(key))
        for (const auto& [name, value] : all->value_->items())
            members.try_emplace(name, value, all->pathOf(name));
    return members;
}

void JsonObject::refuse(const std::string& key, std::string_view expected) const {
    constexpr std::size_t maxShownLength = 60;
    const Json* member = find(key);
    std::string found = member ? member->dump() : "missing";
    if (member && found.size() > maxShownLength)
        found = std::string("a long ") + member->type_name();
    throw Error(inQuotes(pathOf(key)) + " must be " + std::string(expected) + ", but is " + found);
}

std::string JsonObject::pathOf(const std::string& key) const {
    return path_.empty() ? key : path_ + "." + key;
}

} // namespace posepress
