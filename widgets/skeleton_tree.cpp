#include "widgets/skeleton_tree.h"

#include "widgets/project/marks.h"
#include "widgets/text.h"

#include <QHeaderView>
#include <QScrollBar>

#include <algorithm>
#include <numeric>

namespace posepress {
namespace {

constexpr int indentPixels = 8;
constexpr QSize swatchSize{4, 12};

QString describe(const SkeletonRow& row) {
    return row.isIdle ? SkeletonTree::tr("%1\nMoves no vertex").arg(row.name) : row.name;
}

} // namespace

SkeletonTree::SkeletonTree(QWidget* parent) : QTreeWidget(parent) {
    setAccessibleName(tr("Skeleton"));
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
    errors_.clear();
    QSignalBlocker quiet(this);
    clear();
    items_.clear();
    QStringList names;
    for (const SkeletonRow& row : rows)
        names.append(row.name);
    const QString prefix = commonNamespace(names);
    for (const SkeletonRow& row : rows) {
        auto* item = new QTreeWidgetItem({row.name.startsWith(prefix) ? row.name.mid(prefix.size()) : row.name});
        item->setToolTip(0, plainToolTip(describe(row)));
        item->setSizeHint(0, {0, fontMetrics().height() + 4});
        if (row.isIdle)
            item->setForeground(0, palette().placeholderText());
        items_.push_back(item);
    }
    arrange();
    quiet.unblock();
    emit selectedRowsChanged();
}

void SkeletonTree::setErrors(std::span<const float> errors) {
    if (std::ranges::equal(errors, errors_))
        return;
    errors_.assign(errors.begin(), errors.end());
    if (order_ == Order::WorstFirst)
        arrange();
}

void SkeletonTree::setOrder(Order order) {
    order_ = order;
    arrange();
    scrollToTop();
}

void SkeletonTree::setFilter(const QString& text) {
    filter_ = text;
    arrange();
    if (const QList<QTreeWidgetItem*> selected = selectedItems(); !selected.isEmpty())
        scrollToItem(selected.front());
}

void SkeletonTree::arrange() {
    const QSignalBlocker quiet(this);
    const std::vector<std::size_t> selected = selectedRows();
    const int scrolled = verticalScrollBar()->value();
    invisibleRootItem()->takeChildren();
    for (QTreeWidgetItem* item : items_)
        item->takeChildren();

    std::vector<std::size_t> order(rows_.size());
    std::iota(order.begin(), order.end(), 0);
    if (order_ == Order::Name)
        std::ranges::stable_sort(order, {}, [this](std::size_t row) { return items_[row]->text(0).toLower(); });
    else if (order_ == Order::WorstFirst && errors_.size() == rows_.size())
        std::ranges::stable_sort(order, std::greater(), [this](std::size_t row) { return errors_[row]; });
    const bool isTree = order_ == Order::Hierarchy && filter_.isEmpty();
    // Put together outside the view, which would follow each single change.
    QList<QTreeWidgetItem*> tops;
    std::vector<int> depths(rows_.size());
    int widest = 0;
    for (const std::size_t row : order) {
        if (const std::optional<std::size_t> parent = rows_[row].parent; parent && isTree) {
            items_[*parent]->addChild(items_[row]);
            depths[row] = depths[*parent] + 1;
        } else {
            tops.append(items_[row]);
        }
        widest =
            std::max(widest, (depths[row] + 6) * indentPixels + fontMetrics().horizontalAdvance(items_[row]->text(0)));
    }
    addTopLevelItems(tops);
    // Deep bones scroll into view rather than being cut to nothing.
    header()->setMinimumSectionSize(widest);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        items_[row]->setExpanded(!rows_[row].isIdle);
        items_[row]->setHidden(!rows_[row].name.contains(filter_, Qt::CaseInsensitive));
    }
    for (const std::size_t row : selected)
        items_[row]->setSelected(true);
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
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
        item->setToolTip(
            0, plainToolTip(describe(rows_[static_cast<std::size_t>(row)]) + (text.isEmpty() ? "" : "\n● " + text)));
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
