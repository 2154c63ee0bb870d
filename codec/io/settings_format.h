#pragma once

#include "codec/io/asset_kind.h"
#include "codec/io/json_object.h"

/// What the settings files of all kinds have in common.
namespace posepress {

/// The top-level key that marks a settings file of this kind. Its value is the file's version.
[[nodiscard]] std::string settingsVersionKey(AssetKind kind);
[[nodiscard]] std::optional<AssetKind> settingsKindOf(const Json& document);

/// Throws Error for settings of another kind or a newer version. Call it before looking at other keys, since a newer
/// file will have some that are unknown here.
void checkSettingsVersion(const JsonObject& root, AssetKind kind, int newestVersion);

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

} // namespace posepress
