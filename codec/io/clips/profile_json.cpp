#include "codec/io/clips/profile_json.h"

#include "codec/clip/input_limits.h"
#include "codec/core/error.h"
#include "codec/io/text.h"
#include "codec/skeletal/settings.h"

#include <cmath>

namespace posepress {
namespace {

void readProfileOutputs(const JsonObject& object, const SettingsFolder& folder, Profile& profile) {
    object.allowOnly({profileOutputNames.begin(), profileOutputNames.end()});
    profile.outputs.clear();
    for (std::size_t index = 0; index < profileOutputNames.size(); ++index) {
        const std::string key(profileOutputNames.at(index));
        const auto output = static_cast<ProfileOutput>(index);
        const Json* value = object.find(key);
        if (value == nullptr)
            continue;
        if (value->is_string())
            profile.outputs[output] = folder.readPath(object, key);
        else if (!value->is_boolean())
            object.refuse(key, "true, false or a file's path");
        else if (value->get<bool>())
            profile.outputs[output] = std::nullopt;
    }
}

} // namespace

std::optional<std::size_t> readBudgetBytes(const JsonObject& object) {
    const std::optional<double> bytes = object.number("budget_bytes");
    if (!bytes)
        return std::nullopt;
    if (*bytes < 1 || *bytes > 1e15 || *bytes != std::floor(*bytes))
        object.refuse("budget_bytes", "a whole number above 0");
    return static_cast<std::size_t>(*bytes);
}

std::vector<Profile> readProfiles(const JsonObject& root, const SettingsFolder& folder) {
    std::vector<Profile> profiles;
    for (const JsonObject& object : root.objects("profiles")) {
        object.allowOnly({"name", "tolerance_mm", "budget_bytes", "fps", "drop_bones", "outputs"});
        Profile profile{.name = object.need("name", object.string("name")),
                        .toleranceMm = object.number("tolerance_mm", minToleranceMm, maxToleranceMm),
                        .budgetBytes = readBudgetBytes(object),
                        .fps = object.number("fps", limits::minFps, limits::maxFps),
                        .droppedBones = object.strings("drop_bones")};
        if (const std::optional<JsonObject> outputs = object.object("outputs"))
            readProfileOutputs(*outputs, folder, profile);
        namingFile("profile " + inQuotes(profile.name), [&] { validate(profile, profiles); });
        profiles.push_back(std::move(profile));
    }
    return profiles;
}

Json profileJson(const Profile& profile, const SettingsFolder& folder) {
    Json json{{"name", profile.name}};
    if (profile.toleranceMm)
        json["tolerance_mm"] = *profile.toleranceMm;
    if (profile.budgetBytes)
        json["budget_bytes"] = *profile.budgetBytes;
    if (profile.fps)
        json["fps"] = *profile.fps;
    if (!profile.droppedBones.empty())
        json["drop_bones"] = profile.droppedBones;
    for (const auto& [output, path] : profile.outputs)
        json["outputs"][std::string(nameOf(output))] = path ? Json(folder.pathText(*path)) : Json(true);
    return json;
}

} // namespace posepress
