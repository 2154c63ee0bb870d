#include "codec/io/project.h"

#include "codec/core/error.h"
#include "codec/io/files.h"
#include "codec/io/import.h"
#include "codec/io/text.h"

#include <algorithm>
#include <set>

namespace posepress {
namespace {

/// A bone without parent, children or morph targets: a camera, its target, or a prop.
bool standsAlone(const Rig& rig, std::size_t bone) {
    return rig.bones[bone].parent == noParent &&
           std::ranges::count(rig.bones, static_cast<int>(bone), &Bone::parent) == 0 &&
           std::ranges::count(rig.morphs, bone, &MorphTarget::bone) == 0;
}

/// Files of one character differ in which of the things around it are animated, and so are bones. Each file gets
/// those that it lacks, at rest, so that they can still share a pack.
void shareLoneBones(std::span<Asset> assets) {
    std::vector<Bone> lone;
    for (const Asset& asset : assets) {
        const std::size_t before = lone.size();
        for (std::size_t bone = 0; bone < asset.rig.bones.size(); ++bone)
            if (standsAlone(asset.rig, bone))
                lone.push_back(asset.rig.bones[bone]);
        // Nothing then shows that the files belong together.
        if (lone.size() - before == asset.rig.bones.size())
            return;
    }
    for (Asset& asset : assets)
        for (const Bone& bone : lone)
            if (std::ranges::count(asset.rig.bones, bone.name, &Bone::name) == 0)
                asset.rig.bones.push_back(bone);
}

std::vector<std::filesystem::path> sourcesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code problem;
    for (std::filesystem::recursive_directory_iterator entry(folder, problem), end; !problem && entry != end;
         entry.increment(problem)) {
        std::error_code ignored;
        // Hidden entries are version control's, or the "._" companions that macOS leaves beside files.
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (!entry->is_directory(ignored) &&
                 std::ranges::count(importExtensions(), lowerCaseExtension(entry->path())) > 0)
            files.push_back(entry->path());
    }
    if (problem)
        throw Error(folder.string() + ": cannot read the folder: " + problem.message());
    if (files.empty()) {
        const std::vector<std::string> extensions(importExtensions().begin(), importExtensions().end());
        throw Error(folder.string() + ": the folder has no " + listed(extensions, "or") + " file");
    }
    std::sort(files.begin(), files.end());
    return files;
}

} // namespace

std::vector<Asset> importSources(std::span<const Source> sources, const Work& work, void (*trim)(Asset&)) {
    if (sources.empty())
        throw Error("there are no source files");
    std::vector<Asset> assets(sources.size());
    parallelFor(sources.size(), work, [&](std::size_t i, const Work&) {
        assets[i] = importAsset(sources[i].path, sources[i].metresPerUnit);
        if (assets[i].clips.empty())
            throw Error(assets[i].file + ": the file has no animation");
        if (trim)
            trim(assets[i]);
    });
    shareLoneBones(assets);
    return assets;
}

Library libraryOf(std::vector<Asset> assets, const std::optional<Source>& meshSource) {
    Library library(std::move(assets));
    const auto hasMesh = [](const Asset& asset) { return !asset.mesh.vertices.empty(); };
    if (meshSource)
        library.borrowMesh(importAsset(meshSource->path, meshSource->metresPerUnit));
    else if (const auto donor = std::ranges::find_if(library.assets(), hasMesh); donor != library.assets().end())
        library.borrowMesh(*donor);
    return library;
}

Library loadLibrary(const Project& project, const Work& work) {
    return libraryOf(importSources(project.sources, work), project.meshSource);
}

std::vector<std::filesystem::path> filesReadFor(const Project& project) {
    std::vector<Source> sources = project.sources;
    if (project.meshSource)
        sources.push_back(*project.meshSource);
    std::vector<std::filesystem::path> files;
    for (const Source& source : sources)
        std::ranges::copy(filesReadFor(source.path), std::back_inserter(files));
    return files;
}

PackPlan recipeOf(const Project& project, const Library& library) {
    return {&library, library.select(project.clips), project.settings, project.clipOverrides, project.fps};
}

std::vector<std::string> strayOverrideWarnings(const Project& project, const Library& library) {
    std::set<std::string> clips;
    std::set<std::string> bones;
    for (const BoneOverride& bone : project.settings.bones)
        bones.insert(bone.bone);
    for (const auto& [clip, override] : project.clipOverrides) {
        clips.insert(clip);
        for (const BoneOverride& bone : override.bones)
            bones.insert(bone.bone);
    }
    for (std::size_t clip = 0; clip < library.clipCount(); ++clip)
        clips.erase(library.source(clip).name);
    for (const Bone& bone : library.assets().front().rig.bones)
        bones.erase(bone.name);

    std::vector<std::string> warnings;
    for (const auto& [noun, names] : {std::pair{"clip", clips}, std::pair{"bone", bones}}) {
        std::vector<std::string> quoted;
        std::ranges::transform(names, std::back_inserter(quoted), inQuotes);
        if (!quoted.empty())
            warnings.push_back("the settings for " + counted(quoted.size(), noun) +
                               " have no effect, since the sources have no " + listed(quoted, "or"));
    }
    return warnings;
}

std::vector<std::filesystem::path> expandFolders(std::span<const std::filesystem::path> paths) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& path : paths) {
        std::error_code ignored;
        if (std::filesystem::is_directory(path, ignored))
            std::ranges::copy(sourcesIn(path), std::back_inserter(files));
        else
            files.push_back(path);
    }
    return files;
}

} // namespace posepress
