#include "codec/io/json_object.h"

#include "codec/core/error.h"
#include "codec/io/files.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace posepress {
namespace {

/// The library's own builder, with checks on the way. Its parser callback would take quadratic time on long lists.
class CheckingBuilder : public nlohmann::detail::json_sax_dom_parser<Json> {
public:
    CheckingBuilder(Json& root, std::size_t textBytes, RepeatedKeys repeats)
        : json_sax_dom_parser(root), textBytes_(textBytes), repeats_(repeats) {}

    bool start_object(std::size_t size) { return enter() && json_sax_dom_parser::start_object(size); }
    bool start_array(std::size_t size) { return enter() && json_sax_dom_parser::start_array(size); }
    bool end_object() { return leave() && json_sax_dom_parser::end_object(); }
    bool end_array() { return leave() && json_sax_dom_parser::end_array(); }
    bool key(std::string& key) {
        if (repeats_ == RepeatedKeys::KeptInMembers && keysOfOpen_.size() == 2 && keysOfOpen_.back().contains(key))
            key += '\0' + std::to_string(keysOfOpen_.back().size());
        if (repeats_ != RepeatedKeys::Allowed && !keysOfOpen_.back().insert(key).second)
            throw Error("the key " + inQuotes(key) + " appears twice");
        return json_sax_dom_parser::key(key);
    }
    [[noreturn]] bool parse_error(std::size_t position, const std::string& /*token*/,
                                  const Json::exception& error) const {
        // The message starts with an identifier in brackets, and may quote a whole embedded buffer.
        constexpr std::size_t maxLength = 240;
        const std::string message = error.what();
        throw Error("not valid JSON: " + (position > textBytes_ ? "the file is cut short"
                                                                : message.substr(message.find(']') + 2, maxLength)));
    }

private:
    /// Deeper nesting could overflow the stack of code that copies or prints a value.
    bool enter() {
        constexpr std::size_t maxDepth = 200;
        if (keysOfOpen_.size() == maxDepth)
            throw Error("the JSON is nested more than " + std::to_string(maxDepth) + " levels deep");
        keysOfOpen_.emplace_back();
        return true;
    }
    bool leave() {
        keysOfOpen_.pop_back();
        return true;
    }

    std::size_t textBytes_;
    RepeatedKeys repeats_;
    std::vector<std::set<std::string>> keysOfOpen_;
};

template <typename Element>
bool isListOf(const Json& json, Element isElement) {
    return json.is_array() && std::all_of(json.begin(), json.end(), isElement);
}

/// Such as 24.0 count.
bool isWhole(const Json& json) {
    return json.is_number() && std::trunc(json.get<double>()) == json.get<double>() &&
           std::abs(json.get<double>()) <= std::numeric_limits<int>::max();
}

} // namespace

Json parseJson(std::string_view text, RepeatedKeys repeats) {
    Json root;
    CheckingBuilder builder(root, text.size(), repeats);
    Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return root;
}

Json readJsonFile(const std::filesystem::path& file, RepeatedKeys repeats) {
    const Bytes bytes = readFile(file);
    std::string storage;
    return parseJson(decodeText(asText(bytes), storage), repeats);
}

std::string keyAsWritten(const std::string& key) {
    return key.substr(0, key.find('\0'));
}

JsonObject::JsonObject(const Json& value, std::string path) : value_(&value), path_(std::move(path)) {
    if (!value.is_object())
        throw Error((path_.empty() ? "the top level" : inQuotes(path_)) + " must be a JSON object");
}

void JsonObject::allowOnly(const std::vector<std::string>& keys) const {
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

    const Json* member = findTyped(key, isWhole, "a whole number");
    return member ? std::optional(member->get<int>()) : std::nullopt;
}

std::optional<double> JsonObject::number(const std::string& key, double least, double most) const {
    const std::optional<double> value = number(key);
    if (value && (*value < least || *value > most))
        refuse(key, "from " + shortNumber(least, 7) + " to " + shortNumber(most, 7));
    return value;
}

std::optional<int> JsonObject::integer(const std::string& key, int least, int most) const {
    const std::optional<int> value = integer(key);
    if (value && (*value < least || *value > most))
        refuse(key, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    return value;
}

std::optional<std::size_t> JsonObject::choice(const std::string& key, std::span<const std::string_view> names) const {
    const std::optional<std::string> name = string(key);
    const auto found = name ? std::ranges::find(names, *name) : names.end();
    if (name && found == names.end())
        refuse(key, listed(std::vector<std::string>(names.begin(), names.end()), "or"));
    return name ? std::optional<std::size_t>(found - names.begin()) : std::nullopt;
}

std::vector<double> JsonObject::numbers(const std::string& key) const {
    const auto holdsNumbers = [](const Json& json) { return isListOf(json, std::mem_fn(&Json::is_number)); };
    const Json* member = findTyped(key, holdsNumbers, "a list of numbers");
    return member ? member->get<std::vector<double>>() : std::vector<double>();
}

std::vector<int> JsonObject::integers(const std::string& key) const {
    const auto holdsIntegers = [](const Json& json) { return isListOf(json, isWhole); };
    const Json* member = findTyped(key, holdsIntegers, "a list of whole numbers");
    return member ? member->get<std::vector<int>>() : std::vector<int>();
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
    const auto holdsStrings = [](const Json& json) { return isListOf(json, std::mem_fn(&Json::is_string)); };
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
