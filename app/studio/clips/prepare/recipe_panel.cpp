#include "app/studio/clips/prepare/recipe_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/step_edits.h"
#include "app/studio/clips/prepare/step_editor.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/text.h"

#include <QListWidget>
#include <QMenu>
#include <QPushButton>

namespace posepress {

QString causeOfFault(const ClipDocument& document, std::size_t step) {
    if (!document.isSourceCurrent())
        return {};
    const std::vector<StepFault>& faults = document.source()->faults;
    const auto fault = std::ranges::find(faults, step, &StepFault::step);
    if (fault == faults.end())
        return {};
    QString cause = toQString(fault->cause);
    const QString mark = "cannot apply: ";
    if (const qsizetype start = cause.indexOf(mark); start >= 0)
        cause.remove(0, start + mark.size());
    for (const Asset& asset : document.library()->assets())
        cause.replace(toQString(asset.file), fileNameOf(asset.file));
    return cause;
}

RecipePanel::RecipePanel(ClipDocument& document, StepEditor& editor, QWidget* parent)
    : QWidget(parent), document_(document), editor_(editor), list_(new QListWidget) {
    list_->setObjectName("recipeList");
    list_->setAccessibleName(tr("Recipe"));
    list_->setSpacing(2);
    list_->setWordWrap(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    QLabel* hint =
        plainLabel(tr("What you do under Prepare is listed here, step by step.\nThe source files never change."),
                   TextStyle::Muted);
    hint->setAlignment(Qt::AlignCenter);
    stackIn(list_->viewport(), {hint});

    QPushButton* add = makeAddButton();
    edit_ = makeButton("editStep", tr("Edit…"), Qt::Key_Return, [this](std::size_t step) { editor_.edit(step); });
    up_ = makeButton("moveStepUp", tr("Move Up"), Qt::CTRL | Qt::Key_Up,
                     [this](std::size_t step) { swapSteps(step, step - 1); });
    down_ = makeButton("moveStepDown", tr("Move Down"), Qt::CTRL | Qt::Key_Down,
                       [this](std::size_t step) { swapSteps(step, step + 1); });
    remove_ = makeButton("removeStep", tr("Remove"), Qt::Key_Delete, [this](std::size_t step) {
        document_.edit(tr("Remove Step"), [step](ClipProject& project) { eraseStep(project, step); });
    });
    QWidget* buttons = stackIn(new QWidget, {add, edit_, up_, down_, remove_});
    buttons->setStyleSheet("QPushButton { padding: 3px 18px; }");
    buttons->layout()->setSpacing(3);
    buttons->layout()->setContentsMargins(0, 4, 6, 2);
    buttons->layout()->setAlignment(Qt::AlignTop);
    rowOf({list_, buttons}, list_, {}, this);

    connect(&document, &Document::changed, this, [this, hint] {
        hint->setVisible(document_.project().recipe.empty());
        showSteps();
    });
    connect(list_, &QListWidget::currentRowChanged, this, &RecipePanel::updateButtons);
    connect(list_, &QListWidget::itemDoubleClicked, edit_, &QPushButton::click);
    updateButtons();
}

void RecipePanel::goToFault() {
    if (document_.isSourceCurrent() && !document_.source()->faults.empty())
        list_->setCurrentRow(static_cast<int>(document_.source()->faults.front().step));
    list_->setFocus();
}

QPushButton* RecipePanel::makeAddButton() {
    auto* add = new QPushButton(tr("Add Step"));
    add->setMenu(new QMenu(add));
    for (const Stage stage : {Stage::Reading, Stage::Editing, Stage::Sampling, Stage::Choosing}) {
        for (const StepKind& kind : stepKinds()) {
            if (kind.info.stage == stage)
                add->menu()
                    ->addAction(toQString(kind.info.title) + "…", this, [this, &kind] { editor_.add(kind); })
                    ->setObjectName("addStep-" + toQString(kind.info.name));
        }
        add->menu()->addSeparator();
    }
    return add;
}

QPushButton* RecipePanel::makeButton(const char* id, const QString& text, const QKeySequence& key,
                                     const std::function<void(std::size_t)>& act) {
    auto* button = new QPushButton(text);
    QAction* action = makeAction({id, text, {key}}, button, [button] { button->click(); });
    action->setShortcutContext(Qt::WidgetShortcut);
    list_->addAction(action);
    button->setObjectName(id);
    button->setToolTip(action->toolTip());
    connect(button, &QPushButton::clicked, this, [this, act] { act(static_cast<std::size_t>(list_->currentRow())); });
    return button;
}

void RecipePanel::swapSteps(std::size_t selected, std::size_t other) {
    document_.edit(tr("Move Step"),
                   [&](ClipProject& project) { std::swap(project.recipe[selected], project.recipe[other]); });
    list_->setCurrentRow(static_cast<int>(other));
}

void RecipePanel::showSteps() {
    const Recipe& recipe = document_.project().recipe;
    const auto count = static_cast<int>(recipe.size());
    // The rows stay, and with them the selection and the scroll position.
    while (list_->count() > count)
        delete list_->item(list_->count() - 1);
    while (list_->count() < count)
        list_->addItem(QString());
    for (std::size_t step = 0; step < recipe.size(); ++step) {
        QListWidgetItem& row = *list_->item(static_cast<int>(step));
        const QString cause = causeOfFault(document_, step);
        row.setText(toQString(describe(recipe[step])) +
                    (cause.isEmpty() ? QString() : '\n' + tr("Cannot apply: %1").arg(cause)));
        row.setToolTip(cause.isEmpty() ? QString() : plainToolTip(cause));
        row.setIcon(cause.isEmpty() ? QIcon() : themeIcon(Icon::Warning));
    }
    updateButtons();
}

void RecipePanel::updateButtons() {
    const Recipe& recipe = document_.project().recipe;
    const auto step = static_cast<std::size_t>(list_->currentRow());
    const bool isSelected = step < recipe.size();
    edit_->setEnabled(isSelected);
    remove_->setEnabled(isSelected);
    up_->setEnabled(isSelected && step > 0 && canSwapSteps(recipe, step, step - 1));
    down_->setEnabled(isSelected && canSwapSteps(recipe, step, step + 1));
    for (QAction* action : list_->actions())
        action->setEnabled(static_cast<QWidget*>(action->parent())->isEnabled());
}

} // namespace posepress
