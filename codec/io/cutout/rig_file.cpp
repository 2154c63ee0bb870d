#include "codec/io/cutout/rig_file.h"

#include "codec/io/cutout/dragonbones/dragonbones_reader.h"
#include "codec/io/cutout/spine/spine_reader.h"
#include "codec/io/files.h"
#include "codec/io/text.h"

#include <algorithm>

namespace posepress {
namespace {

namespace fs = std::filesystem;

bool hasEnding(const fs::path& file, std::string_view ending) {
    return lowerCase(file.filename().string()).ends_with(ending);
}

bool isSpineSkeletonFile(const fs::path& file) {
    try {
        return hasEnding(file, ".json") && spine::isSkeleton(readJsonFile(file));
    } catch (const Error&) {
        // Whoever reads it reports that.
        return false;
    }
}

void addSkeletonsOf(const fs::path& path, std::set<fs::path>& skeletons) {
    if (isFolder(path))
        return skeletons.merge(skeletonsAmong(FolderListing(path).files));
    if (spine::isAtlas(path)) {
        for (const fs::path& file : spine::filesBeside(path))
            if (spine::atlasOf(file).filename() == path.filename() && isSpineSkeletonFile(file))
                skeletons.insert(file.lexically_normal());
        return;
    }
    const std::string name = path.filename().string();
    const std::size_t atlasMark = isNamedLikeRig(path) ? std::string::npos : name.rfind("_tex");
    for (const char* ending : {"_ske.json", "_ske.dbbin"}) {
        const fs::path sibling = path.parent_path() / (name.substr(0, atlasMark) + ending);
        if (atlasMark != std::string::npos && isFile(sibling)) {
            skeletons.insert(sibling.lexically_normal());
            return;
        }
    }
    if (isNamedLikeRig(path) || (hasEnding(path, ".json") && !name.starts_with("texture")))
        skeletons.insert(path.lexically_normal());
}

} // namespace

const ImportedArmature& RigFile::choose(const std::optional<std::string>& name) const {
    const auto chosen =
        name
            ? std::ranges::find_if(armatures, [&](const ImportedArmature& each) { return each.armature.name == *name; })
            : std::ranges::max_element(armatures, {}, &ImportedArmature::animationCount);
    if (chosen == armatures.end()) {
        std::vector<std::string> names;
        for (const ImportedArmature& each : armatures)
            names.push_back(inQuotes(each.armature.name));
        throw Error(file.string() + ": there is no armature " + inQuotes(name.value_or("")) + "; it has " +
                    listed(names));
    }
    if (!chosen->failure.empty())
        throw Error(chosen->failure);
    return *chosen;
}

RigFile readRigFile(const fs::path& skeletonFile) {
    if (hasEnding(skeletonFile, ".dbbin"))
        return dragonbones::readSkeleton(
            namingFile(skeletonFile, [&] { return dragonbones::binaryAsJson(readFile(skeletonFile)); }), skeletonFile,
            dragonbones::Origin::Binary);
    if (hasEnding(skeletonFile, ".skel") || hasEnding(skeletonFile, ".spine"))
        throw Error(skeletonFile.string() + ": Spine's projects and binary exports are not read; export it as JSON");
    const Json json = namingFile(skeletonFile, [&] { return readJsonFile(skeletonFile); });
    return spine::isSkeleton(json) ? spine::readSkeleton(json, skeletonFile)
                                   : dragonbones::readSkeleton(json, skeletonFile, dragonbones::Origin::Text);
}

std::vector<fs::path> filesOfRig(const fs::path& skeletonFile) {
    std::vector<fs::path> files{skeletonFile};
    try {
        (isSpineSkeletonFile(skeletonFile) ? spine::addAtlasFiles : dragonbones::addAtlasFiles)(skeletonFile, files);
    } catch (const Error&) {
        // Reading the rig reports it.
        return files;
    }
    return files;
}

bool isNamedLikeRig(const fs::path& file) {
    return spine::isAtlas(file) || std::ranges::any_of(std::array{"_ske.json", ".dbbin", ".skel", ".spine"},
                                                       [&](const char* ending) { return hasEnding(file, ending); });
}

std::set<fs::path> skeletonsAmong(std::span<const fs::path> files) {
    std::set<fs::path> foldersWithAtlases, skeletons;
    for (const fs::path& file : files)
        if (spine::isAtlas(file))
            foldersWithAtlases.insert(file.parent_path());
    for (const fs::path& file : files)
        if (hasEnding(file, "_ske.json") ||
            (hasEnding(file, ".dbbin") && !isFile(fs::path(file).replace_extension(".json"))) ||
            (foldersWithAtlases.contains(file.parent_path()) && isSpineSkeletonFile(file)))
            skeletons.insert(file.lexically_normal());
    return skeletons;
}

fs::path findSkeletonFile(std::span<const fs::path> paths) {
    std::set<fs::path> skeletons;
    for (const fs::path& path : paths)
        addSkeletonsOf(path, skeletons);
    if (skeletons.empty())
        throw Error(paths.front().string() +
                    ": there is no DragonBones skeleton (NAME_ske.json) or Spine skeleton (NAME.json) to go with it");
    if (skeletons.size() > 1)
        throw Error(skeletons.begin()->string() + " and " + counted(skeletons.size() - 1, "other skeleton") +
                    ": a pack holds one 2D rig, so take them one at a time");
    return *skeletons.begin();
}

} // namespace posepress
