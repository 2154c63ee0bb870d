#include "codec/io/sources.h"

#include "codec/clip/match/kinship.h"
#include "codec/clip/match/shared_skeleton.h"
#include "codec/clip/units.h"
#include "codec/core/error.h"
#include "codec/core/text.h"
#include "codec/io/bvh/space_guess.h"
#include "codec/io/files.h"
#include "codec/io/import.h"
#include "codec/io/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace posepress {
namespace {

/// Each file's unit and up axis, where those that were guessed are the same for all.
std::vector<Source> withSharedGuesses(std::span<const Asset> assets) {
    std::vector<double> sizesUnits;
    std::vector<double> signs;
    for (const Asset& asset : assets) {
        if (asset.unitOrigin == UnitOrigin::Guessed)
            sizesUnits.push_back(asset.clues.sizeUnits);
        if (asset.upOrigin == UnitOrigin::Guessed && !asset.clips.empty())
            signs.push_back(asset.clues.signsOfZUp);
    }
    std::ranges::sort(signs);
    const UpAxis up = guessUpAxis(signs.empty() ? 0 : (signs[(signs.size() - 1) / 2] + signs[signs.size() / 2]) / 2);
    const std::vector<double> units = guessUnits(sizesUnits);
    auto unit = units.begin();
    std::vector<Source> sources;
    for (const Asset& asset : assets)
        sources.push_back({asset.file, asset.unitOrigin == UnitOrigin::Guessed ? *unit++ : asset.metresPerUnit,
                           asset.upOrigin == UnitOrigin::Guessed ? up : asset.up});
    return sources;
}

void warnIfOutvoted(Asset& asset) {
    constexpr double clearSigns = 2.5;
    const bool isZ = asset.up == UpAxis::Z;
    if (asset.upOrigin == UnitOrigin::Guessed && (isZ ? -1 : 1) * asset.clues.signsOfZUp > clearSigns)
        asset.warnings.push_back(asset.file + ": it is read with " + describeAxis(asset.up) +
                                 " up like the other files, but by itself it looks " + (isZ ? "Y" : "Z") +
                                 " up; a settings file can give it an up axis of its own");
}

} // namespace

Source readSource(const JsonObject& object, const SettingsFolder& folder) {
    object.allowOnly({"path", "unit", "up"});
    Source source{folder.readPath(object, "path")};
    if (const Json* unit = object.find("unit")) {
        source.metresPerUnit = parseUnit(unit->is_string() ? unit->get<std::string>() : unit->dump());
        if (!source.metresPerUnit)
            object.refuse("unit", unitChoices);
    }
    if (const std::optional<std::string> up = object.string("up")) {
        source.up = parseUpAxis(*up);
        if (!source.up)
            object.refuse("up", upAxisChoices);
    }
    return source;
}

Json sourceJson(const Source& source, const SettingsFolder& folder) {
    Json json{{"path", folder.pathText(source.path)}};
    if (source.metresPerUnit) {
        const std::string_view name = unitName(*source.metresPerUnit);
        json["unit"] = name.empty() ? Json(*source.metresPerUnit) : Json(name);
    }
    if (source.up)
        json["up"] = axisName(*source.up);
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
    const auto read = [&](std::size_t i, const Source& source) {
        try {
            assets[i] = importAsset(source.path, source.metresPerUnit, log, source.up);
        } catch (const NothingRigged&) {
            if (sources.size() == 1)
                throw;
            assets[i].file = source.path.string();
        }
        if (check)
            check(assets[i]);
    };
    parallelFor(sources.size(), work, [&](std::size_t i, const Work&) { read(i, sources[i]); });

    const std::vector<Source> shared = withSharedGuesses(assets);
    parallelFor(sources.size(), work.quiet(), [&](std::size_t i, const Work&) {
        Asset& asset = assets[i];
        if (shared[i].metresPerUnit != asset.metresPerUnit || shared[i].up != asset.up) {
            const std::pair origins(asset.unitOrigin, asset.upOrigin);
            read(i, shared[i]);
            std::tie(asset.unitOrigin, asset.upOrigin) = origins;
        }
        warnIfOutvoted(asset);
    });
    return assets;
}

std::optional<std::string> upGuessWarning(std::span<const Asset> assets) {
    const auto isTurned = [](const Asset& asset) {
        return asset.upOrigin == UnitOrigin::Guessed && asset.up != UpAxis::Y;
    };
    const auto count = std::ranges::count_if(assets, isTurned);
    if (count == 0)
        return std::nullopt;
    return std::ranges::find_if(assets, isTurned)->file + andMore(static_cast<std::size_t>(count) - 1) +
           ": the up axis is guessed to be Z from how the figure stands and moves";
}

std::optional<Asset> takeStillFiles(std::vector<Asset>& assets, std::optional<Asset> lender) {
    const auto hasClips = [](const Asset& asset) { return !asset.clips.empty(); };
    const auto firstStill = std::stable_partition(assets.begin(), assets.end(), hasClips);
    std::vector<Asset> still(std::make_move_iterator(firstStill), std::make_move_iterator(assets.end()));
    assets.erase(firstStill, assets.end());
    if (assets.empty())
        throw Error(still.front().file + ": the file has no animation");

    std::vector<std::string>& warnings = assets.front().warnings;
    for (Asset& asset : still) {
        if (asset.rig.bones.empty()) {
            warnings.push_back(asset.file + ": it has no skeleton and no animation, and is left out");
        } else if (asset.mesh.vertices.empty()) {
            const auto fits = [&](const Asset& other) { return !firstDifference(asset.rig, other.rig); };
            if (std::ranges::none_of(assets, fits))
                refuseSkeleton(asset, assets.front(), firstDifference(asset.rig, assets.front().rig).value());
            warnings.push_back(asset.file + ": it has the skeleton, but no animation and no mesh, and is left out");
        } else if (lender) {
            warnings.push_back(asset.file + ": it has no animation, and the mesh comes from " + lender->file);
        } else {
            lender = std::move(asset);
        }
    }
    // The seen error rests on its mesh, so what is wrong with that must be told.
    if (lender && lender->clips.empty())
        warnings.insert(warnings.end(), lender->warnings.begin(), lender->warnings.end());
    return lender;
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
    return source ? std::optional(importAsset(source->path, source->metresPerUnit, &log, source->up)) : std::nullopt;
}

} // namespace posepress
