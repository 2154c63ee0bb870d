#include "codec/io/cutout/cutout_project.h"

#include "codec/io/files.h"
#include "codec/io/settings_format.h"
#include "codec/io/text.h"
#include "codec/skeletal/settings.h"

#include <algorithm>

namespace posepress {
namespace {

using cutout::Settings;

constexpr int settingsVersion = 1;

/// In the order of their enums.
constexpr std::array<std::string_view, 3> precisionNames{"exact", "bits", "tolerance"};
constexpr std::array<std::string_view, 2> markerKindNames{"attachment", "tracking"};

constexpr std::array<std::pair<const char*, int Settings::*>, 3> bitsKeys{{{"rotation", &Settings::rotationBits},
                                                                           {"translation", &Settings::translationBits},
                                                                           {"scale", &Settings::scaleBits}}};

void allowOnly(const JsonObject& object, const std::vector<std::string>& keys) {
    object.allowOnly(keys);
}

template <typename Enum>
Enum readChoice(const JsonObject& object, const std::string& key, std::span<const std::string_view> names,
                Enum fallback) {
    const std::optional<std::string> name = object.string(key);
    if (!name)
        return fallback;
    const auto found = std::ranges::find(names, *name);
    if (found == names.end())
        object.refuse(key, listed(std::vector<std::string>(names.begin(), names.end()), "or"));
    return static_cast<Enum>(found - names.begin());
}

double readWithin(const JsonObject& object, const std::string& key, double min, double max, double fallback) {
    const double value = object.number(key).value_or(fallback);
    if (!(value >= min && value <= max))
        object.refuse(key, "from " + shortNumber(min, 7) + " to " + shortNumber(max, 7));
    return value;
}

Settings readSettings(const JsonObject& root) {
    Settings settings;
    settings.precision = readChoice(root, "precision", precisionNames, settings.precision);
    settings.tolerancePx =
        readWithin(root, "tolerance_px", cutout::minTolerancePx, cutout::maxTolerancePx, settings.tolerancePx);
    if (const std::optional<JsonObject> bits = root.object("bits")) {
        allowOnly(*bits, {"rotation", "translation", "scale"});
        for (const auto& [key, member] : bitsKeys) {
            settings.*member = bits->integer(key).value_or(settings.*member);
            if (!isValidBitCount(settings.*member))
                bits->refuse(key, std::to_string(minBits) + " to " + std::to_string(maxPackedBits) + ", or " +
                                      std::to_string(floatBits));
        }
    }
    return settings;
}

cutout::Marker readMarker(const JsonObject& json) {
    allowOnly(json, {"name", "bone", "kind", "x", "y", "angle_degrees"});
    const auto name = [&](const char* key) {
        if (!json.find(key))
            json.refuse(key, "a name");
        return json.string(key).value_or("");
    };
    const auto number = [&](const char* key) {
        return readWithin(json, key, -cutout::limits::magnitude, cutout::limits::magnitude, 0);
    };
    return {name("name"), name("bone"), readChoice(json, "kind", markerKindNames, cutout::MarkerKind::Attachment),
            number("x"),  number("y"),  number("angle_degrees")};
}

} // namespace

CutoutProject readCutoutSettings(const std::filesystem::path& settingsFile) {
    return namingFile(settingsFile, [&] {
        const Json json = parseJson(asText(readFile(settingsFile)));
        const JsonObject root(json, "");
        checkSettingsVersion(root, AssetKind::Cutout, settingsVersion);
        allowOnly(root, {settingsVersionKey(AssetKind::Cutout), "source", "armature", "animations", "precision",
                         "tolerance_px", "bits", "markers"});
        CutoutProject project{SettingsFolder(settingsFile).readPath(root, "source"), root.string("armature"),
                              root.strings("animations"), readSettings(root)};
        for (const JsonObject& listed : root.objects("markers")) {
            cutout::Marker marker = readMarker(listed);
            if (std::ranges::count(project.markers, marker.name, &cutout::Marker::name) > 0)
                throw Error("two markers are named " + inQuotes(marker.name));
            project.markers.push_back(std::move(marker));
        }
        return project;
    });
}

std::string cutoutSettingsText(const CutoutProject& project, const std::filesystem::path& settingsFile) {
    Json json{{settingsVersionKey(AssetKind::Cutout), settingsVersion},
              {"source", SettingsFolder(settingsFile).pathText(project.skeletonFile)}};
    if (project.armature)
        json["armature"] = *project.armature;
    if (!project.animations.empty())
        json["animations"] = project.animations;
    json["precision"] = precisionNames.at(static_cast<std::size_t>(project.settings.precision));
    json["tolerance_px"] = project.settings.tolerancePx;
    for (const auto& [key, member] : bitsKeys)
        json["bits"][key] = project.settings.*member;
    for (const cutout::Marker& marker : project.markers)
        json["markers"].push_back({{"name", marker.name},
                                   {"bone", marker.bone},
                                   {"kind", markerKindNames.at(static_cast<std::size_t>(marker.kind))},
                                   {"x", marker.x},
                                   {"y", marker.y},
                                   {"angle_degrees", marker.angleDegrees}});
    return json.dump(2) + "\n";
}

} // namespace posepress
