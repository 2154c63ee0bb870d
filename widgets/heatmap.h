#pragma once

#include "widgets/error_grid.h"

#include <QWidget>

#include <optional>

namespace posepress {

/// Errors by bone and frame, under a frame ruler, with the playhead across both.
class Heatmap : public QWidget {
    Q_OBJECT

public:
    explicit Heatmap(QWidget* parent = nullptr);

    /// Drops the errors of the clip before.
    void setClip(QStringList rowNames, std::size_t frameCount);
    /// The grid has the clip's frames and rows, or no errors.
    void setErrors(ErrorGrid grid);
    /// Says whose errors they are, in the corner above the names.
    void setTitle(const QString& title);
    void setScale(const HeatScale& scale);
    void setPlayhead(double frame);
    void setSelectedRow(std::optional<std::size_t> row);

    [[nodiscard]] QRect rulerArea() const;
    [[nodiscard]] QRect cellArea() const;
    [[nodiscard]] QSize minimumSizeHint() const override;

signals:
    /// The user pressed or dragged on the ruler or the cells.
    void framePicked(std::size_t frame);
    /// The user pressed on a cell or a name.
    void rowPicked(std::size_t row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] CellAxis frameAxis() const { return {frameCount_, std::max(cellArea().width(), 1)}; }
    [[nodiscard]] CellAxis rowAxis() const;
    /// Of the cells under a pixel, the one whose colour it shows.
    [[nodiscard]] GridCell cellAt(QPoint position) const;
    [[nodiscard]] int playheadX() const;
    [[nodiscard]] QString playheadLabel() const;
    [[nodiscard]] QRect playheadFlag() const;
    [[nodiscard]] QRect nameArea(std::size_t row) const;

    void redrawBackdrop();
    void paintBackdrop();
    void paintRuler(QPainter& painter) const;
    void paintNames(QPainter& painter) const;
    void paintName(QPainter& painter, std::size_t row) const;
    void paintSelection(QPainter& painter, std::size_t row) const;
    void paintPlayhead(QPainter& painter) const;

    QString title_;
    QStringList rowNames_;
    std::size_t frameCount_ = 0;
    ErrorGrid grid_;
    HeatScale scale_;
    double playheadFrame_ = 0;
    std::optional<std::size_t> selectedRow_;
    /// All but the ruler and the playhead, so that playing costs little. Null when out of date.
    QImage backdrop_;
    QImage cells_;
    bool isScrubbing_ = false;
};

} // namespace posepress
