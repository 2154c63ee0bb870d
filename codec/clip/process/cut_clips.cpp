#include "codec/clip/process/cut_clips.h"

#include "codec/clip/curve_edits.h"
#include "codec/clip/process/step_support.h"
#include "codec/clip/resample.h"
#include "codec/clip/root_path.h"

#include <utility>

namespace posepress {
namespace {

std::vector<RootKey> cutRootMotion(std::span<const RootKey> keys, const TimeRange& range) {
    if (keys.size() < 2)
        return {keys.begin(), keys.end()};
    std::vector<RootKey> onFrames(keys.begin(), keys.end());
    for (RootKey& key : onFrames)
        key.seconds = range.onFrame(key.seconds);
    std::vector<RootKey> cut{rootAt(onFrames, range.fromSeconds)};
    std::ranges::copy_if(onFrames, std::back_inserter(cut), [&](const RootKey& key) {
        return key.seconds > range.fromSeconds && key.seconds < range.toSeconds;
    });
    cut.push_back(rootComingTo(onFrames, range.toSeconds));
    for (RootKey& key : cut)
        key.seconds -= range.fromSeconds;
    return cut;
}

SourceClip cutClip(const SourceClip& whole, const TimeRange& range) {
    return steps::withReference(whole, [&range](const SourceClip& clip) {
        SourceClip cut = steps::withoutCurves(clip);
        cut.durationSeconds = range.toSeconds - range.fromSeconds;
        for (const Curve& curve : clip.curves)
            cut.curves.push_back(cutCurve(curve, range));
        cut.rootMotion = cutRootMotion(clip.rootMotion, range);
        if (cut.fileAnimation)
            cut.fileAnimation->cutFromSeconds = cut.fileAnimation->cutFromSeconds.value_or(0) + range.fromSeconds;
        const double slackSeconds = keySnapSeconds(range.toSeconds);
        std::erase_if(cut.events, [&](const ClipEvent& event) {
            return event.seconds < range.fromSeconds - slackSeconds || event.seconds > range.toSeconds + slackSeconds;
        });
        for (ClipEvent& event : cut.events)
            event.seconds = std::clamp(event.seconds - range.fromSeconds, 0.0, cut.durationSeconds);
        return cut;
    });
}

SourceClip requireCut(const Library& library, std::size_t clip, double fromSeconds, std::optional<double> toSeconds) {
    const SourceClip& source = library.source(clip);
    const double fps = snapFrameRate(source.fps);
    // A frame's time is typed with a few decimals.
    const auto meant = [&](double typed) {
        const double seconds = steps::requireTime(library, clip, typed);
        const double frameSeconds = std::round(seconds * fps) / fps;
        return std::abs(frameSeconds - seconds) <= 1e-6 + runtime::format::roundingSeconds(seconds) ? frameSeconds
                                                                                                    : seconds;
    };
    const TimeRange range{meant(fromSeconds), meant(toSeconds.value_or(source.durationSeconds)), fps};
    if (range.toSeconds <= range.fromSeconds)
        throw Error(steps::placeOf(library, clip) + ": the range must end after it starts");
    return cutClip(source, range);
}

} // namespace

double leadInSeconds(const SourceClip& clip) {
    double firstSeconds = clip.durationSeconds;
    for (const Curve& curve : clip.curves) {
        if (curve.timesSeconds.size() > 1)
            firstSeconds = std::min(firstSeconds, curve.timesSeconds.front());
    }
    if (clip.rootMotion.size() > 1) {
        const RootKey& start = clip.rootMotion.front();
        const RootKey then = rootAt(clip.rootMotion, firstSeconds);
        if (then.positionMetres != start.positionMetres || then.headingRadians != start.headingRadians)
            return 0;
    }
    // Less is an exporter's rounding.
    constexpr double shortestSeconds = 1e-3;
    return firstSeconds >= shortestSeconds && firstSeconds < clip.durationSeconds ? firstSeconds : 0;
}

std::vector<std::size_t> clipsWithLeadIn(const Library& library) {
    std::vector<std::size_t> clips = library.packedClips();
    std::erase_if(clips, [&](std::size_t clip) { return leadInSeconds(library.source(clip)) == 0; });
    return clips;
}

void TrimClip::apply(Library& library) const {
    const std::size_t index = steps::requireClip(library, clip);
    steps::replaceClip(library, index, requireCut(library, index, fromSeconds, toSeconds));
}

void TrimLeadIn::apply(Library& library) const {
    for (const std::size_t clip : steps::requireClips(library, clips)) {
        if (const double seconds = leadInSeconds(library.source(clip)); seconds > 0)
            steps::replaceClip(library, clip, requireCut(library, clip, seconds, std::nullopt));
    }
}

void SplitClip::apply(Library& library) const {
    const std::size_t whole = steps::requireClip(library, clip);
    steps::requireFreeName(library, name);
    SourceClip part = requireCut(library, whole, fromSeconds, toSeconds);
    part.name = name;
    part.isLooping = false;
    library.addClip(whole, std::make_shared<const SourceClip>(std::move(part)));
    library.leaveOutOfPack(whole);
}

void RenameClip::apply(Library& library) const {
    const std::size_t renamed = steps::requireClip(library, clip);
    SourceClip source = library.source(renamed);
    if (source.name == name)
        return;
    steps::requireFreeName(library, name);
    const std::string formerName = std::exchange(source.name, name);
    steps::replaceClip(library, renamed, std::move(source));
    for (std::size_t other = 0; other < library.clipCount(); ++other) {
        if (const auto& reference = library.source(other).additive; reference && reference->clipName == formerName) {
            SourceClip additive = library.source(other);
            additive.additive = AdditiveReference{name, reference->poseSeconds, reference->motion};
            steps::replaceClip(library, other, std::move(additive));
        }
    }
}

void LeaveOutClip::apply(Library& library) const {
    library.leaveOutOfPack(steps::requireClip(library, clip));
}

} // namespace posepress
