#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace posepress {

/// Where a pack goes, and with it perhaps the settings file that rebuilds it. Its functions throw Error.
struct ExportTarget {
    std::filesystem::path packFile;
    std::optional<std::filesystem::path> settingsFile;

    /// Refuses a file that is among the inputs, or is named twice. Finding the inputs may mean parsing files, so they
    /// are only asked for if an output exists already.
    void check(const std::function<std::vector<std::filesystem::path>()>& inputs) const;
    /// Each file is replaced atomically, and neither until both are written.
    void write(std::span<const std::uint8_t> packBytes,
               const std::function<std::string(const std::filesystem::path&)>& settingsText) const;
};

} // namespace posepress
