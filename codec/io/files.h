#pragma once

#include "codec/core/error.h"

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace posepress {

using Bytes = std::vector<std::uint8_t>;

inline constexpr std::uintmax_t maxFileBytes = std::uintmax_t{2} << 30;

[[nodiscard]] inline std::string_view asText(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

[[nodiscard]] inline std::span<const std::uint8_t> asBytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// ".glb" for "Hero.GLB".
[[nodiscard]] std::string lowerCaseExtension(const std::filesystem::path& file);

/// Where the settings of a pack are saved: "hero.ppk" gives "hero.posepress.json".
[[nodiscard]] std::filesystem::path settingsPathFor(const std::filesystem::path& packFile);

/// The reverse. "hero.json" gives "hero.ppk" too.
[[nodiscard]] std::filesystem::path packPathFor(const std::filesystem::path& settingsFile);

/// Throws Error with the cause, also for an empty file, for the caller to put the file's name in front.
[[nodiscard]] Bytes readFile(const std::filesystem::path& file);

/// Sees through links and other spellings of a path. The files need not exist.
[[nodiscard]] bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// What is in and below a folder, in order of path.
struct FolderListing {
    /// Hidden entries are left out: they are version control's, or the "._" companions that macOS leaves beside files.
    explicit FolderListing(const std::filesystem::path& folder);
    /// Throws Error if a part could not be read, for those who must miss nothing.
    void requireWhole() const;

    std::vector<std::filesystem::path> files;
    /// With the folder itself.
    std::vector<std::filesystem::path> folders;

private:
    std::string problem_;
};

[[nodiscard]] bool isFolder(const std::filesystem::path& path);
[[nodiscard]] bool isFile(const std::filesystem::path& path);
/// The extensions are in lower case and have their dot.
[[nodiscard]] bool hasExtension(const std::filesystem::path& file, std::span<const std::string_view> extensions);

} // namespace posepress
