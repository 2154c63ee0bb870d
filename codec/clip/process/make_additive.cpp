#include "codec/clip/process/make_additive.h"

#include "codec/clip/additive.h"
#include "codec/clip/baking.h"
#include "codec/clip/process/step_support.h"

namespace posepress {
namespace {

/// The reference as a clip of the additive one's rig, whose rest pose may be another.
SourceClip referenceMotion(const Rig& rig, const Rig& referenceRig, const SourceClip& reference,
                           std::optional<double> poseSeconds) {
    SourceClip motion{reference.name, reference.durationSeconds, reference.fps, {}};
    for (const Track track : allTracks(rig)) {
        Curve curve = curveOrRest(referenceRig, reference, track);
        if (poseSeconds)
            curve = constantCurve(track, CurvePlayer(curve).exactlyAt(*poseSeconds));
        addUnlessAtRest(std::move(curve), rig, 0, motion.curves);
    }
    return motion;
}

} // namespace

void MakeAdditive::apply(Library& library) const {
    const std::optional<std::size_t> base =
        reference ? std::optional(steps::requireClip(library, *reference)) : std::nullopt;
    if (base && library.source(*base).additive)
        throw Error(steps::placeOf(library, *base) + " is additive itself, and so cannot be a reference");
    const std::optional<double> seconds =
        base && poseSeconds ? std::optional(steps::requireTime(library, *base, *poseSeconds)) : std::nullopt;

    std::vector<std::size_t> chosen = steps::requireClips(library, clips);
    if (clips.empty())
        std::erase_if(chosen, [&](std::size_t clip) { return clip == base || library.source(clip).additive; });
    if (chosen.empty())
        throw Error(library.assets().front().file + ": there is no other clip to make additive");
    // A clip may be additive to a pose of its own, and is then replaced on the way.
    const SourceClip baseClip = base ? library.source(*base) : SourceClip();
    for (const std::size_t clip : chosen) {
        SourceClip source = library.source(clip);
        if (source.additive)
            throw Error(steps::placeOf(library, clip) + " is additive already");
        if (clip == base && !seconds)
            throw Error(steps::placeOf(library, clip) +
                        " does not differ from itself; give the time of one of its poses");
        const Rig& rig = library.assetOf(clip).rig;
        const Rig& baseRig = base ? library.assetOf(*base).rig : rig;
        SourceClip motion = referenceMotion(rig, baseRig, baseClip, seconds);
        motion.durationSeconds = source.durationSeconds;
        source.additive =
            AdditiveReference{baseClip.name, seconds, std::make_shared<const SourceClip>(std::move(motion))};
        namingFile(steps::placeOf(library, clip), [&] { requireDifferences(rig, source); });
        steps::replaceClip(library, clip, std::move(source));
    }
}

} // namespace posepress
