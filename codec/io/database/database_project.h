#pragma once

#include "codec/database/encode.h"
#include "codec/io/project.h"

namespace posepress {

/// Everything that decides the bytes of a motion database. A settings file holds one.
struct DatabaseProject {
    /// A folder stands for the clips in and below it, whichever they are when it is read.
    std::vector<Source> sources;
    database::Settings settings;
    /// A file whose mesh is lent to the sources that have none. It tells which bones must be held steadier.
    std::optional<Source> meshSource = std::nullopt;

    bool operator==(const DatabaseProject&) const = default;
};

/// Reads every file once, to check it, and keeps no frames. Throws Error, naming the file and the cause, or every file
/// whose skeleton is not that of most.
[[nodiscard]] database::MotionSource loadMotions(const DatabaseProject& project, const Work& work = {},
                                                 std::size_t budgetBytes = database::MotionSource::defaultBudgetBytes);

/// The folders and every file that is read, as far as they can be found.
[[nodiscard]] std::vector<std::filesystem::path> filesReadFor(const DatabaseProject& project);

/// Those of the files, and one for all whose unit was guessed.
[[nodiscard]] std::vector<std::string> warningsOf(const database::MotionSource& source);

/// Why the database's error is above the wanted one, and what would help.
[[nodiscard]] std::string describeShortfall(const DatabaseProject& project, const database::CompressedDatabase& result);

/// Throws Error if exporting would overwrite a file that the project reads. Call it early to fail before long work.
void checkExportPaths(const DatabaseProject& project, const std::filesystem::path& packFile,
                      const std::optional<std::filesystem::path>& settingsFile);

/// Writes the pack and, if a path is given, the settings file that rebuilds it. Neither is replaced until both are
/// written.
void exportDatabase(const DatabaseProject& project, const database::CompressedDatabase& result,
                    const std::filesystem::path& packFile, const std::optional<std::filesystem::path>& settingsFile);

} // namespace posepress
