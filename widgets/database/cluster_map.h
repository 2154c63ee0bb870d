#pragma once

#include "widgets/heat_scale.h"

#include <QWidget>

#include <functional>
#include <optional>
#include <vector>

namespace posepress {

/// Neighbouring numbers get unlike colours.
[[nodiscard]] QColor clusterColor(std::size_t cluster);

struct WindowTile {
    std::size_t cluster = 0;
    std::size_t motion = 0;
    float errorMm = 0;
};

/// For each cluster a heading, and below it a tile for each of its windows in the colour of its error. Its height
/// follows its width, so it belongs in a scroll area.
class ClusterMap : public QWidget {
    Q_OBJECT

public:
    /// `describe` gives a window's tooltip.
    explicit ClusterMap(std::function<QString(std::size_t window)> describe, QWidget* parent = nullptr);

    /// One heading for each cluster. Windows are numbered as they are given.
    void setClusters(QStringList headings, std::vector<WindowTile> windows);
    [[nodiscard]] const QStringList& headings() const { return headings_; }
    void setScale(const HeatScale& scale);
    /// Outlines a window, and underlines the others of its motion.
    void setCurrentWindow(std::optional<std::size_t> window);
    [[nodiscard]] std::optional<std::size_t> currentWindow() const { return current_; }

    [[nodiscard]] QRect tileArea(std::size_t window) const;
    [[nodiscard]] int heightForWidth(int width) const override { return topOf(members_.size(), width); }

signals:
    void windowPicked(std::size_t window);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] int tilePixels() const;
    [[nodiscard]] int columnCount(int width) const;
    [[nodiscard]] int headingHeight() const;
    [[nodiscard]] int heightOf(std::size_t cluster, int width) const;
    [[nodiscard]] int topOf(std::size_t cluster, int width) const;
    /// Of a cluster's nth window, given the top of its heading.
    [[nodiscard]] QRect tileAt(int top, std::size_t place) const;
    [[nodiscard]] std::optional<std::size_t> windowAt(QPoint position) const;
    void paintCluster(QPainter& painter, std::size_t cluster, int top, const QRect& exposed) const;

    std::function<QString(std::size_t)> describe_;
    QStringList headings_;
    std::vector<WindowTile> windows_;
    /// Each cluster's windows, in rising order.
    std::vector<std::vector<std::size_t>> members_;
    HeatScale scale_;
    std::optional<std::size_t> current_;
};

} // namespace posepress
