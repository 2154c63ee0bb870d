#include "codec/io/settings_file.h"

#include "codec/clip/input_limits.h"
#include "codec/core/error.h"
#include "codec/io/compression_json.h"
#include "codec/io/files.h"
#include "codec/io/json_object.h"
#include "codec/io/text.h"
#include "codec/io/units.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

namespace fs = std::filesystem;
using Keys = std::vector<std::string>;

constexpr int settingsVersion = 1;

/// With links resolved, because ".." leads out of the real folder and not out of a link to it.
fs::path realFolderOf(const fs::path& file) {
    std::error_code problem;
    const fs::path folder = fs::absolute(file, problem).parent_path();
    const fs::path real = fs::weakly_canonical(folder, problem);
    return problem ? folder : real;
}

void checkVersion(const JsonObject& root) {
    const std::optional<int> version = root.integer("posepress_settings");
    if (!version)
        throw Error("not a Posepress settings file: it has no 'posepress_settings' version");
    if (*version > settingsVersion)
        throw Error("saved by a newer Posepress: its version is " + std::to_string(*version) +
                    ", and this one reads up to " + std::to_string(settingsVersion));
    if (*version < 1)
        root.refuse("posepress_settings", "1 or more");
}

Source readSource(const JsonObject& object, const fs::path& folder) {
    object.allowOnly(Keys{"path", "unit"});
    std::string path = object.string("path").value_or("");
    // As typed on Windows.
    std::ranges::replace(path, '\\', '/');
    if (path.empty() || path.find('\0') != std::string::npos)
        object.refuse("path", "a file's path");

    Source source{(folder / path).lexically_normal()};
    if (const Json* unit = object.find("unit")) {
        source.metresPerUnit = parseUnit(unit->is_string() ? unit->get<std::string>() : unit->dump());
        if (!source.metresPerUnit)
            object.refuse("unit", unitChoices);
    }
    return source;
}

std::optional<std::size_t> readBudget(const JsonObject& root) {
    const std::optional<double> bytes = root.number("budget_bytes");
    if (!bytes)
        return std::nullopt;
    if (*bytes < 1 || *bytes > 1e15 || *bytes != std::floor(*bytes))
        root.refuse("budget_bytes", "a whole number above 0");
    return static_cast<std::size_t>(*bytes);
}

Project readProject(const JsonObject& root, const fs::path& folder) {
    // First, because a newer file will have keys that are unknown here.
    checkVersion(root);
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

Json sourceJson(const Source& source, const fs::path& folder) {
    // A link to the file itself is kept, since clips can be named after it.
    const std::string path =
        (realFolderOf(source.path) / source.path.filename()).lexically_proximate(folder).generic_string();
    if (toUtf8(path) != path || path.find('\\') != std::string::npos)
        throw Error(source.path.string() +
                    ": a settings file cannot hold this path, which has a backslash or is not UTF-8");

    Json json{{"path", path}};
    if (source.metresPerUnit) {
        const std::string_view name = unitName(*source.metresPerUnit);
        json["unit"] = name.empty() ? Json(*source.metresPerUnit) : Json(name);
    }
    return json;
}

} // namespace

Project readSettingsFile(const fs::path& file) {
    try {
        const Json document = parseJson(asText(readFile(file)));
        return readProject(JsonObject(document, ""), realFolderOf(file));
    } catch (const Error& error) {
        throw Error(file.string() + ": " + error.what());
    }
}

std::string settingsFileText(const Project& project, const fs::path& file) {
    const fs::path folder = realFolderOf(file);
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
