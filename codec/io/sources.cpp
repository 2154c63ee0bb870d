#include "codec/io/sources.h"

#include "codec/clip/units.h"
#include "codec/core/error.h"
#include "codec/io/files.h"
#include "codec/io/import.h"
#include "codec/io/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace posepress {
namespace {

/// A bone without parent, children or morph targets: a camera, its target, or a prop.
bool standsAlone(const Rig& rig, std::size_t bone) {
    return rig.bones[bone].parent == noParent &&
           std::ranges::count(rig.bones, static_cast<int>(bone), &Bone::parent) == 0 &&
           std::ranges::count(rig.morphs, bone, &MorphTarget::bone) == 0;
}

} // namespace

Source readSource(const JsonObject& object, const SettingsFolder& folder) {
    object.allowOnly({"path", "unit"});
    Source source{folder.readPath(object, "path")};
    if (const Json* unit = object.find("unit")) {
        source.metresPerUnit = parseUnit(unit->is_string() ? unit->get<std::string>() : unit->dump());
        if (!source.metresPerUnit)
            object.refuse("unit", unitChoices);
    }
    return source;
}

Json sourceJson(const Source& source, const SettingsFolder& folder) {
    Json json{{"path", folder.pathText(source.path)}};
    if (source.metresPerUnit) {
        const std::string_view name = unitName(*source.metresPerUnit);
        json["unit"] = name.empty() ? Json(*source.metresPerUnit) : Json(name);
    }
    return json;
}

std::vector<std::filesystem::path> expandFolders(std::span<const std::filesystem::path> paths, InputLog* log) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& path : paths) {
        if (!isFolder(path)) {
            files.push_back(path);
            continue;
        }
        FolderListing listing(path);
        // A folder's time changes when a file is added to it.
        if (log)
            log->note(listing.folders);
        listing.requireWhole();
        std::erase_if(listing.files, [](const auto& file) { return !hasExtension(file, importExtensions()); });
        if (listing.files.empty()) {
            const std::vector<std::string> extensions(importExtensions().begin(), importExtensions().end());
            throw Error(path.string() + ": the folder has no " + listed(extensions, "or") + " file");
        }
        files.insert(files.end(), listing.files.begin(), listing.files.end());
    }
    return files;
}

std::vector<Asset> importSources(std::span<const Source> sources, const Work& work, InputLog* log,
                                 void (*check)(Asset&)) {
    if (sources.empty())
        throw Error("there are no source files");
    std::vector<Asset> assets(sources.size());
    parallelFor(sources.size(), work, [&](std::size_t i, const Work&) {
        assets[i] = importAsset(sources[i].path, sources[i].metresPerUnit, log);
        if (check)
            check(assets[i]);
    });
    return assets;
}

void shareLoneBones(std::span<Asset> assets) {
    std::vector<Bone> lone;
    for (const Asset& asset : assets) {
        const std::size_t before = lone.size();
        for (std::size_t bone = 0; bone < asset.rig.bones.size(); ++bone)
            if (standsAlone(asset.rig, bone))
                lone.push_back(asset.rig.bones[bone]);
        // Nothing then shows that the files belong together.
        if (lone.size() - before == asset.rig.bones.size())
            return;
    }
    for (Asset& asset : assets)
        for (const Bone& bone : lone)
            if (std::ranges::count(asset.rig.bones, bone.name, &Bone::name) == 0)
                asset.rig.bones.push_back(bone);
}

Library libraryOf(std::vector<Asset> assets, const std::optional<Asset>& lender) {
    Library library(std::move(assets));
    const auto hasMesh = [](const Asset& asset) { return !asset.mesh.vertices.empty(); };
    if (lender)
        library.borrowMesh(*lender);
    else if (const auto donor = std::ranges::find_if(library.assets(), hasMesh); donor != library.assets().end())
        library.borrowMesh(*donor);
    return library;
}

std::optional<Asset> importIfGiven(const std::optional<Source>& source, InputLog& log) {
    return source ? std::optional(importAsset(source->path, source->metresPerUnit, &log)) : std::nullopt;
}

} // namespace posepress
