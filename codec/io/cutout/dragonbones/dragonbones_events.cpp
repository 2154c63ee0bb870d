#include "codec/io/cutout/dragonbones/dragonbones_reader.h"

namespace posepress::dragonbones {
namespace {

using runtime::CutoutEventKind;

CutoutEventKind readKind(const JsonObject& json, CutoutEventKind fallback) {
    static constexpr std::array<std::string_view, 12> numbered{"play", "", "", "", "",      "",
                                                               "",     "", "", "", "frame", "sound"};
    if (json.find("gotoAndPlay"))
        return CutoutEventKind::Action;
    if (!json.find("type"))
        return fallback;
    const std::string word = readWord(json, "type", numbered);
    return word == "frame"   ? CutoutEventKind::Frame
           : word == "sound" ? CutoutEventKind::Sound
                             : CutoutEventKind::Action;
}

cutout::Event readEvent(const JsonObject& json, cutout::Event event, Reading& reading) {
    event.kind = readKind(json, event.kind);
    event.name = json.string(json.find("gotoAndPlay") ? "gotoAndPlay" : "name").value_or("");
    if (const auto bone = reading.bones.find(json.string("bone").value_or("")); bone != reading.bones.end())
        event.bone = bone->second;
    if (const auto slot = reading.imageSlots.find(json.string("slot").value_or("")); slot != reading.imageSlots.end())
        event.slot = slot->second;
    const std::vector<int> integers = json.integers("ints");
    const std::vector<double> numbers = json.numbers("floats");
    const std::vector<std::string> texts = json.strings("strings");
    event.integer = integers.empty() ? 0 : integers.front();
    event.number = numbers.empty() ? 0 : narrow(std::clamp(numbers.front(), -1e38, 1e38));
    event.text = texts.empty() ? "" : texts.front();
    if (std::max({integers.size(), numbers.size(), texts.size()}) > 1)
        reading.omissions.add("an event keeps only the first of its ints, floats and strings", event.name);
    return event;
}

} // namespace

void readEvents(const JsonObject& key, const cutout::Event& place, Reading& reading,
                std::vector<cutout::Event>& events) {
    constexpr std::array members{std::pair("event", CutoutEventKind::Frame), std::pair("sound", CutoutEventKind::Sound),
                                 std::pair("action", CutoutEventKind::Action),
                                 std::pair("events", CutoutEventKind::Frame),
                                 std::pair("actions", CutoutEventKind::Action)};
    for (const auto& [member, kind] : members) {
        cutout::Event event = place;
        event.kind = kind;
        if (const Json* value = key.find(member); value && value->is_string()) {
            event.name = value->get<std::string>();
            if (!event.name.empty())
                events.push_back(event);
            continue;
        }
        for (const JsonObject& json : key.objects(member))
            events.push_back(readEvent(json, event, reading));
    }
}

} // namespace posepress::dragonbones
