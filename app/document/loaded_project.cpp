#include "app/document/loaded_project.h"

#include "codec/clip/error.h"
#include "codec/io/settings_file.h"

namespace posepress {
namespace {

LoadedProject openSettingsFile(const std::filesystem::path& file, const Work& work) {
    LoadedProject loaded = loadProject(readSettingsFile(file), work);
    try {
        static_cast<void>(loaded.library->select(loaded.project.clips));
    } catch (const Error& error) {
        throw Error(file.string() + ": " + error.what());
    }
    return loaded;
}

} // namespace

LoadedProject loadProject(Project project, const Work& work) {
    auto library = std::make_shared<const Library>(loadLibrary(project, work));
    work.throwIfCancelled();
    return {std::move(project), std::move(library)};
}

LoadedProject openFiles(std::span<const std::filesystem::path> files, const CompressionSettings& settings,
                        const Work& work) {
    Project project;
    project.settings = settings;
    for (const std::filesystem::path& file : files) {
        if (file.extension() != ".json")
            project.sources.push_back({file});
        else if (files.size() == 1)
            return openSettingsFile(file, work);
        else
            throw Error(file.string() + ": a settings file names its own sources, so open it by itself");
    }
    return loadProject(std::move(project), work);
}

} // namespace posepress
