#include "app/studio/database/motion_preview.h"

#include "widgets/error_grid.h"

namespace posepress {

MotionPreview::MotionPreview(const DatabaseDocument& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::opened, this, [this] {
        source_.reset();
        show({});
        followDocument();
    });
    connect(&document, &Document::sourceChanged, this, [this] {
        if (!document_.built().result)
            followDocument();
    });
    connect(&document, &Document::resultChanged, this, [this] {
        if (document_.built().result)
            followDocument();
    });
    connect(&job_, &Job::started, this, &MotionPreview::activityChanged);
    connect(&job_, &Job::stopped, this, &MotionPreview::activityChanged);
    connect(&job_, &Job::failed, this, [this](const QString& message) {
        show({});
        emit failed(message);
    });
}

void MotionPreview::chooseMotion(std::size_t motion) {
    if (std::exchange(chosen_, motion) == motion)
        return;
    start();
    emit choiceChanged();
}

void MotionPreview::setFinishing(runtime::Finishing finishing) {
    finishing_ = finishing;
    start();
}

void MotionPreview::followDocument() {
    const auto before =
        std::exchange(source_, document_.built().source ? document_.built().source : document_.source());
    if (source_ != before) {
        // Files may have come and gone, so the choice is kept by name.
        const std::string name = before ? before->nameOf(chosen_) : std::string();
        chosen_ = 0;
        for (std::size_t motion = 0; motion < source_->motionCount(); ++motion) {
            if (source_->nameOf(motion) == name)
                chosen_ = motion;
        }
        emit sourceChanged();
    }
    start();
}

void MotionPreview::start() {
    if (!source_)
        return;
    const bool hasOriginal = shown_.original && shown_.original->choice.library.get() == &source_->outline() &&
                             shown_.original->choice.index == chosen_;
    const auto task = [source = source_, motion = chosen_, original = hasOriginal ? shown_.original : nullptr,
                       result = document_.built().result, finishing = finishing_](const Work& work) {
        Shown shown{original ? original : std::make_shared<const SampledClip>(sampleMotion(source, motion, work)),
                    nullptr, nullptr};
        if (!result)
            return shown;
        work.throwIfCancelled();
        shown.decoded = std::make_shared<const DecodedMotion>(decodeMotion(*shown.original, result, finishing));
        const ErrorMap& map = shown.decoded->measured.map;
        shown.errors = std::make_shared<const ErrorGrid>(
            map.rowCount, std::shared_ptr<const std::vector<float>>(shown.decoded, &map.errorsMm));
        return shown;
    };
    job_.start(tr("Decoding"), task, [this](Shown shown) { show(std::move(shown)); });
}

void MotionPreview::show(Shown shown) {
    const Shown before = std::exchange(shown_, std::move(shown));
    emit shownChanged(shown_.original != before.original);
}

} // namespace posepress
