#pragma once

#include "codec/io/cutout/dragonbones_file.h"
#include "codec/cutout/compress.h"

namespace posepress {

/// All that decides the pack of a 2D rig. A settings file holds one.
struct CutoutProject {
    std::filesystem::path skeletonFile;
    /// Nothing for the one with most animations.
    std::optional<std::string> armature = std::nullopt;
    /// Empty for all.
    std::vector<std::string> animations = {};
    cutout::Settings settings = {};
    /// They add to those that come from the source, and replace any of the same name.
    std::vector<cutout::Marker> markers = {};

    bool operator==(const CutoutProject&) const = default;
};

/// These throw Error, naming the file and the cause.
[[nodiscard]] CutoutProject readCutoutSettings(const std::filesystem::path& settingsFile);
[[nodiscard]] std::string cutoutSettingsText(const CutoutProject& project, const std::filesystem::path& settingsFile);

/// The armature's markers, with the project's own among them.
[[nodiscard]] std::vector<cutout::Marker> markersOf(const CutoutProject& project, const cutout::Armature& armature);

[[nodiscard]] cutout::CompressedCutout compressCutout(const CutoutProject& project, const DragonBonesFile& source,
                                                     const Work& work = {});

/// Throws Error if exporting would overwrite a file that the project reads. Call it early to fail before long work.
void checkCutoutExportPaths(const CutoutProject& project, const std::filesystem::path& packFile,
                            const std::optional<std::filesystem::path>& settingsFile);

/// Writes a pack and, if a path is given, the settings file that rebuilds it. Neither is replaced until both are
/// written.
void exportCutout(const CutoutProject& project, std::span<const std::uint8_t> packBytes,
                  const std::filesystem::path& packFile, const std::optional<std::filesystem::path>& settingsFile);

} // namespace posepress
