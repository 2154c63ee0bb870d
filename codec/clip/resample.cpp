#include "codec/clip/resample.h"

#include "codec/clip/input_limits.h"
#include "codec/clip/source_player.h"
#include "codec/clip/track_samples.h"
#include "codec/core/error.h"
#include "codec/core/text.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace posepress {
namespace {

CurvePlayer::Value valueAtFrame(CurvePlayer& player, const Curve& curve, const Clip& clip, std::size_t frame) {
    const double seconds = clip.frameSeconds(frame);
    const bool isLast = frame + 1 == clip.frameCount;
    // A last step that rounding has put just past the last frame is still the clip's end pose.
    if (clip.marks.empty())
        return player.at(seconds + (isLast && curve.interpolation == Interpolation::Step ? 1e-3 / clip.fps : 0.0));
    const bool isBeforeCut =
        !isLast && clip.frameSeconds(frame + 1) - seconds <= runtime::format::roundingSeconds(seconds);
    return isBeforeCut ? player.comingTo(seconds) : player.exactlyAt(seconds);
}

void sampleCurve(const Rig& rig, const Curve& curve, Clip& clip) {
    CurvePlayer player(curve);
    const TrackValue rest = restValue(rig, curve.track);
    CurvePlayer::Value before{rest[0], rest[1], rest[2], rest[3]};
    for (std::size_t frame = 0; frame < clip.frameCount; ++frame) {
        CurvePlayer::Value value = valueAtFrame(player, curve, clip, frame);
        if (curve.track.channel == Channel::Rotation) {
            if (std::inner_product(value.begin(), value.end(), before.begin(), 0.0) < 0)
                std::transform(value.begin(), value.end(), value.begin(), std::negate());
            before = value;
        }
        TrackValue sample{};
        for (std::size_t component = 0; component < sample.size(); ++component) {
            if (!(std::abs(value[component]) <= limits::magnitude)) {
                throw Error("clip '" + clip.name + "': the " + describe(rig, curve.track) + " is " +
                            (std::isnan(value[component]) ? "not a number" : "too large") + " at frame " +
                            std::to_string(frame));
            }
            sample[component] = static_cast<float>(value[component]);
        }
        setValue(clip, curve.track, frame, sample);
    }
}

bool putsFramesOnKeys(double fps, std::span<const double> times) {
    return std::all_of(times.begin(), times.end(), [fps](double seconds) {
        // Some exporters round times to milliseconds or to a few decimals.
        const double slackFrames = std::max(0.02, 4 * keySnapSeconds(seconds) * fps);
        return std::abs(seconds * fps - std::round(seconds * fps)) <= slackFrames;
    });
}

/// The mean rate of the curve with most keys, if they are evenly spaced.
std::optional<double> bakedRate(std::span<const Curve> curves) {
    const auto densest = std::max_element(curves.begin(), curves.end(), [](const Curve& a, const Curve& b) {
        return a.timesSeconds.size() < b.timesSeconds.size();
    });
    const std::vector<double>& times = densest->timesSeconds;
    if (times.size() < 3 || times.back() <= times.front())
        return std::nullopt;
    const double fps = static_cast<double>(times.size() - 1) / (times.back() - times.front());
    for (std::size_t key = 0; key < times.size(); ++key) {
        if (std::abs((times[key] - times.front()) * fps - static_cast<double>(key)) > 0.1)
            return std::nullopt;
    }
    return snapFrameRate(fps);
}

} // namespace

double snapFrameRate(double fps) {
    return std::abs(fps - std::round(fps)) < 2e-4 * fps ? std::round(fps) : fps;
}

double inferFrameRate(std::span<const Curve> curves) {
    constexpr double usualFps = 30;
    constexpr double slowestFps = 10;
    std::vector<double> times;
    for (const Curve& curve : curves)
        times.insert(times.end(), curve.timesSeconds.begin(), curve.timesSeconds.end());
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());
    if (times.size() < 2)
        return usualFps;

    const std::optional<double> baked = bakedRate(curves);
    const bool isDense = baked && *baked >= slowestFps && *baked <= limits::maxFps;
    if (isDense && putsFramesOnKeys(*baked, times))
        return *baked;
    for (const double fps : {30.0, 24.0, 25.0, 60.0, 50.0, 48.0, 30000.0 / 1001, 24000.0 / 1001, 120.0, 100.0}) {
        if ((!isDense || fps >= *baked) && putsFramesOnKeys(fps, times))
            return fps;
    }
    if (isDense)
        return *baked;
    if (baked && *baked < slowestFps && putsFramesOnKeys(*baked, times))
        return *baked * std::ceil(usualFps / *baked);

    // Keys at free times: keep at least as many frames as the densest curve has keys.
    double fps = usualFps;
    for (const Curve& curve : curves) {
        const double span = curve.timesSeconds.back() - curve.timesSeconds.front();
        if (span * usualFps >= 1)
            fps = std::max(fps, std::ceil(static_cast<double>(curve.timesSeconds.size() - 1) / span));
    }
    return std::min(fps, limits::maxFps);
}

Clip withoutFrames(const Rig& rig, const SourceClip& source, std::optional<double> wantedFps) {
    const double fps = wantedFps.value_or(snapFrameRate(source.fps));
    if (!(fps >= limits::minFps && fps <= limits::maxFps))
        throw Error("clip '" + source.name + "': the frame rate must be from 0.001 to 10000, not " +
                    std::to_string(fps));
    Clip clip;
    clip.name = source.name;
    clip.fps = static_cast<float>(fps);
    clip.boneCount = rig.bones.size();
    clip.morphCount = rig.morphs.size();

    const double end = source.durationSeconds * clip.fps;
    const double slackFrames = std::max(1e-3, end * 0x1p-23);
    const double intervals = std::max(0.0, std::ceil(end - slackFrames));
    const std::size_t mostFrames = std::min(limits::frames, limits::keys / (clip.boneCount + clip.morphCount));
    if (!(end < static_cast<double>(mostFrames) - 1)) {
        throw Error("clip '" + source.name + "' is too long: at this frame rate it passes the limit of " +
                    std::to_string(mostFrames) + " frames for this skeleton");
    }
    clip.frameCount = static_cast<std::size_t>(intervals) + 1;
    if (intervals > end + slackFrames)
        clip.lastIntervalFrames = static_cast<float>(end - (intervals - 1));
    return clip;
}

void SampleAllowance::take(const Rig& rig, const SourceClip& source, std::optional<double> fps) {
    const std::size_t frameCount = withoutFrames(rig, source, fps).frameCount;
    const std::size_t rowCount = rig.bones.size() + rig.morphs.size();
    std::size_t framesOfSource = 0;
    for (const Curve& curve : source.curves)
        framesOfSource = std::max(framesOfSource, curve.timesSeconds.size() * limits::framesPerSourceKey);
    ++clipCount_;
    keys_ += frameCount * rowCount;
    keysBeyondSources_ += (frameCount - std::min(frameCount, framesOfSource)) * rowCount;
    largestClipKeys_ = std::max(largestClipKeys_, frameCount * rowCount);

    const bool isSparse = keysBeyondSources_ > limits::keysBeyondSources;
    if (!isSparse && keys_ <= limits::keysInPack)
        return;
    throw Error("clip '" + source.name + "'" + (clipCount_ > 1 ? " and " + counted(clipCount_ - 1, "other") : "") +
                " would pass the limit of " +
                std::to_string(isSparse ? limits::keysBeyondSources : limits::keysInPack) + " frames times bones" +
                (isSparse ? " for clips with few keys" : " in one pack") + "; take fewer clips, or a lower frame rate");
}

Clip resample(const Rig& rig, const SourceClip& source, std::optional<double> fps) {
    return withFrames(withoutFrames(rig, source, fps), rig, source);
}

Clip withFrames(Clip clip, const Rig& rig, const SourceClip& source) {
    clip.poses.reserve(clip.frameCount * clip.boneCount);
    for (std::size_t frame = 0; frame < clip.frameCount; ++frame) {
        for (const Bone& bone : rig.bones)
            clip.poses.push_back(bone.rest);
        for (const MorphTarget& morph : rig.morphs)
            clip.weights.push_back(morph.restWeight);
    }
    for (const Curve& curve : source.curves) {
        sampleCurve(rig, curve, clip);
        if (curve.interpolation == Interpolation::Step)
            clip.steppedTracks.push_back(curve.track);
    }
    return clip;
}

} // namespace posepress
