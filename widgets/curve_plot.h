#pragma once

#include "widgets/heat_scale.h"
#include "widgets/time_view.h"

#include <span>
#include <vector>

namespace posepress {

/// One component of a track, with a value for each frame.
struct PlotCurve {
    QString name;
    QColor color;
    std::vector<float> original;
    std::vector<float> decoded;
};

/// A track's original and decoded curves above the error over time. Each lane fits itself to the frames in view.
class CurvePlot : public TimeView {
    Q_OBJECT

public:
    explicit CurvePlot(QWidget* parent = nullptr);

    /// `unit` follows each value.
    void setCurves(std::vector<PlotCurve> curves, const QString& unit);
    /// One for each frame, or none.
    void setErrors(std::vector<float> errors, const HeatScale& scale);

    [[nodiscard]] const std::vector<PlotCurve>& curves() const { return curves_; }
    [[nodiscard]] const std::vector<float>& errors() const { return errors_; }

protected:
    void paintPicture(QPainter& painter) const override;
    [[nodiscard]] QString describe(QPoint position) const override;
    /// Over the errors, the worst of the frames under the pixel.
    [[nodiscard]] std::size_t frameAt(QPoint position) const override;

private:
    /// A strip of the picture, and the values at its bottom and top.
    struct Lane {
        QRect area;
        double low = 0;
        double high = 1;

        [[nodiscard]] double yOf(double value) const;
    };

    [[nodiscard]] QRect errorArea() const;
    [[nodiscard]] Lane curveLane() const;
    [[nodiscard]] QPolygonF trace(std::span<const float> values, const Lane& lane) const;
    void paintLane(QPainter& painter, const QRect& area, const QString& top, const QString& bottom) const;
    void paintCurves(QPainter& painter) const;
    void paintErrors(QPainter& painter) const;

    std::vector<PlotCurve> curves_;
    QString unit_;
    std::vector<float> errors_;
    HeatScale scale_;
};

} // namespace posepress
