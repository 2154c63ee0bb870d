#include "app/document/clips/loaded_project.h"

#include "codec/core/error.h"
#include "codec/io/asset_kind.h"
#include "codec/io/files.h"
#include "codec/io/import.h"
#include "codec/io/settings_file.h"

#include <algorithm>

namespace posepress {
namespace {

LoadedProject openSettingsFile(const std::filesystem::path& file, const Work& work) {
    LoadedProject loaded = loadProject(readSettingsFile(file), work);
    loaded.file = file;
    return loaded;
}

bool isOnlyAMesh(const Source& source, const Work& work) {
    work.throwIfCancelled();
    const Asset asset = importAsset(source.path);
    return asset.clips.empty() && !asset.mesh.vertices.empty();
}

} // namespace

LoadedProject loadProject(Project project, const Work& work) {
    // Stamped first, so that a file that is written meanwhile counts as changed.
    FileStamps stamps = stampsOf(filesReadFor(project));
    auto library = std::make_shared<const Library>(loadLibrary(project, work));
    work.throwIfCancelled();
    return {std::move(project), std::move(library), std::move(stamps)};
}

OpenedFiles addFiles(Project project, std::span<const std::filesystem::path> paths, const Work& work) {
    std::vector<Source>& sources = project.sources;
    const auto knownCount = std::ssize(sources);
    for (const std::filesystem::path& file : expandFolders(paths)) {
        if (std::ranges::none_of(sources, [&](const Source& source) { return isSameFile(source.path, file); }))
            sources.push_back({file});
    }
    try {
        return loadProject(project, work);
    } catch (const Error&) {
        // Only reading a file shows that it has no clips, so looking for a mesh first would read every file twice.
        const auto mesh = std::find_if(sources.begin() + knownCount, sources.end(),
                                       [&](const Source& source) { return isOnlyAMesh(source, work); });
        if (mesh == sources.end())
            throw;
        project.meshSource = *mesh;
        sources.erase(mesh);
    }
    if (sources.empty())
        return LoneMesh{project.meshSource->path};
    return loadProject(std::move(project), work);
}

OpenedFiles openFiles(std::span<const std::filesystem::path> paths, const CompressionSettings& settings,
                      const Work& work) {
    if (kindOfInputs(paths).isSettingsFile)
        return openSettingsFile(paths.front(), work);
    Project project;
    project.settings = settings;
    return addFiles(std::move(project), paths, work);
}

} // namespace posepress
