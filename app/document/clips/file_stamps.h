#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace posepress {

/// Tells whether a file has been written since. All zero for a file that is missing.
struct FileStamp {
    std::filesystem::path path;
    std::int64_t bytes = 0;
    std::int64_t writtenMs = 0;
    /// A copy that keeps its original's time still changes this.
    std::int64_t touchedMs = 0;

    bool operator==(const FileStamp&) const = default;
};

using FileStamps = std::vector<FileStamp>;

[[nodiscard]] FileStamp stampOf(const std::filesystem::path& file);
[[nodiscard]] FileStamps stampsOf(const std::vector<std::filesystem::path>& files);
[[nodiscard]] std::vector<std::filesystem::path> pathsOf(const FileStamps& stamps);
/// The stamps that the same files have now.
[[nodiscard]] FileStamps restamped(FileStamps stamps);

} // namespace posepress
