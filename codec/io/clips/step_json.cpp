#include "codec/io/clips/step_json.h"

#include <nlohmann/json.hpp>

namespace posepress {
namespace {

struct FieldReader {
    const JsonObject& object;
    std::vector<std::string> keys{"step"};

    void operator()(const char* key, double& value, double least, double most) {
        value = object.need(key, object.number(keys.emplace_back(key), least, most));
    }
    void operator()(const char* key, std::string& text) {
        text = object.need(key, object.string(keys.emplace_back(key)));
    }
    void operator()(const char* key, std::optional<double>& value, double least, double most) {
        value = object.number(keys.emplace_back(key), least, most);
    }
    void operator()(const char* key, bool& value) { value = object.boolean(keys.emplace_back(key)).value_or(value); }
    void operator()(const char* key, std::vector<std::string>& texts) {
        texts = object.strings(keys.emplace_back(key));
    }
    void operator()(const char* key, std::vector<SidePair>& pairs) {
        for (const JsonObject& pair : object.objects(keys.emplace_back(key))) {
            pair.allowOnly({"left", "right"});
            pairs.push_back({pair.need("left", pair.string("left")), pair.need("right", pair.string("right"))});
        }
    }
    void operator()(const char* key, std::optional<ClipRef>& clip) {
        if (const std::optional<std::string> name = object.string(keys.emplace_back(key)))
            clip = ClipRef{*name};
    }
    void operator()(const char* key, ClipRef& clip) { (*this)(key, clip.name); }
    void operator()(const char* key, std::vector<ClipRef>& clips) {
        for (const std::string& name : object.strings(keys.emplace_back(key)))
            clips.push_back({name});
    }
};

struct FieldWriter {
    Json& json;

    void operator()(const char* key, const auto& value, auto... /*range*/) { json[key] = value; }
    template <typename Value>
    void operator()(const char* key, const std::optional<Value>& value, auto... /*range*/) {
        if (value)
            (*this)(key, *value);
    }
    void operator()(const char* key, const std::vector<SidePair>& pairs) {
        for (const auto& [left, right] : pairs)
            json[key].push_back(Json{{"left", left}, {"right", right}});
    }
    void operator()(const char* key, const ClipRef& clip) { json[key] = clip.name; }
    void operator()(const char* key, const std::vector<ClipRef>& clips) {
        for (const ClipRef& clip : clips)
            json[key].push_back(clip.name);
    }
};

} // namespace

Step readStep(const JsonObject& object) {
    std::vector<std::string_view> names;
    for (const StepKind& kind : stepKinds())
        names.push_back(kind.info.name);
    Step step = stepKinds()[object.need("step", object.choice("step", names))].blank;
    FieldReader reader{object};
    std::visit([&](auto& each) { each.visitFields(reader); }, step);
    object.allowOnly(reader.keys);
    return step;
}

Json stepJson(Step step) {
    Json json{{"step", infoOf(step).name}};
    FieldWriter writer{json};
    std::visit([&](auto& each) { each.visitFields(writer); }, step);
    return json;
}

} // namespace posepress
