#pragma once

#include "codec/cutout/compress.h"
#include "codec/io/cutout/rig_file.h"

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
    /// Those that the rig wears at first, over its default. Empty for the importer's choice.
    std::vector<std::string> skins = {};

    bool operator==(const CutoutProject&) const = default;
};

/// These throw Error, naming the file and the cause.
[[nodiscard]] CutoutProject readCutoutSettings(const std::filesystem::path& settingsFile);
[[nodiscard]] std::string cutoutSettingsText(const CutoutProject& project, const std::filesystem::path& settingsFile);

} // namespace posepress
