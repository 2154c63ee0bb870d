#include "codec/io/cutout/cutout_project.h"

#include "codec/core/error.h"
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

Settings readSettings(const JsonObject& root) {
    Settings settings;
    root.readChoice("precision", precisionNames, settings.precision);
    settings.tolerancePx =
        root.number("tolerance_px", cutout::minTolerancePx, cutout::maxTolerancePx).value_or(settings.tolerancePx);
    if (const std::optional<JsonObject> bits = root.object("bits")) {
        bits->allowOnly({"rotation", "translation", "scale"});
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
    json.allowOnly({"name", "bone", "kind", "x", "y", "angle_degrees"});
    const auto name = [&](const char* key) { return json.need(key, json.string(key)); };
    const auto number = [&](const char* key) {
        return json.number(key, -cutout::limits::magnitude, cutout::limits::magnitude).value_or(0);
    };
    cutout::MarkerKind kind = cutout::MarkerKind::Attachment;
    json.readChoice("kind", markerKindNames, kind);
    return {name("name"), name("bone"), kind, number("x"), number("y"), number("angle_degrees")};
}

} // namespace

CutoutProject readCutoutSettings(const std::filesystem::path& settingsFile) {
    CutoutProject project;
    readSettingsJson(settingsFile, AssetKind::Cutout, settingsVersion,
                     [&](const JsonObject& root, const SettingsFolder& folder) {
                         root.allowOnly({settingsVersionKey(AssetKind::Cutout), "source", "armature", "animations",
                                         "precision", "tolerance_px", "bits", "markers", "skins"});
                         project = {folder.readPath(root, "source"), root.string("armature"),
                                    root.strings("animations"), readSettings(root)};
                         project.skins = root.strings("skins");
                         for (const JsonObject& listed : root.objects("markers")) {
                             cutout::Marker marker = readMarker(listed);
                             if (std::ranges::count(project.markers, marker.name, &cutout::Marker::name) > 0)
                                 throw Error("two markers are named " + inQuotes(marker.name));
                             project.markers.push_back(std::move(marker));
                         }
                     });
    return project;
}

std::string cutoutSettingsText(const CutoutProject& project, const std::filesystem::path& settingsFile) {
    Json json{{settingsVersionKey(AssetKind::Cutout), settingsVersion},
              {"source", SettingsFolder(settingsFile).pathText(project.skeletonFile)}};
    if (project.armature)
        json["armature"] = *project.armature;
    if (!project.animations.empty())
        json["animations"] = project.animations;
    if (!project.skins.empty())
        json["skins"] = project.skins;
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
