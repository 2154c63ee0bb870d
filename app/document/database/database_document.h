#pragma once

#include "app/document/common/asset_document.h"
#include "codec/io/database/database_project.h"

namespace posepress {

/// A window of a motion, and how well it decodes.
struct WindowFigures {
    std::size_t motion = 0;
    runtime::MotionWindow window;
    float worstMm = 0;
};

struct DatabaseResult {
    database::CompressedDatabase compressed;
    /// In order of motion, and then of time.
    std::vector<WindowFigures> windows;
};

/// A motion database, as an AssetDocument handles it.
struct DatabaseKind {
    using Project = DatabaseProject;
    using Source = database::MotionSource;
    using Result = DatabaseResult;

    static Project projectOf(std::span<const std::filesystem::path> files, const Work& work);
    static Project readSettings(const std::filesystem::path& file);
    static std::string settingsText(const Project& project, const std::filesystem::path& file);
    static std::vector<std::filesystem::path> sourcePaths(const Project& project);
    static std::vector<std::filesystem::path> filesRead(const Project& project) { return filesReadFor(project); }
    static bool loadsSame(const Project& a, const Project& b) {
        return a.sources == b.sources && a.meshSource == b.meshSource;
    }
    static Source load(const Project& project, const Work& work) { return loadMotions(project, work); }
    static Result compress(const Project& project, const Source& source, const Work& work);
    /// Refuses a result that misses its target, as the command line would when it came to rebuild it.
    static std::filesystem::path write(const Project& project, const Source& source, const Result& result,
                                       const std::filesystem::path& file, const Work& work);
};

using DatabaseDocument = AssetDocument<DatabaseKind>;

} // namespace posepress
