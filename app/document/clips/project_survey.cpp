#include "app/document/clips/project_survey.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "codec/core/error.h"

#include <QTimer>

#include <algorithm>

namespace posepress {
namespace {

/// Longer than the pauses within a drag.
constexpr std::chrono::milliseconds surveyDelay{300};
constexpr std::chrono::milliseconds reportInterval{150};
constexpr std::size_t resultsKeptPerClip = 8;

ClipSurvey surveyClip(const ClipChoice& choice, const CompressionSettings& settings, const Work& work) {
    try {
        const Library& library = *choice.library;
        const Rig& rig = library.assetOf(choice.index).rig;
        const Clip clip = library.sample(choice.index, choice.fps);
        const CompressedClip compressed = compressClip(rig, clip, settings, work);
        const std::vector<double> shellsMetres = shellDistancesMetres(rig, settings);
        return {settings, compressed.figures,
                findProblems({rig, clip, compressed.player(), shellsMetres}, compressed.errors,
                             library.source(choice.index), work)};
    } catch (const Error& error) {
        return {.settings = settings, .failure = QString::fromUtf8(error.what())};
    }
}

} // namespace

ProjectSurvey::ProjectSurvey(const ClipDocument& document, const Comparison& comparison, QObject* parent)
    : QObject(parent), document_(document), comparison_(comparison), restTimer_(new QTimer(this)),
      reportTimer_(new QTimer(this)) {
    restTimer_->setSingleShot(true);
    restTimer_->setInterval(surveyDelay);
    reportTimer_->setSingleShot(true);
    reportTimer_->setInterval(reportInterval);
    connect(restTimer_, &QTimer::timeout, this, &ProjectSurvey::measureNext);
    connect(reportTimer_, &QTimer::timeout, this, &ProjectSurvey::changed);
    connect(&document, &ClipDocument::changed, this, &ProjectSurvey::followDocument);
    connect(&job_, &Job::failed, this, [this](const QString& message) {
        // Any change abandons the job, so its clip is still the next.
        if (const auto clip = nextClip())
            store(*clip, {.settings = document_.settingsOf(*clip), .failure = message});
    });
}

const ClipSurvey* ProjectSurvey::result(std::size_t clip) const {
    return clips_[clip].results.empty() ? nullptr : &clips_[clip].results.front();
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
    if (library_ != document_.library() || fps_ != document_.project().fps) {
        library_ = document_.library();
        fps_ = document_.project().fps;
        clips_.assign(library_->clipCount(), {});
        packClips_.clear();
    }
    if (packClips_ != document_.packClips()) {
        packClips_ = document_.packClips();
        overheadBytes_ = packOverheadBytes({library_.get(), packClips_});
    }
    for (std::size_t clip = 0; clip < clips_.size(); ++clip)
        lookUp(clip);
    restTimer_->start();
    emit changed();
}

void ProjectSurvey::lookUp(std::size_t clip) {
    const CompressionSettings settings = document_.settingsOf(clip);
    auto& [results, isUpToDate] = clips_[clip];
    const auto known = std::ranges::find_if(
        results, [&](const ClipSurvey& result) { return giveSameResult(result.settings, settings); });
    isUpToDate = known != results.end();
    if (isUpToDate)
        std::rotate(results.begin(), known, known + 1);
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
        restTimer_->start();
        return;
    }
    job_.start(
        tr("Measuring"),
        [choice = ClipChoice{library_, *clip, fps_}, settings = document_.settingsOf(*clip)](const Work& work) {
            return surveyClip(choice, settings, {.threads = 1, .cancelled = work.cancelled});
        },
        [this, clip](ClipSurvey result) { store(*clip, std::move(result)); });
}

void ProjectSurvey::store(std::size_t clip, ClipSurvey result) {
    Entry& entry = clips_[clip];
    entry.results.push_front(std::move(result));
    if (entry.results.size() > resultsKeptPerClip)
        entry.results.pop_back();
    entry.isUpToDate = true;
    measureNext();
    if (pendingCount() == 0)
        emit changed();
    else if (!reportTimer_->isActive())
        reportTimer_->start();
}

} // namespace posepress
