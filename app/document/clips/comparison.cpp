#include "app/document/clips/comparison.h"

#include "app/document/clips/clip_document.h"

#include <algorithm>

namespace posepress {

Comparison::Comparison(const ClipDocument& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &ClipDocument::changed, this, &Comparison::update);

    connect(&samplingJob_, &Job::failed, this, [this](const QString& message) {
        emit failed(message);
        setSampled(nullptr);
    });
    for (const CodecInfo& info : codecs()) {
        connect(&lanes_[info.codec].job, &Job::failed, this, [this, codec = info.codec](const QString& message) {
            emit failed(message);
            setResult(codec, nullptr);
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

    for (auto& [codec, lane] : lanes_) {
        if (!isOutdated(codec))
            continue;
        if (lane.job.isRunning())
            restTimer_.start();
        else
            encode(codec);
    }
    emit activityChanged();
}

void Comparison::sample(const ClipChoice& choice) {
    choice_ = choice;
    for (auto& [codec, lane] : lanes_)
        lane.job.abandon();
    samplingJob_.start(
        tr("Sampling"),
        [choice, settings = document_.settings()](const Work& work) { return sampleClip(choice, settings, work); },
        [this](SampledClip sampled) { setSampled(std::make_shared<const SampledClip>(std::move(sampled))); });
}

void Comparison::setSampled(std::shared_ptr<const SampledClip> sampled) {
    sampled_ = std::move(sampled);
    for (auto& [codec, lane] : lanes_) {
        const bool isKnown = sampled_ && sampled_->original->settings.codec == codec;
        lane.result = isKnown ? sampled_->original : nullptr;
        lane.attempted = isKnown ? std::optional(lane.result->settings) : std::nullopt;
    }
    emit clipChanged();
    update();
}

CompressionSettings Comparison::settingsFor(Codec codec) const {
    CompressionSettings settings = document_.settings();
    settings.codec = codec;
    return settings;
}

bool Comparison::isOutdated(Codec codec) const {
    const std::optional<CompressionSettings>& attempted = lanes_.at(codec).attempted;
    return sampled_ && !samplingJob_.isRunning() && !(attempted && giveSameResult(*attempted, settingsFor(codec)));
}

void Comparison::encode(Codec codec) {
    Lane& lane = lanes_.at(codec);
    const CompressionSettings settings = settingsFor(codec);
    lane.attempted = settings;
    lane.job.start(
        tr("Encoding"),
        [sampled = sampled_, settings](const Work& work) { return evaluateCodec(*sampled, settings, work.quiet()); },
        [this, codec](CodecResult result) {
            setResult(codec, std::make_shared<const CodecResult>(std::move(result)));
        });
}

void Comparison::setResult(Codec codec, std::shared_ptr<const CodecResult> result) {
    lanes_.at(codec).result = std::move(result);
    if (isOutdated(codec))
        encode(codec);
    emit resultChanged(codec);
    emit activityChanged();
}

void Comparison::restartOutdated() {
    for (const auto& [codec, lane] : lanes_) {
        if (isOutdated(codec))
            encode(codec);
    }
}

} // namespace posepress
