#include "codec/io/asset_kind.h"

#include "codec/core/error.h"
#include "codec/io/files.h"
#include "codec/io/import.h"
#include "codec/io/settings_format.h"
#include "codec/io/text.h"

#include <algorithm>
#include <array>
#include <set>

namespace posepress {
namespace {

namespace fs = std::filesystem;

bool isAmong(const fs::path& file, std::span<const std::string_view> extensions) {
    return std::ranges::count(extensions, lowerCaseExtension(file)) > 0;
}

InputKind kindOfJson(const fs::path& file) {
    const Json document = namingFile(file, [&] { return parseJson(asText(readFile(file))); });
    if (const std::optional<AssetKind> kind = settingsKindOf(document))
        return {*kind, true};
    if (document.contains("armature") || document.contains("SubTexture"))
        return {AssetKind::Cutout};
    if (document.contains("frames") || document.contains("textures"))
        return {AssetKind::Sprites};
    throw Error(file.string() +
                ": this JSON is neither a Posepress settings file, a sprite atlas nor a DragonBones skeleton");
}

AssetKind kindOfFolder(const fs::path& folder) {
    AssetKind kind = AssetKind::Clips;
    std::error_code problem;
    for (fs::recursive_directory_iterator file(folder, fs::directory_options::skip_permission_denied, problem), end;
         !problem && file != end; file.increment(problem)) {
        // Images beside clips are their textures.
        if (isAmong(*file, importExtensions()))
            return AssetKind::Clips;
        if (lowerCase(file->path().filename().string()).ends_with("_ske.json"))
            kind = AssetKind::Cutout;
        else if (kind == AssetKind::Clips && isAmong(*file, imageExtensions()))
            kind = AssetKind::Sprites;
    }
    return kind;
}

InputKind kindOfPath(const fs::path& path) {
    if (std::error_code ignored; fs::is_directory(path, ignored))
        return {kindOfFolder(path)};
    if (lowerCaseExtension(path) == ".json")
        return kindOfJson(path);
    return {isAmong(path, imageExtensions()) ? AssetKind::Sprites : AssetKind::Clips};
}

} // namespace

InputKind kindOfInputs(std::span<const fs::path> paths) {
    std::set<AssetKind> kinds;
    for (const fs::path& path : paths) {
        const InputKind input = kindOfPath(path);
        if (input.isSettingsFile && paths.size() > 1)
            throw Error(path.string() + ": a settings file names its own sources, so open it by itself");
        if (input.isSettingsFile)
            return input;
        kinds.insert(input.kind);
    }
    if (kinds.empty() || kinds.contains(AssetKind::Clips))
        return {AssetKind::Clips};
    // A rig comes with the images of its atlas.
    return {kinds.contains(AssetKind::Cutout) ? AssetKind::Cutout : AssetKind::Sprites};
}

std::span<const std::string_view> imageExtensions() {
    static constexpr std::array<std::string_view, 5> extensions{".png", ".gif", ".bmp", ".jpg", ".jpeg"};
    return extensions;
}

} // namespace posepress
