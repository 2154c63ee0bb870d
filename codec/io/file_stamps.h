#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <span>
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
[[nodiscard]] std::vector<std::filesystem::path> pathsOf(const FileStamps& stamps);
/// The stamps that the same files have now.
[[nodiscard]] FileStamps restamped(FileStamps stamps);

/// The files and folders that a load has read, or has failed on. Any number of threads may use it.
class InputLog {
public:
    /// Call it before reading, so that a file that is written meanwhile counts as changed.
    void note(const std::filesystem::path& path);
    void note(std::span<const std::filesystem::path> paths);
    /// In order of path.
    [[nodiscard]] FileStamps stamps() const;

private:
    mutable std::mutex mutex_;
    std::map<std::filesystem::path, FileStamp> stamps_;
};

} // namespace posepress
