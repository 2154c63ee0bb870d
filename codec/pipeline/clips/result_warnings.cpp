#include "codec/pipeline/clips/result_warnings.h"

#include "codec/clip/process/cut_clips.h"
#include "codec/io/text.h"

namespace posepress {
namespace {

/// The worst of the warnings of one kind that it is shown.
struct WorstWarning {
    std::string text;
    double sizeMm = 0;
    std::size_t count = 0;

    void consider(const std::string& clip, const std::optional<std::string>& warning, double mm) {
        if (warning && (count++ == 0 || mm > sizeMm)) {
            text = clip + *warning;
            sizeMm = mm;
        }
    }
};

} // namespace

std::optional<std::string> resamplingWarning(const ClipFigures& figures, const CompressionSettings& settings) {
    if (!figures.resamplingErrorMm || *figures.resamplingErrorMm <= settings.toleranceMm)
        return std::nullopt;
    return "resampling at " + shortNumber(figures.fps) + " fps loses " + shortNumber(*figures.resamplingErrorMm, 4) +
           " mm before any codec, more than the tolerance of " + shortNumber(settings.toleranceMm) + " mm";
}

std::optional<std::string> shortfallWarning(const Rig& rig, const ClipFigures& figures) {
    if (!figures.shortfall || figures.measure != Measure::Seen)
        return std::nullopt;
    return describe(rig, *figures.shortfall) + ", and the clip is stored within " +
           shortNumber(figures.codecErrorMm(), 4) + " mm";
}

std::optional<std::string> leadInWarning(const Library& library) {
    const std::vector<std::size_t> clips = clipsWithLeadIn(library);
    if (clips.empty())
        return std::nullopt;
    const SourceClip& first = library.source(clips.front());
    return library.assetOf(clips.front()).file + ": clip " + inQuotes(first.name) +
           " stands still until its first key at " + shortNumber(leadInSeconds(first), 4) +
           " s, which makes a loop hitch" +
           (clips.size() > 1 ? " (" + counted(clips.size(), "clip") + " start late)" : "") + "; --trim-lead-in " +
           inQuotes(clips.size() > 1 ? "*" : first.name) + " trims that";
}

std::vector<std::string> packWarnings(const PackPlan& plan, const CompressedPack& pack) {
    WorstWarning resampling;
    WorstWarning shortfall;
    for (std::size_t place = 0; place < plan.clips.size(); ++place) {
        const Asset& asset = plan.library->assetOf(plan.clips[place]);
        const ClipFigures& figures = pack.clips[place];
        const std::string clip = asset.file + ": clip " + inQuotes(figures.name) + ": ";
        resampling.consider(clip, resamplingWarning(figures, plan.settingsOf(plan.clips[place])),
                            figures.resamplingErrorMm.value_or(0));
        shortfall.consider(clip, shortfallWarning(asset.rig, figures),
                           figures.shortfall.value_or(Shortfall()).attainableMm);
    }
    std::vector<std::string> warnings;
    for (const WorstWarning& worst : {resampling, shortfall}) {
        if (worst.count > 0)
            warnings.push_back(worst.text +
                               (worst.count > 1 ? " (the worst of " + counted(worst.count, "clip") + ")" : ""));
    }
    return warnings;
}

} // namespace posepress
