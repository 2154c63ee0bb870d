#pragma once

#include <QTreeView>

#include <optional>
#include <vector>

namespace posepress {

/// A column of figures, and its part of each bar.
struct BarColumn {
    QString heading;
    QString toolTip;
    QColor color;
};

struct BarRow {
    /// The bone or morph target, if the line is about one. Other lines get no bar.
    std::optional<std::size_t> row;
    QString name;
    /// One for each column.
    std::vector<double> values;
    QString toolTip = {};
};

/// A sortable table of figures by bone, with each line's positive figures stacked into a bar behind its name. With
/// several columns it adds their total. The largest come first.
class BarTable : public QTreeView {
    Q_OBJECT

public:
    using Formatter = QString (*)(double);

    BarTable(const QString& nameHeading, std::vector<BarColumn> columns, Formatter format, QWidget* parent = nullptr);

    void setRows(std::vector<BarRow> rows);
    /// In the order shown.
    [[nodiscard]] const std::vector<BarRow>& rows() const;
    /// Scrolls to a row that was not selected before.
    void setSelectedRow(std::optional<std::size_t> row);
    /// Selects without scrolling.
    void markRow(std::optional<std::size_t> row);

signals:
    void rowPicked(std::size_t row);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Model;

    void pick(const QModelIndex& index);
    void markSelection();

    Model* model_;
    std::optional<std::size_t> selectedRow_;
};

} // namespace posepress
