#include "codec/io/cutout/dragonbones_reader.h"

#include "codec/io/files.h"
#include "codec/io/text.h"

#include <algorithm>

namespace posepress {
namespace {

namespace fs = std::filesystem;
using namespace dragonbones;

/// "hero_ske.json" has "hero_tex.json", or "hero_tex_0.json" and so on. Before 5.0 it was "texture.json".
std::vector<fs::path> atlasFilesOf(const fs::path& skeletonFile) {
    std::string stem = skeletonFile.stem().string();
    if (lowerCase(stem).ends_with("_ske"))
        stem.resize(stem.size() - 4);
    for (const std::string& base : {stem + "_tex", std::string("texture")}) {
        const auto named = [&](const std::string& suffix) {
            return skeletonFile.parent_path() / (base + suffix + ".json");
        };
        std::vector<fs::path> files;
        if (isFile(named("")))
            files.push_back(named(""));
        for (int page = 0; page == 0 || isFile(named("_" + std::to_string(page))); ++page)
            if (isFile(named("_" + std::to_string(page))))
                files.push_back(named("_" + std::to_string(page)));
        if (!files.empty())
            return files;
    }
    return {};
}

Atlas::Page pageOf(const JsonObject& atlas, const fs::path& atlasFile) {
    std::string name = atlas.string("imagePath").value_or("");
    std::ranges::replace(name, '\\', '/');
    const fs::path alike = fs::path(atlasFile).replace_extension(".png");
    if (name.empty())
        return {storedName(alike.filename().string()), alike};
    // Files get renamed without the name inside them.
    const fs::path named = atlasFile.parent_path() / name;
    return {name, isFile(named) || !isFile(alike) ? named : alike};
}

void addPage(const JsonObject& json, const fs::path& atlasFile, Atlas& atlas) {
    const double scale = readNumber(json, "scale", 1);
    if (!(scale >= 0.001))
        json.refuse("scale", "0.001 or more");
    for (const JsonObject& texture : json.objects("SubTexture")) {
        Region region{atlas.pages.size(),           readNumber(texture, "x"),      readNumber(texture, "y"),
                      readNumber(texture, "width"), readNumber(texture, "height"), readFlag(texture, "rotated", false)};
        if (region.width < 0 || region.height < 0)
            texture.refuse(region.width < 0 ? "width" : "height", "0 or more");
        region.frameWidth = readNumber(texture, "frameWidth");
        region.frameHeight = readNumber(texture, "frameHeight");
        if (region.frameWidth > 0 && region.frameHeight > 0) {
            region.frameX = readNumber(texture, "frameX");
            region.frameY = readNumber(texture, "frameY");
        } else {
            region.frameWidth = region.isRotated ? region.height : region.width;
            region.frameHeight = region.isRotated ? region.width : region.height;
        }
        region.scale = 1 / scale;
        atlas.regions.try_emplace(texture.string("name").value_or(""), region);
    }
    atlas.pages.push_back(pageOf(json, atlasFile));
}

Atlas readAtlases(const fs::path& skeletonFile) {
    Atlas atlas;
    for (const fs::path& file : atlasFilesOf(skeletonFile)) {
        namingFile(file, [&] {
            const Json json = readJsonFile(file);
            addPage({json, ""}, file, atlas);
        });
    }
    return atlas;
}

/// Versions before 4.0 lay their data out differently.
std::string readVersion(const JsonObject& root) {
    const auto textOf = [&](const char* key) {
        const Json* member = root.find(key);
        return !member ? "" : member->is_string() ? member->get<std::string>() : member->dump();
    };
    const auto isKnown = [](const std::string& text) { return text.starts_with('4') || text.starts_with('5'); };
    std::string version = textOf("version");
    if (!root.find("armature"))
        throw Error("not a DragonBones skeleton: it has no 'armature'");
    if (!isKnown(version) && !isKnown(textOf("compatibleVersion")))
        throw Error("its DragonBones version is " + (version.empty() ? "missing" : inQuotes(version)) +
                    "; export it as 5.5");
    if (readFlag(root, "isGlobal", false))
        throw Error("its bones are in world space ('isGlobal'); export it as 5.5");
    return version;
}

ImportedArmature importArmature(const JsonObject& json, const Atlas& atlas, double framesPerSecond,
                                const fs::path& file) {
    ImportedArmature imported{{json.string("name").value_or("")}};
    const std::string prefix = file.string() + ": armature " + inQuotes(imported.armature.name) + ": ";
    if (const Json* animations = json.find("animation"))
        imported.animationCount = animations->size();
    try {
        Reading reading = readArmature(json, atlas, framesPerSecond);
        imported.armature = std::move(reading.armature);
        imported.warnings = reading.omissions.warnings(prefix);
        imported.pageFiles = std::move(reading.pageFiles);
    } catch (const Error& error) {
        imported.failure = prefix + error.what();
    }
    return imported;
}

bool isNamedLikeSkeleton(const fs::path& file) {
    return lowerCase(file.filename().string()).ends_with("_ske.json");
}

void addSkeletonsOf(const fs::path& path, std::set<fs::path>& skeletons) {
    if (isFolder(path)) {
        for (const fs::path& file : FolderListing(path).files)
            if (isNamedLikeSkeleton(file))
                skeletons.insert(file.lexically_normal());
        return;
    }
    const std::string name = path.filename().string();
    const std::size_t atlasMark = isNamedLikeSkeleton(path) ? std::string::npos : name.rfind("_tex");
    const fs::path sibling = path.parent_path() / (name.substr(0, atlasMark) + "_ske.json");
    if (atlasMark != std::string::npos && isFile(sibling))
        skeletons.insert(sibling.lexically_normal());
    else if (lowerCaseExtension(path) == ".json" && !(name.starts_with("texture") && !isNamedLikeSkeleton(path)))
        skeletons.insert(path.lexically_normal());
}

} // namespace

const ImportedArmature& DragonBonesFile::choose(const std::optional<std::string>& name) const {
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

DragonBonesFile readDragonBones(const fs::path& skeletonFile) {
    const Json json = namingFile(skeletonFile, [&] { return readJsonFile(skeletonFile); });
    const JsonObject root = namingFile(skeletonFile, [&] { return JsonObject(json, ""); });
    DragonBonesFile result{skeletonFile, namingFile(skeletonFile, [&] { return readVersion(root); })};
    Atlas atlas = readAtlases(skeletonFile);
    namingFile(skeletonFile, [&] {
        for (const JsonObject& embedded : root.objects("textureAtlas"))
            addPage(embedded, skeletonFile, atlas);
        const double framesPerSecond = readNumber(root, "frameRate", 24);
        for (const JsonObject& armature : root.objects("armature"))
            result.armatures.push_back(importArmature(armature, atlas, framesPerSecond, skeletonFile));
        if (result.armatures.empty())
            throw Error("it has no armatures");
    });
    return result;
}

std::vector<fs::path> dragonBonesFiles(const fs::path& skeletonFile) {
    std::vector<fs::path> files = atlasFilesOf(skeletonFile);
    files.insert(files.begin(), skeletonFile);
    try {
        for (const Atlas::Page& page : readAtlases(skeletonFile).pages)
            files.push_back(page.file);
    } catch (const Error&) {
        // Reading the rig reports it.
        return files;
    }
    return files;
}

fs::path findSkeletonFile(std::span<const fs::path> paths) {
    std::set<fs::path> skeletons;
    for (const fs::path& path : paths)
        addSkeletonsOf(path, skeletons);
    if (skeletons.empty())
        throw Error(paths.front().string() + ": there is no DragonBones skeleton (NAME_ske.json) to go with it");
    if (skeletons.size() > 1)
        throw Error(skeletons.begin()->string() + " and " + counted(skeletons.size() - 1, "other skeleton") +
                    ": a pack holds one 2D rig, so take them one at a time");
    return *skeletons.begin();
}

} // namespace posepress
