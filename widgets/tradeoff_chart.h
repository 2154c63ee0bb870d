#pragma once

#include <QWidget>

#include <optional>
#include <vector>

namespace posepress {

struct ChartPoint {
    std::size_t bytes = 0;
    double errorMm = 0;
    /// The settings in a few words.
    QString setup;
};

struct ChartCurve {
    QString name;
    /// In the order in which the line joins them.
    std::vector<ChartPoint> points;
    /// Where the present settings are.
    std::optional<ChartPoint> current = std::nullopt;
    bool isChosen = false;
    /// False for a curve that is only there to be compared with.
    bool isPickable = true;
};

/// Size against error on logarithmic axes. Curves differ in the shape of their marks as well as in colour.
class TradeoffChart : public QWidget {
    Q_OBJECT

public:
    explicit TradeoffChart(QWidget* parent = nullptr);

    void setCurves(std::vector<ChartCurve> curves);
    [[nodiscard]] const std::vector<ChartCurve>& curves() const { return curves_; }
    /// A short line under the legend.
    void setStatus(const QString& status);
    /// What the errors are, in the middle of a sentence. They are "worst error" until it is called.
    void setErrorName(const QString& name) { errorName_ = name; }
    /// Smaller errors are drawn at the foot of the chart, so that they do not squeeze the rest.
    void setLeastErrorMm(double mm);

    [[nodiscard]] QPointF positionOf(const ChartPoint& point) const;
    [[nodiscard]] QSize minimumSizeHint() const override;

signals:
    void pointPicked(std::size_t curve, std::size_t point);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// The powers of ten at the ends of an axis.
    struct LogRange {
        double low = 0;
        double high = 1;

        /// Zero and anything else below the range is at its low end.
        [[nodiscard]] double shareOf(double value) const;
    };

    struct Hit {
        std::size_t curve = 0;
        /// Nothing for the curve's current settings.
        std::optional<std::size_t> point;
        ChartPoint figures;
    };

    void fitAxes();
    [[nodiscard]] int legendWidth() const;
    [[nodiscard]] QRectF plotArea() const;
    [[nodiscard]] std::optional<Hit> hitAt(QPointF position) const;
    void paintAxes(QPainter& painter) const;
    void paintCurve(QPainter& painter, std::size_t index) const;
    void paintLegend(QPainter& painter) const;

    std::vector<ChartCurve> curves_;
    QString status_;
    QString errorName_ = tr("worst error");
    /// Float noise lies below the default.
    double leastErrorMm_ = 1e-4;
    LogRange bytes_;
    LogRange errorsMm_;
    std::optional<Hit> hovered_;
};

} // namespace posepress
