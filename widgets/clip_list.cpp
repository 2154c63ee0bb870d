#include "widgets/clip_list.h"

#include "widgets/text.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace posepress {
namespace {

enum Column { Name, Duration, ColumnCount };

constexpr std::size_t fewestClipsToFilter = 10;

} // namespace

ClipList::ClipList(QWidget* parent) : QWidget(parent), filter_(new QLineEdit), list_(new QTreeWidget) {
    filter_->setPlaceholderText(tr("Filter"));
    filter_->setClearButtonEnabled(true);
    filter_->setFocusPolicy(Qt::ClickFocus);
    list_->setColumnCount(ColumnCount);
    list_->setHeaderHidden(true);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(Name, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(Duration, QHeaderView::ResizeToContents);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setAllColumnsShowFocus(true);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(filter_);
    layout->addWidget(list_);

    connect(filter_, &QLineEdit::textChanged, this, &ClipList::applyFilter);
    connect(list_, &QTreeWidget::itemSelectionChanged, this, &ClipList::selectionChanged);
    connect(list_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item)
            emit clipChosen(static_cast<std::size_t>(list_->indexOfTopLevelItem(item)));
    });
}

void ClipList::setClips(std::span<const ClipEntry> clips) {
    const QSignalBlocker quiet(list_);
    list_->clear();
    filter_->clear();
    filter_->setVisible(clips.size() >= fewestClipsToFilter);
    for (const ClipEntry& clip : clips) {
        auto* item = new QTreeWidgetItem(list_, {clip.name, tr("%1 s").arg(clip.durationSeconds, 0, 'f', 1)});
        item->setToolTip(Name, plainToolTip(clip.name + '\n' + clip.file));
        item->setSizeHint(Name, {0, fontMetrics().height() + 6});
        item->setTextAlignment(Duration, Qt::AlignRight | Qt::AlignVCenter);
        item->setForeground(Duration, palette().placeholderText());
    }
}

void ClipList::select(std::span<const std::size_t> clips, std::size_t current) {
    QSignalBlocker quiet(list_);
    list_->setCurrentItem(list_->topLevelItem(static_cast<int>(current)), Name, QItemSelectionModel::Clear);
    for (const std::size_t clip : clips)
        list_->topLevelItem(static_cast<int>(clip))->setSelected(true);
    quiet.unblock();
    emit selectionChanged();
}

std::vector<std::size_t> ClipList::selectedClips() const {
    std::vector<std::size_t> clips;
    for (int row = 0; row < list_->topLevelItemCount(); ++row) {
        if (list_->topLevelItem(row)->isSelected())
            clips.push_back(static_cast<std::size_t>(row));
    }
    if (clips.empty() && list_->currentItem())
        clips.push_back(static_cast<std::size_t>(list_->currentIndex().row()));
    return clips;
}

void ClipList::applyFilter(const QString& text) {
    for (int row = 0; row < list_->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = list_->topLevelItem(row);
        item->setHidden(!item->text(Name).contains(text, Qt::CaseInsensitive));
    }
}

} // namespace posepress
