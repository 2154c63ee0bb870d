#include "codec/io/settings_format.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <QByteArrayView>

#include <algorithm>
#include <array>

namespace posepress {
namespace {

namespace fs = std::filesystem;

struct SettingsKind {
    AssetKind kind;
    const char* versionKey;
    const char* subject;
    const char* subcommand;
};

/// In the order of AssetKind.
constexpr std::array<SettingsKind, 4> settingsKinds{{
    {AssetKind::Clips, "posepress_settings", "clips", "compress"},
    {AssetKind::Sprites, "posepress_sprites", "sprites", "sprites"},
    {AssetKind::MotionDatabase, "posepress_database", "a motion database", "database"},
    {AssetKind::Cutout, "posepress_cutout", "a 2D rig", "compress"},
}};

/// With links resolved, because ".." leads out of the real folder and not out of a link to it.
fs::path realFolderOf(const fs::path& file) {
    std::error_code problem;
    const fs::path folder = fs::absolute(file, problem).parent_path();
    const fs::path real = fs::weakly_canonical(folder, problem);
    return problem ? folder : real;
}

void checkSettingsVersion(const JsonObject& root, AssetKind kind, int newestVersion) {
    const std::string key = settingsVersionKey(kind);
    const std::optional<int> version = root.integer(key);
    if (!version) {
        for (const SettingsKind& other : settingsKinds) {
            if (root.find(other.versionKey))
                throw Error(std::string("these settings are for ") + other.subject + ", which 'posepress " +
                            other.subcommand + "' builds");
        }
        throw Error("not a Posepress settings file: it has no '" + key + "' version");
    }
    if (*version > newestVersion)
        throw Error("saved by a newer Posepress: its version is " + std::to_string(*version) +
                    ", and this one reads up to " + std::to_string(newestVersion));
    if (*version < 1)
        root.refuse(key, "1 or more");
}

} // namespace

std::string settingsVersionKey(AssetKind kind) {
    return settingsKinds.at(static_cast<std::size_t>(kind)).versionKey;
}

std::optional<AssetKind> settingsKindOf(const Json& document) {
    for (const SettingsKind& each : settingsKinds) {
        if (document.contains(each.versionKey))
            return each.kind;
    }
    return std::nullopt;
}

void readSettingsJson(const fs::path& file, AssetKind kind, int newestVersion,
                      const std::function<void(const JsonObject&, const SettingsFolder&)>& read) {
    namingFile(file, [&] {
        const Json document = readJsonFile(file);
        const JsonObject root(document, "");
        // First, since a newer file will have keys that are unknown here.
        checkSettingsVersion(root, kind, newestVersion);
        read(root, SettingsFolder(file));
    });
}

SettingsFolder::SettingsFolder(const fs::path& settingsFile) : folder_(realFolderOf(settingsFile)) {}

fs::path SettingsFolder::readPath(const JsonObject& object, const std::string& key) const {
    std::string path = object.string(key).value_or("");
    // As typed on Windows.
    std::ranges::replace(path, '\\', '/');
    if (path.empty() || path.find('\0') != std::string::npos)
        object.refuse(key, "a file's path");
    return (folder_ / path).lexically_normal();
}

std::string SettingsFolder::pathText(const fs::path& path) const {
    // A link to the file itself is kept, since clips can be named after it.
    std::string text = (realFolderOf(path) / path.filename()).lexically_proximate(folder_).generic_string();
    if (!QByteArrayView(text).isValidUtf8() || text.find('\\') != std::string::npos)
        throw Error(path.string() + ": a settings file cannot hold this path, which has a backslash or is not UTF-8");
    return text;
}

} // namespace posepress
