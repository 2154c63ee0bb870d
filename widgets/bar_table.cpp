#include "widgets/bar_table.h"

#include "widgets/text.h"

#include <QAction>
#include <QHeaderView>
#include <QPainter>

#include <algorithm>
#include <numeric>

namespace posepress {
namespace {

constexpr int nameColumn = 0;
constexpr int barInset = 2;
constexpr double barOpacity = 0.4;
/// With room for the arrow that marks the sorted column.
constexpr int barCellPadding = 24;

double totalOf(const BarRow& row) {
    return std::accumulate(row.values.begin(), row.values.end(), 0.0);
}

} // namespace

class BarTable::Model : public QAbstractTableModel {
public:
    Model(QString nameHeading, std::vector<BarColumn> columns, Formatter format, QObject* parent)
        : QAbstractTableModel(parent), nameHeading_(std::move(nameHeading)), columns_(std::move(columns)),
          format_(format) {}

    [[nodiscard]] const std::vector<BarColumn>& columns() const { return columns_; }
    [[nodiscard]] const std::vector<BarRow>& rows() const { return rows_; }
    [[nodiscard]] const BarRow& rowAt(const QModelIndex& index) const {
        return rows_[static_cast<std::size_t>(index.row())];
    }
    [[nodiscard]] double largestTotal() const { return largestTotal_; }

    void setRows(std::vector<BarRow> rows) {
        // A reset would swallow a click that is under way, and the figures change at every frame while playing.
        const bool needsReset = rows.size() != rows_.size();
        if (needsReset)
            beginResetModel();
        rows_ = std::move(rows);
        largestTotal_ = 0;
        for (const BarRow& row : rows_) {
            if (row.row)
                largestTotal_ = std::max(largestTotal_, totalOf(row));
        }
        if (needsReset)
            endResetModel();
        sort(sortColumn_, sortOrder_);
    }

    void sort(int column, Qt::SortOrder order) override {
        sortColumn_ = column;
        sortOrder_ = order;
        const auto isLess = [&](const BarRow& a, const BarRow& b) {
            return column <= nameColumn ? a.name.compare(b.name, Qt::CaseInsensitive) < 0
                                        : valueOf(a, column) < valueOf(b, column);
        };
        std::ranges::stable_sort(rows_, [&](const BarRow& a, const BarRow& b) {
            return order == Qt::AscendingOrder ? isLess(a, b) : isLess(b, a);
        });
        if (!rows_.empty())
            emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(columns_.size()) + (columns_.size() > 1 ? 2 : 1);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const BarRow& row = rowAt(index);
        if (role == Qt::DisplayRole)
            return index.column() == nameColumn ? row.name : format_(valueOf(row, index.column()));
        if (role == Qt::SizeHintRole)
            return QSize(0, QFontMetrics(QFont()).height() + 3 * barInset);
        if (role == Qt::ToolTipRole)
            return plainToolTip(row.toolTip.isEmpty() ? row.name : row.toolTip);
        return role == Qt::TextAlignmentRole ? alignmentOf(index.column()) : QVariant();
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override {
        const BarColumn* column = columnAt(section);
        if (role == Qt::DisplayRole)
            return column ? column->heading : section == nameColumn ? nameHeading_ : BarTable::tr("Total");
        if (role == Qt::ToolTipRole && column)
            return plainToolTip(column->toolTip);
        // The headings are the bars' legend.
        if (role == Qt::ForegroundRole && column && columns_.size() > 1)
            return column->color;
        return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
    }

private:
    /// Null for the name and the total.
    [[nodiscard]] const BarColumn* columnAt(int section) const {
        const auto index = static_cast<std::size_t>(section - 1);
        return index < columns_.size() ? &columns_[index] : nullptr;
    }
    [[nodiscard]] double valueOf(const BarRow& row, int section) const {
        return columnAt(section) ? row.values[static_cast<std::size_t>(section - 1)] : totalOf(row);
    }
    [[nodiscard]] static QVariant alignmentOf(int section) {
        return ((section == nameColumn ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter).toInt();
    }

    QString nameHeading_;
    std::vector<BarColumn> columns_;
    Formatter format_;
    std::vector<BarRow> rows_;
    double largestTotal_ = 0;
    int sortColumn_ = nameColumn;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

BarTable::BarTable(const QString& nameHeading, std::vector<BarColumn> columns, Formatter format, QWidget* parent)
    : QTreeView(parent), model_(new Model(nameHeading, std::move(columns), format, this)) {
    setModel(model_);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setTextElideMode(Qt::ElideLeft);
    setSortingEnabled(true);
    sortByColumn(header()->count() - 1, Qt::DescendingOrder);
    setAccessibleName(model()->headerData(nameColumn, Qt::Horizontal).toString());
    // Headings take no keys.
    setContextMenuPolicy(Qt::ActionsContextMenu);
    for (int column = 0; column < header()->count(); ++column)
        addAction(tr("Sort by %1").arg(model()->headerData(column, Qt::Horizontal).toString()), this, [this, column] {
            sortByColumn(column, column == nameColumn ? Qt::AscendingOrder : Qt::DescendingOrder);
        });

    header()->setSectionsMovable(false);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(nameColumn, QHeaderView::Stretch);
    for (int section = nameColumn + 1; section < header()->count(); ++section) {
        const QString heading = model()->headerData(section, Qt::Horizontal).toString();
        header()->resizeSection(
            section, std::max(fontMetrics().horizontalAdvance(heading), fontMetrics().horizontalAdvance("-0.00000")) +
                         barCellPadding);
    }

    connect(this, &QTreeView::clicked, this, &BarTable::pick);
    connect(header(), &QHeaderView::sortIndicatorChanged, this, &BarTable::markSelection);
}

void BarTable::setRows(std::vector<BarRow> rows) {
    model_->setRows(std::move(rows));
    markSelection();
}

const std::vector<BarRow>& BarTable::rows() const {
    return model_->rows();
}

void BarTable::setSelectedRow(std::optional<std::size_t> row) {
    const bool isNew = row && row != selectedRow_;
    markRow(row);
    if (isNew)
        scrollTo(currentIndex());
}

void BarTable::markRow(std::optional<std::size_t> row) {
    selectedRow_ = row;
    markSelection();
}

void BarTable::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QTreeView::drawRow(painter, option, index);
    if (!model_->rowAt(index).row || !(model_->largestTotal() > 0))
        return;
    const double pixelsPerUnit = columnWidth(nameColumn) / model_->largestTotal();
    QRectF bar = option.rect.adjusted(columnViewportPosition(nameColumn), barInset, 0, -barInset);
    painter->save();
    // Only lightens, so that it shows on a selected line and the name stays readable.
    painter->setCompositionMode(QPainter::CompositionMode_Screen);
    painter->setOpacity(barOpacity);
    for (std::size_t column = 0; column < model_->columns().size(); ++column) {
        bar.setWidth(std::max(model_->rowAt(index).values[column], 0.0) * pixelsPerUnit);
        painter->fillRect(bar, model_->columns()[column].color);
        bar.moveLeft(bar.right());
    }
    painter->restore();
}

void BarTable::keyPressEvent(QKeyEvent* event) {
    const QModelIndex before = currentIndex();
    QTreeView::keyPressEvent(event);
    if (currentIndex() != before && currentIndex().isValid())
        pick(currentIndex());
}

void BarTable::pick(const QModelIndex& index) {
    if (const std::optional<std::size_t> row = model_->rowAt(index).row)
        emit rowPicked(*row);
}

void BarTable::markSelection() {
    const auto found = selectedRow_ ? std::ranges::find(rows(), selectedRow_, &BarRow::row) : rows().end();
    // New figures or a new order must not scroll the table away from what the user is reading.
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(model_->index(static_cast<int>(found - rows().begin()), nameColumn),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    setAutoScroll(true);
}

} // namespace posepress
