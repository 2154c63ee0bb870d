#pragma once

#include "widgets/error_grid.h"
#include "widgets/heat_scale.h"
#include "widgets/row_outline.h"
#include "widgets/time_view.h"

namespace posepress {

/// Errors by bone and frame. A pixel that covers several cells shows the worst, so no spike is lost.
class Heatmap : public TimeView {
    Q_OBJECT

public:
    explicit Heatmap(QWidget* parent = nullptr);

    /// Drops the errors of the clip before. The same rows stay folded and zoomed, and as many frames stay zoomed.
    void setClip(QStringList rowNames, RowOutline outline, std::size_t frameCount);
    /// The grid has the clip's frames and rows. Null for no errors.
    void setErrors(std::shared_ptr<const ErrorGrid> grid);
    /// Says whose errors they are, in the corner above the names.
    void setTitle(const QString& title);
    void setScale(const HeatScale& scale);
    void setSelectedRow(std::optional<std::size_t> row);

    [[nodiscard]] const RowOutline& outline() const { return outline_; }
    [[nodiscard]] CellAxis lineAxis() const { return lines_.axis(cellArea().height()); }
    /// Collapses or expands a row's subtree.
    void toggleRow(std::size_t row);
    void expandAll();
    void foldIdleRows();
    void zoomToFit();

signals:
    /// The user pressed on a cell or a name.
    void rowPicked(std::size_t row);

protected:
    void paintPicture(QPainter& painter) const override;
    [[nodiscard]] QString describe(QPoint position) const override;
    [[nodiscard]] std::size_t frameAt(QPoint position) const override;
    void pan(QPointF drag) override;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// Of the cells under a pixel, the one whose colour it shows. Beside the cells, the row that is named there.
    [[nodiscard]] GridCell cellAt(QPoint position) const;
    [[nodiscard]] bool isInGutter(QPoint position) const;
    [[nodiscard]] QRect nameArea(std::size_t line) const;
    /// Every how many lines there is room for a name.
    [[nodiscard]] std::size_t nameStep() const;
    [[nodiscard]] std::vector<std::size_t> namedLines() const;
    [[nodiscard]] std::optional<std::size_t> selectedLine() const;

    [[nodiscard]] QImage cellImage(QSize size) const;
    void paintName(QPainter& painter, std::size_t line) const;

    QString title_;
    QStringList rowNames_;
    /// The gutter leaves it out of the names.
    QString commonPrefix_;
    RowOutline outline_;
    CellWindow lines_;
    std::shared_ptr<const ErrorGrid> grid_;
    HeatScale scale_;
    std::optional<std::size_t> selectedRow_;
};

} // namespace posepress
