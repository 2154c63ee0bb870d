#pragma once

#include "codec/database/encode.h"
#include "codec/io/database/database_project.h"
#include "codec/pipeline/common/pipeline.h"

namespace posepress {

struct DatabasePipeline {
    using Project = DatabaseProject;
    using Source = database::MotionSource;
    using Result = database::CompressedDatabase;

    static constexpr auto readSettings = readDatabaseSettings;
    static constexpr auto settingsText = databaseSettingsText;
    static Project projectOf(std::span<const Path> inputs);
    static Paths sourcePaths(const Project& project) { return pathsOfSources(project.sources); }
    static bool loadsSame(const Project& a, const Project& b) {
        return a.sources == b.sources && a.meshSource == b.meshSource;
    }

    /// Reads every file once, to check it, and keeps no frames. It names every file whose skeleton is not that of most.
    static Source load(const Project& project, InputLog& log, const Work& work);
    static Result encode(const Project& project, const Source& source, const Encoding& encoding);
    static std::size_t memoryBytes(const Result& result);
    static OutputSet files(const Project& project, const Source& source, const Result& result, const Path& packFile);
};

/// Those of the files, and one for all whose unit was guessed.
[[nodiscard]] std::vector<std::string> warningsOf(const database::MotionSource& source);
/// Why the database's error is above the wanted one, and what would help.
[[nodiscard]] std::string describeShortfall(const DatabaseProject& project, const database::CompressedDatabase& result);

} // namespace posepress
