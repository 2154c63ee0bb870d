#pragma once

#include "codec/clip/process/recipe.h"
#include "codec/io/clips/profile.h"
#include "codec/skeletal/overrides.h"

#include <map>

namespace posepress {

using ClipOverrides = std::map<ClipRef, ClipOverride>;

/// What only a standard GLB needs.
struct GlbSettings {
    bool usesMeshopt = false;
    /// False for the character alone, to go with a pack.
    bool hasAnimation = true;

    bool operator==(const GlbSettings&) const = default;
};

/// Everything that decides the bytes of a pack of clips, or of a GLB. A settings file holds one.
struct ClipProject {
    /// Change them with setSources once the recipe has units, since those count them.
    std::vector<std::filesystem::path> sources;
    Recipe recipe = {};
    /// Shared by all clips.
    CompressionSettings settings = {};
    ClipOverrides clipOverrides = {};
    /// The size that the pack should keep to. It does not change the bytes: fitBudget changes the settings to meet it.
    std::optional<std::size_t> budgetBytes = std::nullopt;
    /// A file whose mesh is lent to the sources that have none. It need not have clips.
    std::optional<Source> meshSource = std::nullopt;
    GlbSettings glb = {};
    /// They play no part in the project's own bytes.
    std::vector<Profile> profiles = {};

    bool operator==(const ClipProject&) const = default;
};

/// Each source as the recipe has it read.
[[nodiscard]] std::vector<Source> sourcesOf(const ClipProject& project);
/// Also gives the recipe the steps that read them so.
void setSources(ClipProject& project, std::span<const Source> sources);
/// Calls `visit` for every clip that the project names.
void visitClipRefs(ClipProject& project, const std::function<void(ClipRef&)>& visit);

/// Source paths come back usable from the current directory. Throws Error, naming the file and the cause.
[[nodiscard]] ClipProject readClipSettings(const std::filesystem::path& file);
/// The JSON of a project that is to be saved as `file`, with source paths relative to it.
[[nodiscard]] std::string clipSettingsText(const ClipProject& given, const std::filesystem::path& file);

} // namespace posepress
