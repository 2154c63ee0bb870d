#include "widgets/curve_plot.h"

#include <QPainter>

#include <limits>

namespace posepress {
namespace {

constexpr int axisWidthInCharacters = 14;
constexpr int errorLanePercent = 32;
constexpr int laneGap = 4;
constexpr double laneInset = 3;
constexpr double leastPixelsPerKeyDot = 9;
/// A curve that varies by less is drawn level, rather than as float noise blown up.
constexpr double leastValueSpan = 1e-3;

std::span<const float> valuesIn(std::span<const float> values, CellRange frames) {
    return values.subspan(frames.first, frames.end - frames.first);
}

/// With enough decimals to tell apart values that are `span` from each other.
QString formatValue(double value, double span) {
    return QString::number(value, 'f', std::clamp(1 - static_cast<int>(std::floor(std::log10(span))), 0, 5));
}

} // namespace

double CurvePlot::Lane::yOf(double value) const {
    return area.bottom() + 1 - laneInset - (value - low) / (high - low) * (area.height() - 2 * laneInset);
}

CurvePlot::CurvePlot(QWidget* parent) : TimeView(axisWidthInCharacters, parent) {
    setAccessibleName(tr("Curves and error of the selected bone"));
}

void CurvePlot::setCurves(std::vector<PlotCurve> curves, const QString& unit) {
    curves_ = std::move(curves);
    unit_ = unit;
    redraw();
}

void CurvePlot::setErrors(std::vector<float> errors, const HeatScale& scale) {
    errors_ = std::move(errors);
    scale_ = scale;
    redraw();
}

std::size_t CurvePlot::frameAt(QPoint position) const {
    if (errors_.empty() || !errorArea().contains(position))
        return TimeView::frameAt(position);
    const CellRange frames = frameAxis().cellsAt(position.x() - cellArea().left());
    const std::span<const float> errors = valuesIn(errors_, frames);
    return frames.first + static_cast<std::size_t>(std::ranges::max_element(errors) - errors.begin());
}

QString CurvePlot::describe(QPoint position) const {
    if (errors_.empty() || !cellArea().contains(position))
        return {};
    const std::size_t frame = frameAt(position);
    QString text = tr("Frame %1: %2").arg(frame).arg(scale_.format(errors_[frame]));
    for (const PlotCurve& curve : curves_) {
        text += '\n' + tr("%1: %2 original, %3 decoded")
                           .arg(curve.name, QString::number(curve.original[frame], 'f', 4) + unit_,
                                QString::number(curve.decoded[frame], 'f', 4) + unit_);
    }
    return text;
}

QRect CurvePlot::errorArea() const {
    const QRect cells = cellArea();
    return cells.adjusted(0, cells.height() * (100 - errorLanePercent) / 100, 0, 0);
}

CurvePlot::Lane CurvePlot::curveLane() const {
    Lane lane{cellArea(), std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    lane.area.setBottom(errorArea().top() - laneGap - 1);
    for (const PlotCurve& curve : curves_) {
        for (const std::vector<float>* values : {&curve.original, &curve.decoded}) {
            const auto [low, high] = std::ranges::minmax(valuesIn(*values, frameAxis().cells()));
            lane.low = std::min<double>(lane.low, low);
            lane.high = std::max<double>(lane.high, high);
        }
    }
    const double widening = std::max(leastValueSpan - (lane.high - lane.low), 0.0) / 2;
    return {lane.area, lane.low - widening, lane.high + widening};
}

QPolygonF CurvePlot::trace(std::span<const float> values, const Lane& lane) const {
    const CellAxis columns = frameAxis().withoutRepeats();
    const double pitch = lane.area.width() / static_cast<double>(columns.pixelCount);
    QPolygonF points;
    for (int column = 0; column < columns.pixelCount; ++column) {
        // Both extremes of a pixel's frames, in their order, so that no spike is lost.
        const std::span<const float> run = valuesIn(values, columns.cellsAt(column));
        const auto [lowest, highest] = std::ranges::minmax_element(run);
        const double x = lane.area.left() + (column + 0.5) * pitch;
        points.append({x, lane.yOf(*std::min(lowest, highest))});
        if (lowest != highest)
            points.append({x, lane.yOf(*std::max(lowest, highest))});
    }
    return points;
}

void CurvePlot::paintPicture(QPainter& painter) const {
    if (!errors_.empty())
        paintErrors(painter);
    if (!curves_.empty())
        paintCurves(painter);
}

void CurvePlot::paintLane(QPainter& painter, const QRect& area, const QString& top, const QString& bottom) const {
    painter.fillRect(area, palette().shadow());
    const QRect gutter(0, area.top(), area.left() - padding, area.height());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(gutter, Qt::AlignRight | Qt::AlignTop, top);
    if (area.height() >= 2 * fontMetrics().ascent())
        painter.drawText(gutter, Qt::AlignRight | Qt::AlignBottom, bottom);
}

void CurvePlot::paintCurves(QPainter& painter) const {
    const Lane lane = curveLane();
    const double span = lane.high - lane.low;
    paintLane(painter, lane.area, formatValue(lane.high, span) + unit_, formatValue(lane.low, span) + unit_);

    // Segment by segment: Qt takes seconds to stroke one long, wide path that keeps crossing itself.
    const auto drawCurve = [&painter](const QPolygonF& points, const QPen& pen) {
        painter.setPen(pen);
        for (qsizetype point = 1; point < points.size(); ++point)
            painter.drawLine(points[point - 1], points[point]);
    };
    painter.setRenderHint(QPainter::Antialiasing, frameAxis().pixelsPerCell() >= 1);
    for (const PlotCurve& curve : curves_)
        drawCurve(trace(curve.original, lane), QPen(curve.color.darker(240), 4, Qt::SolidLine, Qt::RoundCap));
    painter.setRenderHint(QPainter::Antialiasing);
    for (const PlotCurve& curve : curves_) {
        const QPolygonF points = trace(curve.decoded, lane);
        drawCurve(points, QPen(curve.color, 1));
        if (frameAxis().pixelsPerCell() >= leastPixelsPerKeyDot) {
            painter.setPen(QPen(curve.color, 3.5, Qt::SolidLine, Qt::RoundCap));
            painter.drawPoints(points);
        }
    }
}

void CurvePlot::paintErrors(QPainter& painter) const {
    const QRect area = errorArea();
    const CellAxis axis = frameAxis();
    const float worst = std::ranges::max(valuesIn(errors_, axis.cells()));
    paintLane(painter, area, scale_.format(worst), tr("error"));
    for (int x = 0; x < area.width() && worst > 0; ++x) {
        const float error = std::ranges::max(valuesIn(errors_, axis.cellsAt(x)));
        const double barHeight = double{error / worst} * (area.height() - 1);
        painter.fillRect(QRectF(area.left() + x, area.bottom() + 1 - barHeight, 1, barHeight),
                         QColor(scale_.colorOf(error)));
    }
}

} // namespace posepress
