#include "app/studio/clips/project/meshes_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/studio/clips/character_panes.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/text.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QListWidget>

namespace posepress {

MeshesPanel::MeshesPanel(ClipDocument& document, CharacterPanes& panes, QWidget* parent)
    : QWidget(parent), document_(document), panes_(panes), filter_(new QLineEdit), list_(new QListWidget),
      leavesOut_(new QCheckBox(tr("Leave hidden meshes out of the error"))), note_(plainLabel({}, TextStyle::Muted)) {
    filter_->setPlaceholderText(tr("Filter"));
    filter_->setAccessibleName(tr("Filter the meshes"));
    filter_->setClearButtonEnabled(true);
    list_->setObjectName("meshList");
    list_->setAccessibleName(tr("Meshes that are shown"));
    list_->setSpacing(1);
    list_->setSortingEnabled(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    leavesOut_->setObjectName("ignoreHidden");
    leavesOut_->setToolTip(tr("For props that the game never shows: they then cost no bytes. The project saves this."));
    leavesOut_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    note_->setWordWrap(true);
    note_->setMargin(7);
    stackIn(this, {filter_, note_, list_, rowOf({leavesOut_}, leavesOut_, {7, 4, 4, 4})}, list_);

    connect(filter_, &QLineEdit::textChanged, this, &MeshesPanel::applyFilter);
    // Queued, since the list is filled again.
    connect(
        list_, &QListWidget::itemChanged, this, [this] { applyTicks(leavesOut_->isChecked()); }, Qt::QueuedConnection);
    connect(leavesOut_, &QCheckBox::clicked, this, &MeshesPanel::applyTicks);
    connect(&panes, &CharacterPanes::meshesChanged, this, &MeshesPanel::showMeshes);
    connect(&document, &ClipDocument::changed, this, &MeshesPanel::showMeshes);
}

QString MeshesPanel::summary() const {
    const std::size_t count = unticked().size();
    const QString pattern =
        leavesOut_->isChecked() ? tr("%1 of %2 meshes hidden and ignored") : tr("%1 of %2 meshes hidden");
    return count == 0 ? QString() : pattern.arg(count).arg(list_->count());
}

SubmeshNames MeshesPanel::ignored() const {
    SubmeshNames names;
    for (const Step& step : document_.project().recipe) {
        if (const auto* ignoring = std::get_if<IgnoreMeshes>(&step))
            names.insert(ignoring->meshes.begin(), ignoring->meshes.end());
    }
    return names;
}

SubmeshNames MeshesPanel::unticked() const {
    SubmeshNames names;
    for (int row = 0; row < list_->count(); ++row) {
        if (list_->item(row)->checkState() == Qt::Unchecked)
            names.insert(list_->item(row)->text().toStdString());
    }
    return names;
}

void MeshesPanel::showMeshes() {
    if (!document_.isOpen())
        return;
    QStringList names;
    for (const Submesh& submesh : document_.library()->meshOf(document_.currentClip()).submeshes)
        names.append(toQString(submesh.name));
    names.removeDuplicates();

    const QSignalBlocker quiet(list_);
    const auto isListed = [this](const QString& name) { return !list_->findItems(name, Qt::MatchExactly).isEmpty(); };
    if (names.size() != list_->count() || !std::ranges::all_of(names, isListed)) {
        list_->clear();
        list_->addItems(names);
        filter_->clear();
    }
    const SubmeshNames leftOut = ignored();
    for (int row = 0; row < list_->count(); ++row) {
        QListWidgetItem* item = list_->item(row);
        const std::string name = item->text().toStdString();
        // While meshes are left out, what is hidden is what the recipe says, also after an undo.
        const bool isHidden = (leftOut.empty() ? panes_.hiddenMeshes() : leftOut).contains(name);
        item->setCheckState(isHidden ? Qt::Unchecked : Qt::Checked);
        item->setToolTip(plainToolTip(item->text()));
    }
    constexpr int fewestToFilter = 20;
    filter_->setVisible(names.size() >= fewestToFilter);
    leavesOut_->setChecked(!leftOut.empty());
    leavesOut_->setEnabled(!leftOut.empty() || (!unticked().empty() && std::ssize(unticked()) < names.size()));
    note_->setText(names.isEmpty() ? tr("This clip has no mesh. Borrow one under Sources.") : QString());
    note_->setVisible(names.isEmpty());
}

void MeshesPanel::applyFilter() {
    for (int row = 0; row < list_->count(); ++row)
        list_->item(row)->setHidden(!list_->item(row)->text().contains(filter_->text(), Qt::CaseInsensitive));
}

void MeshesPanel::applyTicks(bool leavesOut) {
    const SubmeshNames hidden = unticked();
    // Something must be left to measure.
    if (leavesOut && std::ssize(hidden) == list_->count())
        return showMeshes();
    SubmeshNames leftOut = leavesOut ? hidden : SubmeshNames();
    // The meshes of other files stay as they are.
    for (const std::string& name : leavesOut ? ignored() : SubmeshNames()) {
        if (list_->findItems(toQString(name), Qt::MatchExactly).isEmpty())
            leftOut.insert(name);
    }
    const bool isEdit = leftOut != ignored();
    panes_.setHiddenMeshes(hidden);
    if (!isEdit)
        return;
    document_.edit(tr("Ignored Meshes"), [&](ClipProject& project) {
        removeSteps<IgnoreMeshes>(project.recipe);
        if (!leftOut.empty())
            addStep(project.recipe, IgnoreMeshes{{leftOut.begin(), leftOut.end()}});
    });
}

} // namespace posepress
