#include "codec/io/clips/clip_project.h"

#include "codec/io/clips/compression_json.h"
#include "codec/io/clips/profile_json.h"
#include "codec/io/clips/step_json.h"
#include "codec/io/sources.h"

namespace posepress {
namespace {

namespace fs = std::filesystem;

constexpr int settingsVersion = 2;

GlbSettings readGlbSettings(const JsonObject& root) {
    const std::optional<JsonObject> glb = root.object("glb");
    if (!glb)
        return {};
    glb->allowOnly({"meshopt", "animation"});
    return {glb->boolean("meshopt").value_or(false), glb->boolean("animation").value_or(true)};
}

/// The steps that are no edits have keys of their own.
void readRecipe(const JsonObject& root, ClipProject& project) {
    if (const std::optional<double> fps = root.number("fps", limits::minFps, limits::maxFps))
        setStep(project.recipe, SetRate{*fps});
    ChooseClips choice;
    for (const std::string& name : root.strings("clips"))
        choice.clips.push_back({name});
    if (!choice.clips.empty())
        setStep(project.recipe, choice);
    for (const JsonObject& object : root.objects("recipe")) {
        const Step step = readStep(object);
        // Edits that were saved apart stay apart.
        (infoOf(step).stage == Stage::Editing ? setStep : addStep)(project.recipe, step);
    }
}

CompressionSettings readCompression(const JsonObject& root) {
    const std::optional<JsonObject> compression = root.object("compression");
    if (root.integer("posepress_settings") != 1)
        return compression ? readSharedSettings(*compression) : CompressionSettings();
    // Version 1 knew no other measure.
    const CompressionSettings byShell{.measure = Measure::Shell};
    return compression ? withOverride(byShell, readOverride(*compression, byShell)) : byShell;
}

void writeRecipe(const Recipe& recipe, Json& document) {
    for (const Step& step : recipe) {
        if (infoOf(step).stage == Stage::Editing)
            document["recipe"].push_back(stepJson(step));
    }
    if (const auto* choice = findStep<ChooseClips>(recipe); choice && !choice->clips.empty())
        document["clips"] = stepJson(*choice)["clips"];
    if (const auto* rate = findStep<SetRate>(recipe))
        document["fps"] = rate->fps;
}

/// Gives each clip a name that no other has in the project, and tells the files of those names.
std::map<std::string, std::string> nameClipsApart(ClipProject& project) {
    std::map<std::string, std::string> files;
    visitClipRefs(project, [&](ClipRef& clip) {
        if (clip.file.empty() || files.try_emplace(clip.name, clip.file).first->second == clip.file)
            return;
        clip.name = fs::path(clip.file).stem().string() + "/" + clip.name;
        files[clip.name] = clip.file;
    });
    return files;
}

template <typename Kind, typename Value>
void setReadingSteps(ClipProject& project, const std::map<Value, std::vector<std::size_t>>& sourcesByValue) {
    removeSteps<Kind>(project.recipe);
    for (const auto& [value, places] : sourcesByValue) {
        const bool isForAll = places.size() == project.sources.size();
        project.recipe.insert(project.recipe.begin(), isForAll ? Kind{value} : Kind{value, places});
    }
}

} // namespace

std::vector<Source> sourcesOf(const ClipProject& project) {
    std::vector<Source> sources(project.sources.size());
    std::ranges::transform(project.sources, sources.begin(), [](const fs::path& path) { return Source{path}; });
    applyRecipe(project.recipe, sources);
    return sources;
}

void setSources(ClipProject& project, std::span<const Source> sources) {
    std::map<double, std::vector<std::size_t>> sourcesByUnit;
    std::map<UpAxis, std::vector<std::size_t>> sourcesByUp;
    project.sources.clear();
    for (const Source& source : sources) {
        if (source.metresPerUnit)
            sourcesByUnit[*source.metresPerUnit].push_back(project.sources.size());
        if (source.up)
            sourcesByUp[*source.up].push_back(project.sources.size());
        project.sources.push_back(source.path);
    }
    setReadingSteps<SetUp>(project, sourcesByUp);
    setReadingSteps<SetUnit>(project, sourcesByUnit);
}

void visitClipRefs(ClipProject& project, const std::function<void(ClipRef&)>& visit) {
    visitClipRefs(project.recipe, visit);
    ClipOverrides visited;
    while (!project.clipOverrides.empty()) {
        auto entry = project.clipOverrides.extract(project.clipOverrides.begin());
        visit(entry.key());
        visited.insert(std::move(entry));
    }
    project.clipOverrides = std::move(visited);
}

ClipProject readClipSettings(const fs::path& file) {
    ClipProject project;
    readSettingsJson(
        file, AssetKind::Clips, settingsVersion, [&](const JsonObject& root, const SettingsFolder& folder) {
            root.allowOnly({"posepress_settings", "sources", "recipe", "clips", "fps", "mesh", "budget_bytes",
                            "compression", "clip_overrides", "clip_sources", "glb", "profiles"});
            std::vector<Source> sources;
            for (const JsonObject& source : root.objects("sources"))
                sources.push_back(readSource(source, folder));
            setSources(project, sources);
            readRecipe(root, project);
            project.settings = readCompression(root);
            for (const auto& [clip, override] : root.namedObjects("clip_overrides"))
                project.clipOverrides[{clip}] = readOverride(override, project.settings);
            if (const std::optional<JsonObject> mesh = root.object("mesh"))
                project.meshSource = readSource(*mesh, folder);
            project.budgetBytes = readBudgetBytes(root);
            project.glb = readGlbSettings(root);
            project.profiles = readProfiles(root, folder);
            visitClipRefs(project, [&, files = root.object("clip_sources")](ClipRef& clip) {
                if (files && files->find(clip.name))
                    clip.file = canonicalPath(folder.readPath(*files, clip.name));
            });
        });
    return project;
}

std::string clipSettingsText(const ClipProject& given, const fs::path& file) {
    ClipProject project = given;
    const std::map<std::string, std::string> filesOfClips = nameClipsApart(project);
    const SettingsFolder folder(file);
    Json document{{"posepress_settings", settingsVersion}, {"sources", Json::array()}};
    for (const Source& source : sourcesOf(project))
        document["sources"].push_back(sourceJson(source, folder));
    writeRecipe(project.recipe, document);
    if (project.meshSource)
        document["mesh"] = sourceJson(*project.meshSource, folder);
    if (project.budgetBytes)
        document["budget_bytes"] = *project.budgetBytes;
    document["compression"] = toJson(project.settings);
    if (project.glb != GlbSettings())
        document["glb"] = {{"meshopt", project.glb.usesMeshopt}, {"animation", project.glb.hasAnimation}};
    for (const auto& [clip, override] : project.clipOverrides)
        document["clip_overrides"][clip.name] = toJson(override);
    for (const auto& [clip, source] : filesOfClips)
        document["clip_sources"][clip] = folder.pathText(source);
    for (const Profile& profile : project.profiles)
        document["profiles"].push_back(profileJson(profile, folder));
    return document.dump(2) + "\n";
}

} // namespace posepress
