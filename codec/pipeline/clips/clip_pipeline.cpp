#include "codec/pipeline/clips/clip_pipeline.h"

#include "codec/clip/match/shared_skeleton.h"
#include "codec/io/sources.h"
#include "codec/io/text.h"

#include <set>

namespace posepress {
namespace {

void warnOfStrays(const std::string& noun, const std::set<std::string>& names, std::vector<std::string>& warnings) {
    std::vector<std::string> quoted;
    std::ranges::transform(names, std::back_inserter(quoted), inQuotes);
    if (!quoted.empty())
        warnings.push_back("the settings for " + counted(quoted.size(), noun) +
                           " have no effect, since the sources have no " + listed(quoted, "or"));
}

} // namespace

ClipProject ClipPipeline::projectOf(std::span<const Path> inputs) {
    return {expandFolders(inputs)};
}

PreparedClips ClipPipeline::load(const Project& project, InputLog& log, const Work& work) {
    std::vector<Asset> assets = importSources(sourcesOf(project), work, &log);
    const auto mesh = std::ranges::find_if(assets, [](const Asset& asset) { return !asset.mesh.vertices.empty(); });
    if (mesh != assets.end() && std::ranges::all_of(assets, [](const Asset& asset) { return asset.clips.empty(); }))
        throw LoneMesh(mesh->file);
    const std::optional<Asset> lender = takeStillFiles(assets, importIfGiven(project.meshSource, log));
    shareSkeleton(assets, lender ? &lender->rig : nullptr);
    return {libraryOf(std::move(assets), lender), project.recipe};
}

CompressedPack ClipPipeline::encode(const Project& project, const Source& source, const Encoding& encoding) {
    return compressPack(requirePlan(project, source), encoding.cache, encoding.work);
}

OutputSet ClipPipeline::files(const Project& /*project*/, const Source& source, const Result& result,
                              const Path& packFile) {
    // The clip that falls furthest short, so that the tolerance which it names serves for the whole pack.
    const auto worst = std::ranges::max_element(
        result.clips, {}, [](const ClipFigures& clip) { return clip.shortfall ? clip.shortfall->attainableMm : -1; });
    // By the seen measure the pack is the best that floats allow, and packWarnings says so.
    if (!worst->shortfall || worst->measure == Measure::Seen)
        return {{{packFile, result.bytes}}};
    const Asset& asset = source.library.assetOf(source.library.require({worst->name}));
    throw Error(asset.file + ": clip " + inQuotes(worst->name) + ": " + describe(asset.rig, *worst->shortfall));
}

PackPlan planOf(const ClipProject& project, const Library& library) {
    PackPlan plan{&library, library.packedClips(), project.settings};
    for (const auto& [ref, override] : project.clipOverrides) {
        const std::vector<std::size_t> clips = library.find(ref);
        // One under the clip's present name comes before one under a former name.
        if (!clips.empty() &&
            (!plan.overrides.contains(clips.front()) || library.source(clips.front()).name == ref.name))
            plan.overrides[clips.front()] = override;
    }
    return plan;
}

PackPlan requirePlan(const ClipProject& project, const PreparedClips& clips) {
    if (!clips.faults.empty())
        throw Error(clips.faults.front().cause);
    if (clips.library.packedClips().empty())
        throw Error(clips.library.assets().front().file + ": the recipe leaves every clip out of the pack");
    return planOf(project, clips.library);
}

std::vector<std::string> overrideWarnings(const ClipProject& project, const Library& library) {
    std::vector<std::string> warnings;
    std::set<std::string> strayClips;
    std::set<std::string> strayBones;
    for (const BoneOverride& bone : project.settings.bones)
        strayBones.insert(bone.bone);
    for (const auto& [ref, override] : project.clipOverrides) {
        const std::vector<std::size_t> clips = library.find(ref);
        if (clips.empty())
            strayClips.insert(ref.name);
        if (clips.size() > 1)
            warnings.push_back(counted(clips.size(), "file") + " have a clip " + inQuotes(ref.name) +
                               ", so its settings go to the first, " + inQuotes(library.source(clips.front()).name));
        for (const BoneOverride& bone : override.bones)
            strayBones.insert(bone.bone);
    }
    const Rig& rig = library.assets().front().rig;
    for (std::size_t row = 0; row < rig.bones.size() + rig.morphs.size(); ++row)
        strayBones.erase(rowName(rig, row));
    warnOfStrays("clip", strayClips, warnings);
    warnOfStrays("bone", strayBones, warnings);
    return warnings;
}

void pinClips(ClipProject& project, const Library& library, std::span<const Path> sources) {
    std::set<std::string> files;
    for (const Path& source : sources)
        files.insert(canonicalPath(source));
    visitClipRefs(project, [&](ClipRef& ref) {
        // The steps up to the one that renames the clip need the name as it was.
        if (library.isFormerName(ref.name))
            return;
        std::vector<std::size_t> clips = library.find(ref);
        std::erase_if(clips, [&](std::size_t clip) { return !files.contains(library.refOf(clip).file); });
        if (clips.size() == 1)
            ref = library.refOf(clips.front());
    });
}

} // namespace posepress
