#include "codec/io/json_object.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace posepress {

Json parseJson(std::string_view contents) {
    std::string storage;
    const std::string_view text = decodeText(contents, storage);
    checkJsonDepth(text);

    std::vector<std::set<std::string>> openObjects;
    const auto refuseRepeatedKeys = [&](int, Json::parse_event_t event, const Json& parsed) {
        if (event == Json::parse_event_t::object_start)
            openObjects.emplace_back();
        else if (event == Json::parse_event_t::object_end)
            openObjects.pop_back();
        else if (event == Json::parse_event_t::key && !openObjects.back().insert(parsed.get<std::string>()).second)
            throw Error("the key " + inQuotes(parsed.get<std::string>()) + " appears twice");
        return true;
    };
    try {
        return Json::parse(text, refuseRepeatedKeys, /*allow_exceptions=*/true, /*ignore_comments=*/true);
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
