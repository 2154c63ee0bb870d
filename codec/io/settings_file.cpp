#include "codec/io/settings_file.h"

#include "codec/clip/input_limits.h"
#include "codec/io/compression_json.h"
#include "codec/io/files.h"
#include "codec/io/settings_format.h"
#include "codec/io/text.h"
#include "codec/io/units.h"

#include <cmath>

namespace posepress {
namespace {

namespace fs = std::filesystem;
using Keys = std::vector<std::string>;

constexpr int settingsVersion = 1;

std::optional<std::size_t> readBudget(const JsonObject& root) {
    const std::optional<double> bytes = root.number("budget_bytes");
    if (!bytes)
        return std::nullopt;
    if (*bytes < 1 || *bytes > 1e15 || *bytes != std::floor(*bytes))
        root.refuse("budget_bytes", "a whole number above 0");
    return static_cast<std::size_t>(*bytes);
}

Project readProject(const JsonObject& root, const SettingsFolder& folder) {
    checkSettingsVersion(root, AssetKind::Clips, settingsVersion);
    root.allowOnly(
        Keys{"posepress_settings", "sources", "clips", "fps", "mesh", "budget_bytes", "compression", "clip_overrides"});

    Project project;
    for (const JsonObject& source : root.objects("sources"))
        project.sources.push_back(readSource(source, folder));
    project.clips = root.strings("clips");
    project.fps = root.number("fps");
    if (project.fps && (*project.fps < limits::minFps || *project.fps > limits::maxFps))
        root.refuse("fps", "from " + shortNumber(limits::minFps) + " to " + shortNumber(limits::maxFps));
    if (const std::optional<JsonObject> compression = root.object("compression"))
        project.settings = withOverride({}, readOverride(*compression, {}));
    for (const auto& [clip, override] : root.namedObjects("clip_overrides"))
        project.clipOverrides[clip] = readOverride(override, project.settings);
    if (const std::optional<JsonObject> mesh = root.object("mesh"))
        project.meshSource = readSource(*mesh, folder);
    project.budgetBytes = readBudget(root);
    return project;
}

} // namespace

Source readSource(const JsonObject& object, const SettingsFolder& folder) {
    object.allowOnly(Keys{"path", "unit"});
    Source source{folder.readPath(object, "path")};
    if (const Json* unit = object.find("unit")) {
        source.metresPerUnit = parseUnit(unit->is_string() ? unit->get<std::string>() : unit->dump());
        if (!source.metresPerUnit)
            object.refuse("unit", unitChoices);
    }
    return source;
}

Json sourceJson(const Source& source, const SettingsFolder& folder) {
    Json json{{"path", folder.pathText(source.path)}};
    if (source.metresPerUnit) {
        const std::string_view name = unitName(*source.metresPerUnit);
        json["unit"] = name.empty() ? Json(*source.metresPerUnit) : Json(name);
    }
    return json;
}

Project readSettingsFile(const fs::path& file) {
    return namingFile(file, [&] {
        const Json document = parseJson(asText(readFile(file)));
        return readProject(JsonObject(document, ""), SettingsFolder(file));
    });
}

std::string settingsFileText(const Project& project, const fs::path& file) {
    const SettingsFolder folder(file);
    Json document{{"posepress_settings", settingsVersion}, {"sources", Json::array()}};
    for (const Source& source : project.sources)
        document["sources"].push_back(sourceJson(source, folder));
    if (!project.clips.empty())
        document["clips"] = project.clips;
    if (project.fps)
        document["fps"] = *project.fps;
    if (project.meshSource)
        document["mesh"] = sourceJson(*project.meshSource, folder);
    if (project.budgetBytes)
        document["budget_bytes"] = *project.budgetBytes;
    document["compression"] = toJson(project.settings);
    for (const auto& [clip, override] : project.clipOverrides)
        document["clip_overrides"][clip] = toJson(override);
    return document.dump(2) + "\n";
}

} // namespace posepress
