#include "app/document/database/database_document.h"

#include "codec/database/measure.h"
#include "codec/io/database/database_file.h"
#include "codec/io/files.h"

#include <algorithm>

namespace posepress {
namespace {

using namespace database;

std::vector<WindowFigures> measureWindows(const MotionSource& source, const LoadedDatabase& loaded, const Work& work) {
    std::vector<std::vector<WindowFigures>> byMotion(source.motionCount());
    source.forEach(work, [&](std::size_t index, const Clip& clip) {
        const runtime::Motion& motion = loaded.motions()[index];
        const std::vector<Transform> decoded = MotionPlayer(loaded.database(), motion).sampleAllFrames();
        const ErrorMap map = measureMotion(source.rigOf(index), clip, decoded, {}).map;
        for (std::uint32_t each = 0; each < motion.windowCount(); ++each) {
            const runtime::MotionWindow window = motion.window(each);
            const std::size_t frameCount = window.frames.last - window.frames.first + 1;
            const auto errorsMm =
                std::span(map.errorsMm).subspan(window.frames.first * map.rowCount, frameCount * map.rowCount);
            byMotion[index].push_back({index, window, std::ranges::max(errorsMm)});
        }
    });
    std::vector<WindowFigures> windows;
    for (const std::vector<WindowFigures>& motion : byMotion)
        windows.insert(windows.end(), motion.begin(), motion.end());
    return windows;
}

} // namespace

DatabaseProject DatabaseKind::projectOf(std::span<const std::filesystem::path> files, const Work& /*work*/) {
    DatabaseProject project;
    for (const std::filesystem::path& file : files)
        project.sources.push_back({file});
    return project;
}

DatabaseProject DatabaseKind::readSettings(const std::filesystem::path& file) {
    DatabaseProject project = readDatabaseFile(file);
    if (project.sources.empty())
        throw Error(file.string() + ": the settings list no source files");
    return project;
}

std::string DatabaseKind::settingsText(const Project& project, const std::filesystem::path& file) {
    return databaseFileText(project, file);
}

std::vector<std::filesystem::path> DatabaseKind::sourcePaths(const Project& project) {
    std::vector<std::filesystem::path> paths;
    paths.reserve(project.sources.size());
    for (const auto& source : project.sources)
        paths.push_back(source.path);
    return paths;
}

DatabaseResult DatabaseKind::compress(const Project& project, const Source& source, const Work& work) {
    constexpr double compressingShare = 0.96;
    DatabaseResult result{compressDatabase(source, project.settings, stageOf(work, 0, compressingShare)), {}};
    result.windows = measureWindows(source, result.compressed.loaded, stageOf(work, compressingShare, 1));
    return result;
}

std::filesystem::path DatabaseKind::write(const Project& project, const Source& /*source*/, const Result& result,
                                          const std::filesystem::path& file, const Work& /*work*/) {
    if (!result.compressed.meetsTarget())
        throw Error(file.string() + " was not written: " + describeShortfall(project, result.compressed));
    std::filesystem::path settingsFile = settingsPathFor(file);
    exportDatabase(project, result.compressed, file, settingsFile);
    return settingsFile;
}

} // namespace posepress
