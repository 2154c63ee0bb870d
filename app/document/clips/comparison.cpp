#include "app/document/clips/comparison.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/glb_previewer.h"

#include <algorithm>

namespace posepress {

Comparison::Comparison(const ClipDocument& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &ClipDocument::changed, this, &Comparison::update);

    connect(&samplingJob_, &Job::failed, this, [this](const QString& message) {
        emit failed(message);
        setSampled(nullptr);
    });
    for (const ClipMethodInfo& info : clipMethods()) {
        connect(&lanes_[info.method].job, &Job::failed, this, [this, method = info.method](const QString& message) {
            emit failed(message);
            setResult(method, nullptr);
        });
    }
}

bool Comparison::isSettled() const {
    return !samplingJob_.isRunning() &&
           std::none_of(lanes_.begin(), lanes_.end(), [](const auto& entry) { return entry.second.job.isRunning(); });
}

void Comparison::update() {
    const ClipChoice wanted{document_.library(), document_.currentClip(), document_.cache()};
    if (wanted != choice_)
        sample(wanted);
    if (Lane& lane = lanes_.at(StandardGlb()); !document_.previewsGlb() && lane.attempted) {
        lane.job.abandon();
        lane.attempted.reset();
        setResult(StandardGlb(), nullptr);
    }

    for (auto& [method, lane] : lanes_) {
        if (!isOutdated(method))
            continue;
        if (lane.job.isRunning())
            restTimer_.start();
        else
            encode(method);
    }
    emit activityChanged();
}

void Comparison::sample(const ClipChoice& choice) {
    choice_ = choice;
    if (!glb_ || !glb_->isFor(document_.shownClips()))
        glb_ = std::make_shared<GlbPreviewer>(document_.shownClips());
    for (auto& [method, lane] : lanes_)
        lane.job.abandon();
    samplingJob_.start(
        tr("Sampling"),
        [choice, settings = document_.settings()](const Work& work) { return sampleClip(choice, settings, work); },
        [this](SampledClip sampled) { setSampled(std::make_shared<const SampledClip>(std::move(sampled))); });
}

void Comparison::setSampled(std::shared_ptr<const SampledClip> sampled) {
    sampled_ = std::move(sampled);
    for (auto& [method, lane] : lanes_) {
        const bool isKnown = sampled_ && sampled_->original->method() == method;
        lane.result = isKnown ? sampled_->original : nullptr;
        lane.attempted = isKnown ? std::optional(lane.result->settings) : std::nullopt;
    }
    emit clipChanged();
    update();
}

CompressionSettings Comparison::settingsFor(ClipMethod method) const {
    CompressionSettings settings = document_.settings();
    // A GLB goes by the same settings as the adaptive codec.
    settings.codec = isGlb(method) ? Codec::Adaptive : std::get<Codec>(method);
    return settings;
}

bool Comparison::isOutdated(ClipMethod method) const {
    const Lane& lane = lanes_.at(method);
    if (!sampled_ || samplingJob_.isRunning() || (isGlb(method) && !document_.previewsGlb()))
        return false;
    return !lane.attempted || !giveSameResult(*lane.attempted, settingsFor(method)) ||
           (isGlb(method) && lane.attemptedGlb != document_.project().glb);
}

void Comparison::encode(ClipMethod method) {
    Lane& lane = lanes_.at(method);
    const CompressionSettings settings = settingsFor(method);
    lane.attempted = settings;
    lane.attemptedGlb = document_.project().glb;
    lane.job.start(
        tr("Encoding"),
        [sampled = sampled_, settings, previewer = isGlb(method) ? glb_ : nullptr,
         glb = lane.attemptedGlb](const Work& work) {
            return previewer ? previewer->evaluate(*sampled, settings, glb, work.quiet())
                             : evaluateCodec(*sampled, settings, work.quiet());
        },
        [this, method](CodecResult result) {
            setResult(method, std::make_shared<const CodecResult>(std::move(result)));
        });
}

void Comparison::setResult(ClipMethod method, std::shared_ptr<const CodecResult> result) {
    lanes_.at(method).result = std::move(result);
    if (isOutdated(method))
        encode(method);
    emit resultChanged(method);
    emit activityChanged();
}

void Comparison::restartOutdated() {
    for (const auto& [method, lane] : lanes_) {
        if (isOutdated(method))
            encode(method);
    }
}

} // namespace posepress
