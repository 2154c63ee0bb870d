#include "app/studio/clips/prepare/step_dialog.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/step_edits.h"
#include "app/studio/clips/prepare/recipe_panel.h"
#include "app/studio/clips/prepare/step_fields.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/project/marks.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace posepress {
namespace {

constexpr int dialogWidthInCharacters = 58;

} // namespace

StepDialog::StepDialog(ClipDocument& document, std::size_t index, const std::optional<Step>& added,
                       std::shared_ptr<const Library> before, QWidget* parent)
    : QDialog(parent), document_(document), index_(index), isNew_(added.has_value()), original_(document.project()),
      step_(added ? *added : original_.recipe[index]), fault_(plainLabel({})) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(toQString(infoOf(step_).title));
    auto* form = new QFormLayout(this);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->addRow(plainLabel(windowTitle(), TextStyle::Strong));
    const auto* rate = findStep<SetRate>(original_.recipe);
    StepFields(*form, std::move(before), rate ? std::optional(rate->fps) : std::nullopt, [this] {
        applyStep();
    }).addRowsFor(step_);

    fault_->setObjectName("stepFault");
    fault_->setWordWrap(true);
    fault_->setMinimumHeight(2 * fontMetrics().height());
    setMarkColor(*fault_, Mark::OverLimit);
    form->addRow(fault_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setObjectName("primary");
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&document, &Document::changed, this, &StepDialog::showOutcome);
    connect(&document.buildJob(), &Job::stopped, this, &StepDialog::showOutcome, Qt::QueuedConnection);

    // To one side, since the panes show what it does.
    resize(dialogWidthInCharacters * fontMetrics().averageCharWidth(), sizeHint().height());
    move(parent->mapToGlobal(QPoint(parent->width() - width() - fontMetrics().height(), 5 * fontMetrics().height())));
    document.beginDrag();
    applyStep();
    showOutcome();
}

void StepDialog::done(int result) {
    // A number that is still being typed has not been reported yet.
    if (QWidget* typedIn = focusWidget(); typedIn && result == Accepted) {
        typedIn->clearFocus();
        typedIn->setFocus();
    }
    isAccepting_ = result == Accepted && document_.buildJob().isRunning();
    if (isAccepting_ || (result == Accepted && !cause().isEmpty()))
        return;
    disconnect(&document_, nullptr, this, nullptr);
    for (QWidget* control : findChildren<QWidget*>())
        control->blockSignals(true);
    if (result == Rejected)
        apply(original_);
    document_.endDrag();
    QDialog::done(result);
}

void StepDialog::apply(const ClipProject& wanted) {
    document_.edit(windowTitle(), [&](ClipProject& project) {
        project.recipe = wanted.recipe;
        project.clipOverrides = wanted.clipOverrides;
    });
}

void StepDialog::applyStep() {
    isAccepting_ = false;
    ClipProject wanted = original_;
    if (isNew_)
        wanted.recipe.insert(wanted.recipe.begin() + static_cast<std::ptrdiff_t>(index_), step_);
    else
        replaceStep(wanted, index_, step_);
    apply(wanted);
    emit stepChanged(step_);
}

QString StepDialog::cause() const {
    return causeOfFault(document_, index_);
}

void StepDialog::showOutcome() {
    if (document_.buildJob().isRunning())
        return;
    fault_->setText(cause());
    if (isAccepting_)
        accept();
}

} // namespace posepress
