#include "codec/io/cutout/spine/spine_reader.h"
#include "codec/io/text.h"

#include <charconv>

namespace posepress::spine {

void forMembers(const JsonObject& object, const std::string& key,
                const std::function<void(const JsonObject&, const std::string&)>& visit) {
    if (const std::optional<JsonObject> holder = object.object(key))
        for (const auto& member : object.find(key)->items())
            visit(*holder, member.key());
}

std::size_t readReference(const JsonObject& object, const std::string& key,
                          const std::map<std::string, std::size_t>& known, std::string_view what) {
    const auto found = known.find(object.string(key).value_or(""));
    if (found == known.end())
        object.refuse(key, "the name of " + std::string(what));
    return found->second;
}

std::size_t readWord(const JsonObject& object, const std::string& key, std::span<const std::string_view> words) {
    const std::optional<std::string> word = object.string(key);
    const auto found = word ? std::ranges::find(words, lowerCase(*word)) : words.begin();
    if (found == words.end())
        object.refuse(key, listed(std::vector<std::string>(words.begin(), words.end()), "or"));
    return static_cast<std::size_t>(found - words.begin());
}

cutout::Inherit readInherit(const JsonObject& object, const std::string& key) {
    static constexpr std::array<std::string_view, 5> words{"normal", "onlytranslation", "norotationorreflection",
                                                           "noscale", "noscaleorreflection"};
    return static_cast<cutout::Inherit>(readWord(object, key, words));
}

std::array<std::uint8_t, 4> readColour(const JsonObject& object, const std::string& key) {
    const std::string text = object.string(key).value_or("ffffff");
    std::array<std::uint8_t, 4> levels{255, 255, 255, 255};
    bool isValid = text.size() == 6 || text.size() == 8;
    for (std::size_t i = 0; isValid && 2 * i < text.size(); ++i)
        isValid = std::from_chars(&text[2 * i], &text[2 * i] + 2, levels[i], 16).ptr == &text[2 * i] + 2;
    if (!isValid)
        object.refuse(key, "a colour of 6 or 8 hexadecimal digits");
    return levels;
}

void noteDarkTint(const std::array<std::uint8_t, 4>& light, const std::array<std::uint8_t, 4>& dark,
                  const std::string& slot, Reading& reading) {
    if (dark[0] > light[0] || dark[1] > light[1] || dark[2] > light[2])
        reading.omissions.add("a dark tint that is lighter than the light one is not supported, and is drawn flat",
                              slot);
}

cutout::Event readEventValues(const JsonObject& object, cutout::Event event) {
    event.integer = object.integer("int").value_or(event.integer);
    event.number = narrow(object.number("float", -1e38, 1e38).value_or(event.number));
    event.text = object.string("string").value_or(event.text);
    event.audio = object.string("audio").value_or(event.audio);
    event.volume = narrow(readNumber(object, "volume", event.volume));
    event.balance = narrow(readNumber(object, "balance", event.balance));
    return event;
}

} // namespace posepress::spine
