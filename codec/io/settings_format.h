#pragma once

#include "codec/io/asset_kind.h"
#include "codec/io/json_object.h"

#include <functional>

/// What the settings files of all kinds have in common.
namespace posepress {

/// The top-level key that marks a settings file of this kind. Its value is the file's version.
[[nodiscard]] std::string settingsVersionKey(AssetKind kind);
[[nodiscard]] std::optional<AssetKind> settingsKindOf(const Json& document);

/// Turns the paths in a settings file, which are relative to it, into real ones and back.
class SettingsFolder {
public:
    explicit SettingsFolder(const std::filesystem::path& settingsFile);

    /// Throws Error if the member is missing or no path.
    [[nodiscard]] std::filesystem::path readPath(const JsonObject& object, const std::string& key) const;
    /// Throws Error for a path that JSON cannot hold.
    [[nodiscard]] std::string pathText(const std::filesystem::path& path) const;

private:
    std::filesystem::path folder_;
};

/// Gives `read` the top level of a settings file. Throws Error, naming the file and the cause; also for settings of
/// another kind or a newer version.
void readSettingsJson(const std::filesystem::path& file, AssetKind kind, int newestVersion,
                      const std::function<void(const JsonObject&, const SettingsFolder&)>& read);

} // namespace posepress
