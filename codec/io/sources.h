#pragma once

#include "codec/clip/process/step.h"
#include "codec/core/work.h"
#include "codec/io/file_stamps.h"
#include "codec/io/settings_format.h"

/// What clips and motion databases do alike with their files. Errors name the file and the cause.
namespace posepress {

/// One member of "sources" in a settings file.
[[nodiscard]] Source readSource(const JsonObject& object, const SettingsFolder& folder);
[[nodiscard]] Json sourceJson(const Source& source, const SettingsFolder& folder);

/// The files, with each folder replaced by the importable files in and below it, in order of path. Throws Error for a
/// folder that has none.
[[nodiscard]] std::vector<std::filesystem::path> expandFolders(std::span<const std::filesystem::path> paths,
                                                               InputLog* log = nullptr);

/// In parallel. `check` gets each file as soon as it is read, and may drop what is not needed of it. Files that
/// state no unit and up axis share one guess. Among several files, one with nothing rigged gives an asset without
/// bones.
[[nodiscard]] std::vector<Asset> importSources(std::span<const Source> sources, const Work& work,
                                               InputLog* log = nullptr, void (*check)(Asset&) = nullptr);
/// For the files that were turned because Z is guessed to be up in them, if there are any.
[[nodiscard]] std::optional<std::string> upGuessWarning(std::span<const Asset> assets);
/// Takes out the files without clips, and gives the one that lends its mesh: `lender`, or else the first of them that
/// has one. The others get a warning. Throws Error if no file has clips, or one is a bare skeleton of another rig.
[[nodiscard]] std::optional<Asset> takeStillFiles(std::vector<Asset>& assets, std::optional<Asset> lender);
/// Those without a mesh borrow that of the lender, or else of the first that has one.
[[nodiscard]] Library libraryOf(std::vector<Asset> assets, const std::optional<Asset>& lender);
[[nodiscard]] std::optional<Asset> importIfGiven(const std::optional<Source>& source, InputLog& log);

} // namespace posepress
