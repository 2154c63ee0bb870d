#include "app/document/clips/project_survey.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "codec/core/error.h"

#include <algorithm>

namespace posepress {
namespace {

std::shared_ptr<const ClipSurvey> surveyClip(const ClipChoice& choice, const CompressionSettings& settings,
                                             const Work& work) {
    const Library& library = *choice.library;
    const auto make = [&] {
        const Rig& rig = library.assetOf(choice.index).rig;
        const Clip clip = library.sample(choice.index);
        const CompressedClip compressed =
            ClipEncoder{library, *choice.cache}.compress(choice.index, settings, work, clip);
        return ClipSurvey{settings, compressed.figures,
                          findProblems({rig, clip, compressed.player(), settings}, compressed.errors, work),
                          visibleErrorMm(rig, clip)};
    };
    const auto memoryBytes = [](const ClipSurvey& survey) {
        return sizeof survey + 2 * std::span(survey.figures.trackBits).size_bytes();
    };
    return choice.cache->get<ClipSurvey>(library.digestOf(choice.index), essentialsOf(settings), work, make,
                                         memoryBytes);
}

std::shared_ptr<const ClipSurvey> failedSurvey(const CompressionSettings& settings, const QString& cause) {
    return std::make_shared<const ClipSurvey>(ClipSurvey{.settings = settings, .failure = cause});
}

} // namespace

ProjectSurvey::ProjectSurvey(const ClipDocument& document, const Comparison& comparison, QObject* parent)
    : QObject(parent), document_(document), comparison_(comparison) {
    connect(&document, &ClipDocument::changed, this, &ProjectSurvey::followDocument);
    connect(&job_, &Job::failed, this, [this](const QString& message) {
        // Any change abandons the job, so its clip is still the next.
        if (const auto clip = nextClip())
            store(*clip, failedSurvey(document_.settingsOf(*clip), message));
    });
}

const ClipSurvey* ProjectSurvey::result(std::size_t clip) const {
    return clips_[clip].latest.get();
}

std::size_t ProjectSurvey::pendingCount() const {
    return static_cast<std::size_t>(std::ranges::count(clips_, false, &Entry::isUpToDate));
}

std::optional<std::size_t> ProjectSurvey::packBytes() const {
    std::size_t bytes = overheadBytes_;
    for (const std::size_t clip : packClips_) {
        if (!isUpToDate(clip) || !result(clip)->failure.isEmpty())
            return std::nullopt;
        bytes += result(clip)->figures.bytes;
    }
    return bytes;
}

void ProjectSurvey::followDocument() {
    job_.abandon();
    if (library_ != document_.library()) {
        library_ = document_.library();
        clips_.assign(library_->clipCount(), {});
        packClips_ = library_->packedClips();
        overheadBytes_ = packOverheadBytes(*library_, packClips_);
        try {
            refusal_.clear();
            library_->checkSize(packClips_);
        } catch (const Error& error) {
            refusal_ = QString::fromUtf8(error.what());
        }
    }
    for (std::size_t clip = 0; clip < clips_.size(); ++clip)
        lookUp(clip);
    restTimer_.start();
    emit changed();
}

void ProjectSurvey::lookUp(std::size_t clip) {
    const CompressionSettings settings = document_.settingsOf(clip);
    auto& [latest, isUpToDate] = clips_[clip];
    if (!refusal_.isEmpty())
        latest = failedSurvey(settings, refusal_);
    else if (auto known = document_.cache()->find<ClipSurvey>(library_->digestOf(clip), essentialsOf(settings)))
        latest = std::move(known);
    isUpToDate = latest && giveSameResult(latest->settings, settings);
}

std::optional<std::size_t> ProjectSurvey::nextClip() const {
    for (std::size_t step = 0; step < clips_.size(); ++step) {
        const std::size_t clip = (document_.currentClip() + step) % clips_.size();
        if (!isUpToDate(clip))
            return clip;
    }
    return std::nullopt;
}

void ProjectSurvey::measureNext() {
    const std::optional<std::size_t> clip = nextClip();
    if (!clip)
        return;
    if (!comparison_.isSettled()) {
        restTimer_.start();
        return;
    }
    job_.start(
        tr("Measuring"),
        [choice = ClipChoice{library_, *clip, document_.cache()}, settings = document_.settingsOf(*clip)](
            const Work& work) { return surveyClip(choice, settings, {.threads = 1, .cancelled = work.cancelled}); },
        [this, clip](std::shared_ptr<const ClipSurvey> result) { store(*clip, std::move(result)); });
}

void ProjectSurvey::store(std::size_t clip, std::shared_ptr<const ClipSurvey> result) {
    clips_[clip] = {std::move(result), true};
    measureNext();
    if (pendingCount() == 0)
        emit changed();
    else if (!reportTimer_.isActive())
        reportTimer_.start();
}

} // namespace posepress
