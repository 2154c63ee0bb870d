#include "app/studio/clips/project/sources_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/known_files.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/text.h"

#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

namespace posepress {
namespace {

enum Column { File, Contents, ColumnCount };

/// A button for each action, below the label if there is one.
QWidget* makeButtonRow(QLabel* label, const QList<QAction*>& actions) {
    auto* widget = new QWidget;
    widget->setStyleSheet("QPushButton { padding: 4px 4px; }");
    auto* layout = new QVBoxLayout(widget);
    layout->setContentsMargins(4, 3, 4, 3);
    layout->setSpacing(3);
    if (label) {
        label->setWordWrap(true);
        label->setMinimumWidth(1);
        layout->addWidget(label);
    }
    auto* row = new QHBoxLayout;
    layout->addLayout(row);
    for (QAction* action : actions) {
        auto* button = new QPushButton(action->iconText());
        button->setFocusPolicy(Qt::TabFocus);
        button->setToolTip(action->toolTip());
        row->addWidget(button);
        QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
        QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    }
    return widget;
}

bool hasMesh(const Asset& asset) {
    return !asset.mesh.vertices.empty();
}

} // namespace

SourcesPanel::SourcesPanel(ClipDocument& document, QWidget* parent)
    : QWidget(parent), document_(document), list_(new QTreeWidget), mesh_(plainLabel({}, TextStyle::Muted)) {
    list_->setObjectName("sourceList");
    list_->setAccessibleName(tr("Source files"));
    list_->setColumnCount(ColumnCount);
    list_->setHeaderHidden(true);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(File, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(Contents, QHeaderView::ResizeToContents);
    list_->setRootIsDecorated(false);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    makeActions();

    stackIn(this,
            {list_, makeButtonRow(nullptr, {addFiles_, addFolder_, remove_}),
             makeButtonRow(mesh_, {borrowMesh_, returnMesh_})},
            list_);

    connect(&document, &ClipDocument::changed, this, &SourcesPanel::showSources);
    connect(list_, &QTreeWidget::itemSelectionChanged, this, &SourcesPanel::updateActions);
    updateActions();
}

void SourcesPanel::makeActions() {
    const auto add = [this](const QStringList& paths) { document_.addSources(absolutePaths(paths)); };
    addFiles_ = makeAction({"addFiles", tr("A&dd Files…")}, this,
                           [this, add] { askForFiles(tr("Add Files"), OpenChoice::Files, add); });
    addFolder_ = makeAction({"addFolder", tr("Add &Folder…")}, this,
                            [this, add] { askForFiles(tr("Add Folder"), OpenChoice::Folder, add); });
    remove_ = makeAction({.id = "removeSources",
                          .text = tr("Remove"),
                          .toolTip = tr("Take the selected files out of the project. At least one must stay.")},
                         this, [this] { document_.removeSources(selectedSources()); });
    borrowMesh_ = makeAction({.id = "borrowMesh",
                              .text = tr("Borrow &Mesh…"),
                              .toolTip = tr("Show files without a mesh on that of another, matched by bone names")},
                             this, [this] {
                                 askForFiles(tr("Borrow Mesh"), OpenChoice::File, [this](const QStringList& paths) {
                                     document_.changeMeshSource(absolutePaths(paths).front());
                                 });
                             });
    returnMesh_ =
        makeAction({"returnMesh", tr("Stop Borrowing")}, this, [this] { document_.changeMeshSource(std::nullopt); });
    for (QAction* action : fileActions())
        action->setIconText(action->text().remove('&'));
}

void SourcesPanel::askForFiles(const QString& title, OpenChoice choice,
                               std::function<void(const QStringList&)> chosen) {
    FileQuestion question{title, toQString(document_.currentFile().parent_path().string())};
    if (choice != OpenChoice::Folder)
        question.filters = {tr("3D files (%1)").arg(sourcePatterns().join(' ')), tr("All files (*)")};
    askToOpen(this, question, choice, std::move(chosen));
}

Paths SourcesPanel::selectedSources() const {
    Paths sources;
    for (const QModelIndex& row : list_->selectionModel()->selectedRows())
        sources.push_back(listedFiles_[static_cast<std::size_t>(row.row())]);
    return sources;
}

QString SourcesPanel::meshText() const {
    const std::vector<Asset>& assets = document_.library()->assets();
    const std::optional<Source>& lender = document_.project().meshSource;
    if (std::ranges::all_of(assets, hasMesh))
        return tr("Every file has a mesh of its own.");
    if (document_.library()->meshOf(0).vertices.empty())
        return tr("No file has a mesh. Borrow that of the character, or drop its file on the window.");
    return lender ? tr("Files without a mesh borrow that of %1.").arg(fileNameOf(lender->path))
                  : tr("Files without a mesh borrow one from the others.");
}

void SourcesPanel::showSources() {
    const Library& library = *document_.library();
    if (listed_.lock() != document_.library() || listedFiles_ != document_.project().sources) {
        listed_ = document_.library();
        listedFiles_ = document_.project().sources;
        list_->clear();
        for (const Path& file : listedFiles_) {
            const auto asset = std::ranges::find(library.assets(), file.string(), &Asset::file);
            QString contents = document_.isSourceCurrent() ? tr("mesh") : QString();
            if (asset != library.assets().end())
                contents =
                    formatCount(asset->clips.size(), tr("clip"), tr("clips")) + (hasMesh(*asset) ? tr(", mesh") : "");
            auto* item = new QTreeWidgetItem(list_, {fileNameOf(file), contents});
            item->setToolTip(File, plainToolTip(toQString(file.string())));
            item->setSizeHint(File, {0, fontMetrics().height() + 6});
            item->setTextAlignment(Contents, Qt::AlignRight | Qt::AlignVCenter);
            item->setForeground(Contents, palette().placeholderText());
        }
    }
    mesh_->setText(meshText());
    updateActions();
}

void SourcesPanel::updateActions() {
    const bool canChange = document_.isOpen();
    const std::size_t selectedCount = selectedSources().size();
    addFiles_->setEnabled(canChange);
    addFolder_->setEnabled(canChange);
    remove_->setEnabled(canChange && selectedCount > 0 && selectedCount < document_.project().sources.size());
    borrowMesh_->setEnabled(canChange && !std::ranges::all_of(document_.library()->assets(), hasMesh));
    returnMesh_->setEnabled(canChange && document_.project().meshSource);
}

} // namespace posepress
