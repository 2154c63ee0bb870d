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
};

/// The bones as a tree, each with a swatch for its error.
class SkeletonTree : public QTreeWidget {
    Q_OBJECT

public:
    explicit SkeletonTree(QWidget* parent = nullptr);

    void setRows(std::span<const SkeletonRow> rows);
    /// One colour for each row, or none at all.
    void setSwatches(std::span<const QRgb> colors);
    void setSelectedRow(std::optional<std::size_t> row);

signals:
    void rowPicked(std::optional<std::size_t> row);

private:
    void reportSelection();

    std::vector<QTreeWidgetItem*> items_;
};

} // namespace posepress
