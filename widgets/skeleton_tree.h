#pragma once

#include <QTreeWidget>

#include <optional>
#include <span>
#include <vector>

namespace posepress {

/// A bone or a morph target.
struct SkeletonRow {
    QString name;
    /// An earlier row.
    std::optional<std::size_t> parent;
    /// It moves no vertex, so it is dim, and starts collapsed.
    bool isIdle = false;

    bool operator==(const SkeletonRow&) const = default;
};

/// The bones as a tree, each with a swatch for its error. Several can be selected.
class SkeletonTree : public QTreeWidget {
    Q_OBJECT

public:
    /// All but the first are flat lists.
    enum class Order : std::uint8_t { Hierarchy, Name, WorstFirst };

    explicit SkeletonTree(QWidget* parent = nullptr);

    /// The same rows again keep what is folded and selected.
    void setRows(std::span<const SkeletonRow> rows);
    /// One colour for each row, or none at all.
    void setSwatches(std::span<const QRgb> colors);
    /// For each row, or none at all. They only decide the order.
    void setErrors(std::span<const float> errors);
    void setOrder(Order order);
    /// Lists only the rows whose names hold this text.
    void setFilter(const QString& text);
    /// For each row, a line on its own settings, or nothing if it has none. Rows with one are marked.
    void setOwnSettings(const QStringList& descriptions);
    /// A row that is among the selected ones leaves them all selected.
    void setSelectedRow(std::optional<std::size_t> row);
    [[nodiscard]] std::vector<std::size_t> selectedRows() const;

signals:
    /// By the user: the last one of several.
    void rowPicked(std::optional<std::size_t> row);
    /// By the user or not.
    void selectedRowsChanged();

private:
    void arrange();
    void reveal(QTreeWidgetItem* item);
    void reportSelection();

    std::vector<SkeletonRow> rows_;
    std::vector<QTreeWidgetItem*> items_;
    QStringList ownSettings_;
    std::vector<float> errors_;
    Order order_ = Order::Hierarchy;
    QString filter_;
};

} // namespace posepress
