#include "codec/pipeline/database/database_pipeline.h"

#include "codec/clip/match/kinship.h"
#include "codec/clip/match/shared_skeleton.h"
#include "codec/clip/resample.h"
#include "codec/clip/units.h"
#include "codec/io/import.h"
#include "codec/io/sources.h"
#include "codec/io/text.h"

#include <algorithm>
#include <map>

namespace posepress {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostFilesNamed = 20;

/// Each bone's name with its parent's.
using Hierarchy = std::map<std::string, std::string>;

Hierarchy hierarchyOf(const Rig& rig) {
    Hierarchy hierarchy;
    for (const Bone& bone : rig.bones)
        hierarchy[bone.name] = bone.parent == noParent ? "" : rig.bones[static_cast<std::size_t>(bone.parent)].name;
    return hierarchy;
}

/// In a library of hundreds, the odd files are those that differ from most, and they are best found all at once.
void refuseOtherSkeletons(std::span<const Asset> assets) {
    std::map<Hierarchy, std::vector<std::size_t>> groups;
    for (std::size_t asset = 0; asset < assets.size(); ++asset)
        groups[hierarchyOf(assets[asset].rig)].push_back(asset);
    if (groups.size() == 1)
        return;
    const auto largest = std::ranges::max_element(groups, {}, [&](const auto& group) {
        return std::pair(group.second.size(), assets.size() - group.second.front());
    });
    const Asset& usual = assets[largest->second.front()];
    std::size_t oddCount = 0;
    std::string list;
    for (const Asset& asset : assets) {
        const std::optional<std::string> difference = firstDifference(asset.rig, usual.rig);
        if (difference && oddCount++ < mostFilesNamed)
            list += "\n  " + asset.file + ": " + *difference;
    }
    if (oddCount == 0)
        return;
    throw Error("a motion database has one skeleton, but " + counted(oddCount, "file") +
                (oddCount == 1 ? " has" : " have") + " another than " + usual.file +
                andMore(assets.size() - oddCount - 1) + ":" + list +
                (oddCount > mostFilesNamed ? "\n  and " + std::to_string(oddCount - mostFilesNamed) + " more" : ""));
}

std::vector<SkeletonFit> shareSkeletonOfMost(std::span<Asset> assets, const std::optional<Asset>& lender) {
    try {
        return shareSkeleton(assets, lender ? &lender->rig : nullptr);
    } catch (const Error&) {
        refuseOtherSkeletons(assets);
        throw;
    }
}

/// Reads a file again, and gives its clips the bones that it has in the outline.
std::vector<Clip> readClips(Source source, const Asset& outline, const SkeletonFit& fit) {
    if (outline.unitOrigin == UnitOrigin::Guessed)
        source.metresPerUnit = outline.metresPerUnit;
    if (outline.upOrigin == UnitOrigin::Guessed)
        source.up = outline.up;
    const Rig& rig = outline.rig;
    Asset asset = importAsset(source.path, source.metresPerUnit, nullptr, source.up);
    return namingFile(source.path, [&] {
        fitClips(asset, fit, rig);
        std::vector<Clip> clips;
        for (const SourceClip& clip : asset.clips)
            clips.push_back(resample(rig, clip));
        return clips;
    });
}

/// A file is sampled whole whenever it is needed, so the limits are for each by itself.
void checkAndDropCurves(Asset& asset) {
    SampleAllowance allowance;
    for (const SourceClip& clip : asset.clips)
        namingFile(asset.file, [&] { allowance.take(asset.rig, clip); });
    reduceToOutline(asset);
}

/// As far as they are shown.
bool isSameChoice(const auto& given, const auto& chosen) {
    return !given || shortNumber(*given, 3) == shortNumber(*chosen, 3);
}

} // namespace

DatabaseProject DatabasePipeline::projectOf(std::span<const Path> inputs) {
    DatabaseProject project;
    for (const Path& input : inputs)
        project.sources.push_back({input});
    return project;
}

database::MotionSource DatabasePipeline::load(const Project& project, InputLog& log, const Work& work) {
    std::vector<posepress::Source> files;
    for (const posepress::Source& source : project.sources) {
        for (const fs::path& file : expandFolders({&source.path, 1}, &log))
            files.push_back({file, source.metresPerUnit, source.up});
    }
    std::vector<Asset> assets = importSources(files, work, &log, checkAndDropCurves);
    std::vector<posepress::Source> withClips;
    for (std::size_t file = 0; file < files.size(); ++file) {
        if (!assets[file].clips.empty())
            withClips.push_back(files[file]);
    }
    const std::optional<Asset> lender = takeStillFiles(assets, importIfGiven(project.meshSource, log));
    std::vector<SkeletonFit> fits = shareSkeletonOfMost(assets, lender);
    for (Asset& asset : assets) {
        for (SourceClip& clip : asset.clips)
            clip.curves = std::vector<Curve>();
    }
    const auto read = [files = std::move(withClips), fits = std::move(fits)](const Library& outline,
                                                                             std::size_t asset) {
        return readClips(files[asset], outline.assets()[asset], fits[asset]);
    };
    return {libraryOf(std::move(assets), lender), read};
}

database::CompressedDatabase DatabasePipeline::encode(const Project& project, const Source& source,
                                                      const Encoding& encoding) {
    const database::Settings& given = project.settings;
    Project open = project;
    open.settings.thresholdMm.reset();
    if (!given.thresholdMm) {
        open.settings.windowFrames.reset();
        open.settings.clusterCount.reset();
    }
    if (open == project)
        return compressDatabase(source, given, encoding.work);

    // The encoder's choices are the outcome of a search, and taking one as given starts another. So that fixing it
    // where it stands changes nothing, the search without it comes first.
    const auto chosen =
        encodeOnce<DatabasePipeline>(open, source, {encoding.cache, encoding.content, stageOf(encoding.work, 0, 0.5)});
    const database::Settings& used = chosen->used;
    if (isSameChoice(given.thresholdMm, used.thresholdMm) && isSameChoice(given.windowFrames, used.windowFrames) &&
        isSameChoice(given.clusterCount, used.clusterCount))
        return *chosen;
    return compressDatabase(source, given, stageOf(encoding.work, 0.5, 1));
}

std::size_t DatabasePipeline::memoryBytes(const Result& result) {
    return result.bytes.total() + std::span(result.windows).size_bytes() + std::span(result.motionErrors).size_bytes();
}

OutputSet DatabasePipeline::files(const Project& project, const Source& /*source*/, const Result& result,
                                  const Path& packFile) {
    if (!result.meetsTarget())
        throw Error(nameOfSources(sourcePaths(project)) + ": " + describeShortfall(project, result));
    OutputSet set;
    set.add(packFile, result.loaded.pack().bytes());
    return set;
}

std::vector<std::string> warningsOf(const database::MotionSource& source) {
    std::vector<std::string> warnings = source.outline().warnings();
    std::map<double, std::vector<const Asset*>> guesses;
    for (const Asset& asset : source.outline().assets()) {
        if (asset.unitOrigin == UnitOrigin::Guessed)
            guesses[asset.metresPerUnit].push_back(&asset);
    }
    for (const auto& [metresPerUnit, assets] : guesses)
        warnings.push_back(assets.front()->file + andMore(assets.size() - 1) + ": the unit is guessed to be " +
                           describeUnit(metresPerUnit) + " from the skeleton's size");
    if (const std::optional<std::string> turned = upGuessWarning(source.outline().assets()))
        warnings.push_back(*turned);
    return warnings;
}

std::string describeShortfall(const DatabaseProject& project, const database::CompressedDatabase& result) {
    const database::Settings& settings = project.settings;
    const std::string cause =
        settings.thresholdMm ? "the threshold of " + shortNumber(*settings.thresholdMm) + " mm leaves out too much"
        : !result.warnings.empty()
            ? "see the warnings for what a database cannot hold"
            : "the motion is too abrupt for cubics at this precision; the adaptive codec has no such limit";
    return "an RMS error of " + shortNumber(settings.rmsMm) + " mm cannot be met, and the least found is " +
           shortNumber(result.errors.rmsMm.value(), 3) + " mm, with a worst error of " +
           shortNumber(result.errors.worstMm, 4) + " mm: " + cause;
}

} // namespace posepress
