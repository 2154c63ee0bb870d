#include "app/studio/status_bar.h"

#include "app/document/common/job.h"
#include "widgets/labels.h"
#include "widgets/progress_strip.h"

namespace posepress {
namespace {

constexpr int messageMilliseconds = 15'000;

} // namespace

StatusBar::StatusBar(QWidget* parent)
    : QStatusBar(parent), facts_(plainLabel({}, TextStyle::Muted)), activity_(plainLabel({}, TextStyle::Muted)) {
    setSizeGripEnabled(false);
    facts_->setIndent(6);
    facts_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(facts_, 1);
    activity_->setFixedWidth(fontMetrics().horizontalAdvance(tr("Encoding…")) + 8);
    addPermanentWidget(activity_);
}

void StatusBar::track(Job& job) {
    auto* strip = new ProgressStrip;
    insertPermanentWidget(1, strip);
    strip->hide();
    connect(&job, &Job::started, strip, &ProgressStrip::begin);
    connect(&job, &Job::progressed, strip, &ProgressStrip::setShare);
    connect(&job, &Job::stopped, strip, &QWidget::hide);
    connect(strip, &ProgressStrip::cancelRequested, &job, &Job::cancel);
    connect(&job, &QObject::destroyed, strip, &QObject::deleteLater);
}

void StatusBar::announce(const QString& message) {
    showMessage(message, messageMilliseconds);
}

void StatusBar::setStatus(const QStringList& facts, const QString& activity) {
    facts_->setText(facts.join("  ·  "));
    activity_->setText(activity);
}

} // namespace posepress
