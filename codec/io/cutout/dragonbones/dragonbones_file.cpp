#include "codec/io/cutout/dragonbones/dragonbones_reader.h"

#include "codec/io/files.h"
#include "codec/io/text.h"

#include <algorithm>

namespace posepress::dragonbones {
namespace {

namespace fs = std::filesystem;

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

rigs::Page pageOf(const JsonObject& atlas, const fs::path& atlasFile) {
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

} // namespace

RigFile readSkeleton(const Json& json, const fs::path& skeletonFile, Origin origin) {
    const JsonObject root = namingFile(skeletonFile, [&] { return JsonObject(json, ""); });
    RigFile result{skeletonFile, "DragonBones", namingFile(skeletonFile, [&] { return readVersion(root); })};
    Atlas atlas = readAtlases(skeletonFile);
    namingFile(skeletonFile, [&] {
        for (const JsonObject& embedded : root.objects("textureAtlas"))
            addPage(embedded, skeletonFile, atlas);
        const double framesPerSecond = readNumber(root, "frameRate", 24);
        for (const JsonObject& armature : root.objects("armature")) {
            const Json* animations = armature.find("animation");
            result.armatures.push_back(rigs::importArmature(
                skeletonFile, armature.string("name").value_or(""), animations ? animations->size() : 0,
                [&] { return readArmature(armature, atlas, framesPerSecond, origin); }));
        }
        if (result.armatures.empty())
            throw Error("it has no armatures");
    });
    return result;
}

void addAtlasFiles(const fs::path& skeletonFile, std::vector<fs::path>& files) {
    std::ranges::copy(atlasFilesOf(skeletonFile), std::back_inserter(files));
    for (const rigs::Page& page : readAtlases(skeletonFile).pages)
        files.push_back(page.file);
}

} // namespace posepress::dragonbones
