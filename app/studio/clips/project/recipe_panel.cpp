#include "app/studio/clips/project/recipe_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QInputDialog>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>

namespace posepress {

RecipePanel::RecipePanel(ClipDocument& document, QWidget* parent)
    : QWidget(parent), document_(document), list_(new QListWidget), remove_(new QPushButton(tr("Remove Step"))) {
    list_->setObjectName("recipeList");
    list_->setAccessibleName(tr("Recipe"));
    list_->setSpacing(2);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setMinimumHeight(3 * fontMetrics().height());
    remove_->setObjectName("removeStep");
    auto* add = new QPushButton(tr("Add Step"));
    add->setMenu(new QMenu(add));
    for (const StepKind& kind : stepKinds())
        add->menu()
            ->addAction(toQString(kind.info.title) + "…", this, [this, &kind] { askForStep(kind); })
            ->setObjectName("addStep-" + toQString(kind.info.name));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(10, 6, 10, 6);
    grid->addWidget(plainLabel(tr("Recipe"), TextStyle::Strong), 0, 0, 1, 2);
    grid->addWidget(list_, 1, 0, 1, 2);
    grid->addWidget(add, 2, 0);
    grid->addWidget(remove_, 2, 1);

    connect(&document, &Document::changed, this, &RecipePanel::showSteps);
    connect(list_, &QListWidget::currentRowChanged, remove_, [this](int row) { remove_->setEnabled(row >= 0); });
    connect(remove_, &QPushButton::clicked, this, [this] {
        document_.edit(remove_->text(), [this](ClipProject& project) {
            project.recipe.erase(project.recipe.begin() + list_->currentRow());
        });
    });
}

void RecipePanel::askForStep(const StepKind& kind) {
    auto* dialog = new QInputDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(toQString(kind.info.title));
    dialog->setLabelText(tr("%1.\nType %2:").arg(toQString(kind.info.summary), toQString(kind.info.choices)));
    dialog->open();
    const auto check = [dialog, &kind](const QString& text) {
        dialog->findChild<QDialogButtonBox*>()
            ->button(QDialogButtonBox::Ok)
            ->setEnabled(!text.isEmpty() && kind.parse(text.toStdString()));
    };
    check({});
    connect(dialog, &QInputDialog::textValueChanged, dialog, check);
    connect(dialog, &QInputDialog::textValueSelected, this, [this, &kind](const QString& text) {
        if (const std::optional<Step> step = kind.parse(text.toStdString()))
            document_.edit(toQString(kind.info.title), [&](ClipProject& project) {
                addStep(project.recipe, *step);
                pinClips(project, *document_.library(), project.sources);
            });
    });
}

void RecipePanel::showSteps() {
    list_->clear();
    for (const Step& step : document_.project().recipe)
        list_->addItem(toQString(describe(step)));
    for (const StepFault& fault : document_.isSourceCurrent() ? document_.source()->faults : std::vector<StepFault>()) {
        QListWidgetItem* item = list_->item(static_cast<int>(fault.step));
        item->setIcon(themeIcon(Icon::Warning));
        item->setToolTip(plainToolTip(toQString(fault.cause)));
    }
    remove_->setEnabled(false);
}

} // namespace posepress
