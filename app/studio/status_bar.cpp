#include "app/studio/status_bar.h"

#include "app/document/comparison.h"
#include "app/document/project/budget_fitter.h"
#include "app/document/project/source_watcher.h"
#include "app/studio/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/progress_strip.h"
#include "widgets/text.h"

namespace posepress {
namespace {

constexpr int messageMilliseconds = 15'000;

QString counted(std::size_t count, const QString& one, const QString& many) {
    return QString("%L1 ").arg(count) + (count == 1 ? one : many);
}

} // namespace

StatusBar::StatusBar(const ClipDocument& document, const Comparison& comparison, QWidget* parent)
    : QStatusBar(parent), comparison_(comparison), clip_(plainLabel({}, TextStyle::Muted)) {
    setSizeGripEnabled(false);
    clip_->setIndent(6);
    clip_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(clip_, 1);
    QLabel* activity = plainLabel({}, TextStyle::Muted);
    activity->setFixedWidth(fontMetrics().horizontalAdvance(tr("Encoding…")) + 8);
    addPermanentWidget(activity);

    connect(&document, &ClipDocument::opened, this, &QStatusBar::clearMessage);
    connect(&document, &ClipDocument::exported, this, &StatusBar::describeExport);
    connect(&document, &ClipDocument::fileExported, this,
            [this](const std::filesystem::path& file) { announce(tr("Exported %1").arg(fileNameOf(file))); });
    connect(&comparison, &Comparison::clipChanged, this, &StatusBar::describeClip);
    connect(&comparison, &Comparison::activityChanged, activity,
            [this, activity] { activity->setText(comparison_.isSettled() ? QString() : tr("Encoding…")); });
}

void StatusBar::track(Job& job) {
    auto* strip = new ProgressStrip;
    insertPermanentWidget(1, strip);
    strip->hide();
    connect(&job, &Job::started, this, &QStatusBar::clearMessage);
    connect(&job, &Job::started, strip, &ProgressStrip::begin);
    connect(&job, &Job::progressed, strip, &ProgressStrip::setShare);
    connect(&job, &Job::stopped, strip, &QWidget::hide);
    connect(strip, &ProgressStrip::cancelRequested, &job, &Job::cancel);
}

void StatusBar::follow(BudgetFitter& fitter) {
    track(fitter.job());
    connect(&fitter, &BudgetFitter::finished, this, [this](Budget budget, const BudgetFit& fit) {
        if (fit.fits) {
            announce(tr("Fitted into %1: it takes %2, with a max error of %3")
                         .arg(formatBytes(budget.bytes), formatBytes(fit.bytes), formatMm(fit.maxErrorMm)));
        }
    });
}

void StatusBar::follow(SourceWatcher& watcher) {
    track(watcher.job());
    connect(&watcher, &SourceWatcher::reloaded, this,
            [this](const std::filesystem::path& file) { announce(tr("Reloaded %1").arg(fileNameOf(file))); });
}

void StatusBar::announce(const QString& message) {
    showMessage(message, messageMilliseconds);
}

void StatusBar::describeClip() {
    const SampledClip* sampled = comparison_.sampled().get();
    if (!sampled) {
        clip_->clear();
        return;
    }
    const Clip& clip = sampled->clip;
    QStringList facts{fileNameOf(sampled->asset().file), toQString(clip.name),
                      counted(clip.frameCount, tr("frame"), tr("frames")),
                      counted(clip.boneCount, tr("bone"), tr("bones"))};
    if (clip.morphCount > 0)
        facts.append(counted(clip.morphCount, tr("morph target"), tr("morph targets")));
    const std::size_t triangleCount = sampled->choice.library->meshOf(sampled->choice.index).indices.size() / 3;
    facts.append(triangleCount > 0 ? counted(triangleCount, tr("triangle"), tr("triangles")) : tr("no mesh"));
    clip_->setText(facts.join("  ·  "));
}

void StatusBar::describeExport(const ExportReport& report) {
    announce(tr("Exported %1 to %2 (%3, max error %4), with the settings in %5")
                 .arg(counted(report.clipCount, tr("clip"), tr("clips")), fileNameOf(report.packFile),
                      formatBytes(report.packBytes), formatMm(report.maxErrorMm), fileNameOf(report.settingsFile)));
}

} // namespace posepress
