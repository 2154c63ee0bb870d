#include "widgets/skeleton_tree.h"

#include "widgets/project/marks.h"
#include "widgets/text.h"

#include <QHeaderView>
#include <QScrollBar>

#include <algorithm>

namespace posepress {
namespace {

constexpr int indentPixels = 8;
constexpr QSize swatchSize{4, 12};

} // namespace

SkeletonTree::SkeletonTree(QWidget* parent) : QTreeWidget(parent) {
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(indentPixels);
    setIconSize(swatchSize);
    setSelectionMode(ExtendedSelection);
    setItemDelegate(new MarkDelegate(this));
    header()->setStretchLastSection(false);
    connect(this, &QTreeWidget::itemSelectionChanged, this, &SkeletonTree::reportSelection);
}

void SkeletonTree::setRows(std::span<const SkeletonRow> rows) {
    if (std::ranges::equal(rows, rows_))
        return;
    rows_.assign(rows.begin(), rows.end());
    ownSettings_ = QStringList(std::ssize(rows));
    QSignalBlocker quiet(this);
    clear();
    items_.clear();
    std::vector<int> depths;
    int widest = 0;
    for (const SkeletonRow& row : rows) {
        auto* item = new QTreeWidgetItem(row.parent ? items_[*row.parent] : invisibleRootItem(), {row.name});
        item->setToolTip(0, plainToolTip(row.name));
        item->setSizeHint(0, {0, fontMetrics().height() + 4});
        items_.push_back(item);
        depths.push_back(row.parent ? depths[*row.parent] + 1 : 0);
        widest = std::max(widest, (depths.back() + 6) * indentPixels + fontMetrics().horizontalAdvance(row.name));
    }
    // Deep bones scroll into view rather than being cut to nothing.
    header()->setMinimumSectionSize(widest);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    expandAll();
    quiet.unblock();
    emit selectedRowsChanged();
}

void SkeletonTree::setSwatches(std::span<const QRgb> colors) {
    // One repaint for all rows. A signal for each is slow with hundreds of bones.
    const QSignalBlocker quiet(model());
    for (std::size_t row = 0; row < items_.size(); ++row)
        items_[row]->setData(0, Qt::DecorationRole,
                             colors.empty() ? palette().color(QPalette::Light) : QColor(colors[row]));
    viewport()->update();
}

void SkeletonTree::setOwnSettings(const QStringList& descriptions) {
    const QSignalBlocker quiet(model());
    for (qsizetype row = 0; row < descriptions.size(); ++row) {
        const QString& text = descriptions[row];
        if (text == ownSettings_[row])
            continue;
        QTreeWidgetItem* item = items_[static_cast<std::size_t>(row)];
        item->setData(0, MarkDelegate::markRole, int(text.isEmpty() ? Mark::None : Mark::OwnSettings));
        item->setToolTip(0, plainToolTip(text.isEmpty() ? item->text(0) : item->text(0) + "\n● " + text));
    }
    ownSettings_ = descriptions;
    viewport()->update();
}

void SkeletonTree::setSelectedRow(std::optional<std::size_t> row) {
    QTreeWidgetItem* item = row ? items_[*row] : nullptr;
    if (item && item->isSelected())
        return;
    QSignalBlocker quiet(this);
    clearSelection();
    setCurrentItem(item, 0, QItemSelectionModel::ClearAndSelect);
    if (item)
        reveal(item);
    quiet.unblock();
    emit selectedRowsChanged();
}

std::vector<std::size_t> SkeletonTree::selectedRows() const {
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < items_.size(); ++row) {
        if (items_[row]->isSelected())
            rows.push_back(row);
    }
    return rows;
}

void SkeletonTree::reveal(QTreeWidgetItem* item) {
    scrollToItem(item);
    const int nameEnd = visualItemRect(item).left() + fontMetrics().horizontalAdvance(item->text(0)) + 5 * indentPixels;
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + nameEnd - viewport()->width());
}

void SkeletonTree::reportSelection() {
    emit selectedRowsChanged();
    const QTreeWidgetItem* picked =
        currentItem() && currentItem()->isSelected() ? currentItem() : selectedItems().value(0);
    const auto found = std::find(items_.begin(), items_.end(), picked);
    emit rowPicked(found == items_.end() ? std::nullopt
                                         : std::optional(static_cast<std::size_t>(found - items_.begin())));
}

} // namespace posepress
