#include "app/document/clips/drafts.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/document/common/playback_clock.h"

namespace posepress {
namespace {

/// A whole clip that takes less needs no draft.
constexpr double quickSeconds = 0.012;
constexpr double secondsPerDraft = 0.004;
constexpr double fewestDraftFrames = 2;
constexpr double mostDraftFrames = 30;

/// Its frames are all there is of it.
Clip excerptOf(const Clip& clip, std::size_t firstFrame, std::size_t frameCount) {
    const auto poses = std::span(clip.poses).subspan(firstFrame * clip.boneCount, frameCount * clip.boneCount);
    const auto weights = std::span(clip.weights).subspan(firstFrame * clip.morphCount, frameCount * clip.morphCount);
    return {.name = clip.name,
            .fps = clip.fps,
            .lastIntervalFrames = firstFrame + frameCount == clip.frameCount ? clip.lastIntervalFrames : 1,
            .frameCount = frameCount,
            .boneCount = clip.boneCount,
            .morphCount = clip.morphCount,
            .poses = {poses.begin(), poses.end()},
            .weights = {weights.begin(), weights.end()},
            .steppedTracks = clip.steppedTracks,
            .marks = {},
            .origin = {.body = clip.origin.body, .base = clip.origin.base}};
}

} // namespace

void Drafts::Lane::clear() {
    job.abandon();
    draft.reset();
    attempted.reset();
}

Drafts::Drafts(const ClipDocument& document, const Comparison& comparison, const PlaybackClock& clock, QObject* parent)
    : QObject(parent), comparison_(comparison), clock_(clock) {
    for (const CodecInfo& info : codecs()) {
        if (methodInfo(info.codec).isLossy)
            lanes_[info.codec].job.setUrgent();
    }
    connect(&document, &ClipDocument::changed, this, [this, &document] {
        // Otherwise the settings are for a clip that is still being sampled.
        const SampledClip* sampled = comparison_.sampled().get();
        if (sampled && sampled->choice.library == document.library() && sampled->choice.index == document.currentClip())
            update();
    });
    connect(&comparison, &Comparison::resultChanged, this, &Drafts::update);
    connect(&comparison, &Comparison::clipChanged, this, [this] {
        for (auto& [codec, lane] : lanes_) {
            lane.clear();
            lane.wholeSeconds = 0;
        }
    });
}

const Draft* Drafts::of(const ClipMethod& method) const {
    const auto lane = isGlb(method) ? lanes_.end() : lanes_.find(std::get<Codec>(method));
    return lane != lanes_.end() && lane->second.draft ? &*lane->second.draft : nullptr;
}

void Drafts::update() {
    bool hasDropped = false;
    for (auto& [codec, lane] : lanes_) {
        const CodecResult* whole = comparison_.result(codec).get();
        const CompressionSettings settings = comparison_.settingsFor(codec);
        if (whole)
            lane.wholeSeconds =
                std::max({lane.wholeSeconds, whole->workSeconds, whole->compressed.figures.encodeSeconds});
        if (!whole || giveSameResult(whole->settings, settings)) {
            hasDropped = hasDropped || lane.draft;
            lane.clear();
        } else if (lane.wholeSeconds > quickSeconds && !lane.job.isRunning() &&
                   !(lane.attempted && giveSameResult(*lane.attempted, settings))) {
            start(lane, settings);
        }
    }
    if (hasDropped)
        emit changed();
}

void Drafts::start(Lane& lane, const CompressionSettings& settings) {
    const std::size_t wholeCount = comparison_.sampled()->clip.frameCount;
    const double affordable = static_cast<double>(wholeCount) * secondsPerDraft / lane.wholeSeconds;
    const std::size_t count =
        std::min(static_cast<std::size_t>(std::clamp(affordable, fewestDraftFrames, mostDraftFrames)), wholeCount);
    const std::size_t first = std::min<std::size_t>(clock_.playhead().frame, wholeCount - count);
    lane.attempted = settings;
    // What makes it fail also fails the whole clip, which reports that.
    lane.job.start(
        tr("Drafting"),
        [sampled = comparison_.sampled(), settings, first, count](const Work& work) {
            return Draft{settings, first,
                         compressClip(sampled->asset().rig, excerptOf(sampled->clip, first, count), settings,
                                      {1, work.cancelled})};
        },
        [this, &lane](Draft draft) {
            lane.draft = std::move(draft);
            emit changed();
            update();
        });
}

} // namespace posepress
