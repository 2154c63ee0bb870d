#include "app/studio/clips/project/budget_bar.h"

#include "app/document/clips/budget_fitter.h"
#include "app/document/clips/project_survey.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/project/budget_dialog.h"
#include "widgets/project/marks.h"
#include "widgets/text.h"

#include <QGridLayout>
#include <QPushButton>

namespace posepress {

BudgetBar::BudgetBar(ClipDocument& document, const ProjectSurvey& survey, BudgetFitter& fitter, QWidget* parent)
    : QWidget(parent), document_(document), survey_(survey), fitter_(fitter),
      fitAction_(
          makeAction({"fitBudget", tr("Fit to &Budget…"), {Qt::CTRL | Qt::Key_B}}, this, [this] { askForBudget(); })),
      total_(plainLabel({})), excess_(plainLabel({})), fitAgain_(new QPushButton(tr("Fit Again"))) {
    setStyleSheet("posepress--BudgetBar > QPushButton { padding: 3px 8px; }");
    auto* fit = new QPushButton(tr("Budget…"));
    fit->setToolTip(fitAction_->toolTip());
    total_->setObjectName("packTotal");
    excess_->setObjectName("budgetExcess");
    fitAgain_->setObjectName("fitAgain");
    setMarkColor(*excess_, Mark::OverLimit);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(7, 3, 4, 3);
    grid->setSpacing(3);
    grid->setColumnStretch(0, 1);
    int row = 0;
    for (const auto& [label, button] : {std::pair{total_, fit}, std::pair{excess_, fitAgain_}}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        button->setFocusPolicy(Qt::TabFocus);
        grid->addWidget(label, row, 0);
        grid->addWidget(button, row++, 1);
    }

    fitAction_->setEnabled(false);
    connect(fit, &QPushButton::clicked, fitAction_, &QAction::trigger);
    connect(fitAgain_, &QPushButton::clicked, this, [this] {
        if (const std::optional<std::size_t> bytes = document_.project().budgetBytes)
            fitter_.fit({Scope::AllClips, *bytes});
    });
    connect(&survey, &ProjectSurvey::changed, this, &BudgetBar::showTotal);
    connect(&fitter.job(), &Job::started, fitAgain_, [this] { fitAgain_->setEnabled(false); });
    connect(&fitter.job(), &Job::stopped, fitAgain_, [this] { fitAgain_->setEnabled(true); });
}

void BudgetBar::askForBudget() {
    document_.leaveProfile();
    const ClipSurvey* clip = survey_.result(document_.currentClip());
    const bool hasClipBytes = survey_.isUpToDate(document_.currentClip()) && clip->failure.isEmpty();
    auto* dialog = new BudgetDialog({.clip = toQString(document_.currentClipName()),
                                     .packBytes = survey_.packBytes(),
                                     .clipBytes = hasClipBytes ? std::optional(clip->figures.bytes) : std::nullopt,
                                     .packBudgetBytes = document_.project().budgetBytes,
                                     .startsWithClip = document_.scope() == Scope::ThisClip},
                                    window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        fitter_.fit({dialog->isForPack() ? Scope::AllClips : Scope::ThisClip, dialog->bytes()});
    });
    connect(dialog, &BudgetDialog::removalRequested, this,
            [this] { document_.edit(tr("Remove Budget"), [](ClipProject& project) { project.budgetBytes.reset(); }); });
    dialog->open();
}

QString BudgetBar::totalText() const {
    const std::optional<std::size_t> bytes = survey_.packBytes();
    const std::optional<std::size_t> budgetBytes = document_.shownProject().budgetBytes;
    const std::size_t clipCount = document_.library()->clipCount();
    if (bytes && budgetBytes)
        return tr("Pack: %1 of %2").arg(formatBytes(*bytes), formatBytes(*budgetBytes));
    if (bytes)
        return tr("Pack: %1").arg(formatBytes(*bytes));
    if (survey_.pendingCount() == 0)
        return tr("Pack: a clip has failed");
    return tr("Measuring %1 of %2…").arg(clipCount - survey_.pendingCount() + 1).arg(clipCount);
}

void BudgetBar::showTotal() {
    const std::optional<std::size_t> bytes = survey_.packBytes();
    const std::optional<std::size_t> budgetBytes = document_.shownProject().budgetBytes;
    fitAction_->setEnabled(true);
    total_->setText(totalText());
    total_->setToolTip(bytes ? tr("%L1 bytes, with the skeleton and the directory").arg(*bytes) : QString());

    const bool isOver = bytes && budgetBytes && *bytes > *budgetBytes;
    excess_->setVisible(isOver);
    fitAgain_->setVisible(isOver);
    if (isOver)
        excess_->setText(withMark(tr("%1 over budget").arg(formatBytes(*bytes - *budgetBytes)), Mark::OverLimit));
}

} // namespace posepress
