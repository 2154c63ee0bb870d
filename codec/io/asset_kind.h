#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace posepress {

/// The four things that Posepress compresses. Each has its own settings file, pack content and workspace.
enum class AssetKind : std::uint8_t { Clips, Sprites, MotionDatabase, Cutout };

/// What some files or folders ask to have opened.
struct InputKind {
    AssetKind kind = AssetKind::Clips;
    /// The one path is a settings file, which names the sources itself.
    bool isSettingsFile = false;
};

/// Goes by names, and by the top-level keys of JSON files. Whatever is not recognized counts as clips, whose importer
/// lists the formats. Throws Error for JSON that cannot be read, and for a settings file among other paths.
[[nodiscard]] InputKind kindOfInputs(std::span<const std::filesystem::path> paths);

/// In lower case and with their dot.
[[nodiscard]] std::span<const std::string_view> imageExtensions();

/// These go by the name alone. An atlas is the JSON or XML that describes a sheet.
[[nodiscard]] bool isAtlasFile(const std::filesystem::path& path);
[[nodiscard]] bool isAsepriteFile(const std::filesystem::path& path);

} // namespace posepress
