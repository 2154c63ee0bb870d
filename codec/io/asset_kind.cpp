#include "codec/io/asset_kind.h"

#include "codec/core/error.h"
#include "codec/io/cutout/spine/spine_reader.h"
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

InputKind kindOfJson(const fs::path& file) {
    // An atlas may have several frames of one name.
    const Json document = namingFile(file, [&] { return readJsonFile(file, RepeatedKeys::KeptInMembers); });
    if (const std::optional<AssetKind> kind = settingsKindOf(document))
        return {*kind, true};
    if (document.contains("armature") || document.contains("SubTexture") || spine::isSkeleton(document))
        return {AssetKind::Cutout};
    if (document.contains("frames") || document.contains("textures"))
        return {AssetKind::Sprites};
    throw Error(file.string() +
                ": this JSON is neither a Posepress settings file, a sprite atlas nor a DragonBones or Spine skeleton");
}

AssetKind kindOfFolder(const fs::path& folder) {
    AssetKind kind = AssetKind::Clips;
    const std::vector<fs::path> files = FolderListing(folder).files;
    for (const fs::path& file : files) {
        // Images beside clips are their textures.
        if (hasExtension(file, importExtensions()))
            return AssetKind::Clips;
        if (hasExtension(file, imageExtensions()))
            kind = AssetKind::Sprites;
    }
    return skeletonsAmong(files).empty() ? kind : AssetKind::Cutout;
}

InputKind kindOfPath(const fs::path& path) {
    if (isFolder(path))
        return {kindOfFolder(path)};
    if (lowerCaseExtension(path) == ".json")
        return kindOfJson(path);
    if (isNamedLikeRig(path))
        return {AssetKind::Cutout};
    // The reader of images says why it takes no texture.
    if (lowerCaseExtension(path) == ".ktx2")
        return {AssetKind::Sprites};
    return {hasExtension(path, imageExtensions()) || isAtlasFile(path) ? AssetKind::Sprites : AssetKind::Clips};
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
    static constexpr std::array<std::string_view, 9> extensions{".png",  ".gif",  ".bmp",      ".jpg", ".jpeg",
                                                                ".apng", ".webp", ".aseprite", ".ase"};
    return extensions;
}

bool isAtlasFile(const fs::path& path) {
    return hasExtension(path, std::array<std::string_view, 2>{".json", ".xml"});
}

bool isAsepriteFile(const fs::path& path) {
    return hasExtension(path, std::array<std::string_view, 2>{".aseprite", ".ase"});
}

} // namespace posepress
