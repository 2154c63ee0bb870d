#include "widgets/progress_strip.h"

#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/theme.h"

#include <QProgressBar>
#include <QToolButton>

namespace posepress {
namespace {

constexpr int barSteps = 100;
constexpr int maxLabelWidth = 320;

} // namespace

ProgressStrip::ProgressStrip(QWidget* parent) : QWidget(parent), label_(plainLabel({})), bar_(new QProgressBar) {
    bar_->setTextVisible(false);
    bar_->setFixedWidth(140);
    auto* cancel = new QToolButton;
    cancel->setIcon(themeIcon(Icon::Close));
    cancel->setToolTip(tr("Cancel"));
    // No taller than a line of text, or the whole window would shift whenever a task starts.
    cancel->setFixedHeight(fontMetrics().height());
    cancel->setStyleSheet("QToolButton { padding: 0 3px; }");
    cancel->setIconSize({cancel->height(), cancel->height()});

    rowOf({label_, bar_, cancel}, nullptr, {}, this);

    connect(cancel, &QToolButton::clicked, this, [this] {
        label_->setText(tr("Cancelling…"));
        emit cancelRequested();
    });
    hide();
}

void ProgressStrip::begin(const QString& task) {
    label_->setText(fontMetrics().elidedText(task, Qt::ElideMiddle, maxLabelWidth));
    bar_->setRange(0, 0);
    show();
}

void ProgressStrip::setShare(double share) {
    bar_->setRange(0, barSteps);
    bar_->setValue(qRound(share * barSteps));
}

} // namespace posepress
