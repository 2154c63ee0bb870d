#pragma once

#include "codec/io/output_set.h"
#include "codec/sprites/texture/texture.h"

/// The folder that sprites are exported to.
namespace posepress::sprites {

inline constexpr const char* packFileName = "sprites.ppk";
inline constexpr const char* jsonFileName = "sprites.json";
/// Lists the others as sha256sum does, so that any reader can tell a whole set from a mix of two.
inline constexpr const char* checksumFileName = "sprites.sha256";

/// Pages that an earlier export listed and this one does not need are obsolete.
[[nodiscard]] OutputSet folderOf(const std::filesystem::path& folder, std::span<const std::uint8_t> pack,
                                 std::string_view json, std::span<const Bytes> pages, TextureFormat format);
/// The names of those that are not as their export wrote them. None in a folder without checksums.
[[nodiscard]] std::vector<std::string> findForeignFiles(const std::filesystem::path& folder);
/// Whether it is named like a page, and lies beside a pack.
[[nodiscard]] bool isExportedPage(const std::filesystem::path& file);

} // namespace posepress::sprites
