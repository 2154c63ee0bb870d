#include "app/document/clips/tradeoff_survey.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"

#include <algorithm>

namespace posepress {

TradeoffSurvey::TradeoffSurvey(const ClipDocument& document, const Comparison& comparison, QObject* parent)
    : QObject(parent), document_(document), comparison_(comparison) {
    connect(&document, &ClipDocument::changed, this, &TradeoffSurvey::plan);
    connect(&comparison, &Comparison::activityChanged, this, &TradeoffSurvey::schedule);
    connect(&comparison, &Comparison::clipChanged, this, [this] {
        samples_.clear();
        plan();
    });
    // Settings that fail leave a gap in the curve. The comparison reports the cause if the user chooses them.
    connect(&job_, &Job::failed, this, [this] { record(std::nullopt); });
}

void TradeoffSurvey::setActive(bool active) {
    isActive_ = active;
    schedule();
}

std::vector<TradeoffPoint> TradeoffSurvey::points(Codec codec) const {
    std::vector<TradeoffPoint> points;
    for (const Sample& sample : samples_) {
        if (sample.settings.codec == codec && sample.point)
            points.push_back({sample.settings, sample.point->bytes, sample.point->maxErrorMm});
    }
    return points;
}

std::size_t TradeoffSurvey::pendingCount() const {
    return static_cast<std::size_t>(std::ranges::count(samples_, false, &Sample::isMeasured));
}

void TradeoffSurvey::plan() {
    std::vector<Sample> planned;
    CompressionSettings current = document_.settings();
    for (const CodecInfo& info : codecs()) {
        current.codec = info.codec;
        for (const CompressionSettings& settings : tradeoffSettings(current)) {
            const auto known = std::ranges::find_if(
                samples_, [&](const Sample& sample) { return giveSameResult(sample.settings, settings); });
            planned.push_back(known == samples_.end() ? Sample{settings}
                                                      : Sample{settings, known->isMeasured, known->point});
        }
    }
    samples_ = std::move(planned);
    schedule();
    emit changed();
}

void TradeoffSurvey::schedule() {
    job_.abandon();
    if (isActive_ && comparison_.isSettled())
        restTimer_.start();
    else
        restTimer_.stop();
}

std::vector<TradeoffSurvey::Sample>::iterator TradeoffSurvey::nextSample() {
    return std::ranges::find(samples_, false, &Sample::isMeasured);
}

void TradeoffSurvey::measureNext() {
    if (nextSample() == samples_.end() || !comparison_.sampled())
        return;
    job_.start(
        tr("Measuring size against error"),
        [sampled = comparison_.sampled(), settings = nextSample()->settings](const Work& work) {
            const auto& [library, index, cache] = sampled->choice;
            return tradeoffPoint(
                settings,
                ClipEncoder{*library, *cache}.encode(index, settings, {1, work.cancelled}, &sampled->clip)->figures);
        },
        [this](std::optional<TradeoffPoint> point) { record(std::move(point)); });
}

void TradeoffSurvey::record(std::optional<TradeoffPoint> point) {
    // Planning abandons the job, so the next sample is still the one that was measured.
    Sample& sample = *nextSample();
    sample.isMeasured = true;
    sample.point = std::move(point);
    measureNext();
    emit changed();
}

} // namespace posepress
