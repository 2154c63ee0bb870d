#include "widgets/skeleton_tree.h"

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
    header()->setStretchLastSection(false);
    connect(this, &QTreeWidget::itemSelectionChanged, this, &SkeletonTree::reportSelection);
}

void SkeletonTree::setRows(std::span<const SkeletonRow> rows) {
    const QSignalBlocker quiet(this);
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
        widest = std::max(widest, (depths.back() + 4) * indentPixels + fontMetrics().horizontalAdvance(row.name));
    }
    // Deep bones scroll into view rather than being cut to nothing.
    header()->setMinimumSectionSize(widest);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    expandAll();
}

void SkeletonTree::setSwatches(std::span<const QRgb> colors) {
    // One repaint for all rows. A signal for each is slow with hundreds of bones.
    const QSignalBlocker quiet(model());
    for (std::size_t row = 0; row < items_.size(); ++row)
        items_[row]->setData(0, Qt::DecorationRole,
                             colors.empty() ? palette().color(QPalette::Light) : QColor(colors[row]));
    viewport()->update();
}

void SkeletonTree::setSelectedRow(std::optional<std::size_t> row) {
    const QSignalBlocker quiet(this);
    QTreeWidgetItem* item = row ? items_[*row] : nullptr;
    if (item && item->isSelected())
        return;
    setCurrentItem(item, 0, QItemSelectionModel::ClearAndSelect);
    if (!item)
        return;
    scrollToItem(item);
    const int nameEnd = visualItemRect(item).left() + fontMetrics().horizontalAdvance(item->text(0)) + 3 * indentPixels;
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + nameEnd - viewport()->width());
}

void SkeletonTree::reportSelection() {
    const auto found = std::find(items_.begin(), items_.end(), selectedItems().value(0));
    emit rowPicked(found == items_.end() ? std::nullopt
                                         : std::optional(static_cast<std::size_t>(found - items_.begin())));
}

} // namespace posepress
