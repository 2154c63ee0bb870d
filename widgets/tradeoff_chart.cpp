#include "widgets/tradeoff_chart.h"

#include "widgets/text.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <QtMath>

#include <algorithm>
#include <array>

namespace posepress {
namespace {

constexpr int padding = 8;
constexpr int errorLabelCharacters = 13;
constexpr int legendCharacters = 20;
constexpr double markRadius = 4;
constexpr double ringRadius = 7;
constexpr double reachPixels = 10;
constexpr double marginInDecades = 0.06;
constexpr double fewDecades = 3;

struct CurveStyle {
    QColor color;
    int corners;
    double firstCornerDegrees;
};

constexpr std::array<CurveStyle, 4> curveStyles{
    {{series::grey, 4, 45}, {series::orange, 3, -90}, {series::blue, 4, 0}, {series::green, 16, 0}}};

const CurveStyle& styleOf(std::size_t curve) {
    return curveStyles[curve % curveStyles.size()];
}

void paintMark(QPainter& painter, QPointF centre, const CurveStyle& style, double radius = markRadius) {
    QPolygonF corners;
    for (int corner = 0; corner < style.corners; ++corner) {
        const double radians = qDegreesToRadians(style.firstCornerDegrees + 360.0 * corner / style.corners);
        corners.append(centre + QPointF(std::cos(radians), std::sin(radians)) * radius);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(style.color);
    painter.drawPolygon(corners);
}

void paintRing(QPainter& painter, QPointF centre, const QPen& pen) {
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(centre, ringRadius, ringRadius);
}

} // namespace

double TradeoffChart::LogRange::shareOf(double value) const {
    return value > 0 ? std::clamp((std::log10(value) - low) / (high - low), 0.0, 1.0) : 0;
}

TradeoffChart::TradeoffChart(QWidget* parent) : QWidget(parent) {
    setFont(smallFont(font()));
    setMouseTracking(true);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    setAccessibleName(tr("Size against error for each codec"));
}

void TradeoffChart::setCurves(std::vector<ChartCurve> curves) {
    curves_ = std::move(curves);
    hovered_.reset();
    fitAxes();
    update();
}

void TradeoffChart::setStatus(const QString& status) {
    status_ = status;
    update();
}

void TradeoffChart::setLeastErrorMm(double mm) {
    leastErrorMm_ = mm;
    fitAxes();
    update();
}

QPointF TradeoffChart::positionOf(const ChartPoint& point) const {
    const QRectF area = plotArea();
    return {area.left() + bytes_.shareOf(static_cast<double>(point.bytes)) * area.width(),
            area.bottom() - errorsMm_.shareOf(point.errorMm) * area.height()};
}

QSize TradeoffChart::minimumSizeHint() const {
    return {2 * (errorLabelCharacters + legendCharacters) * fontMetrics().averageCharWidth(),
            7 * fontMetrics().height()};
}

void TradeoffChart::fitAxes() {
    std::vector<double> sizes;
    std::vector<double> errors;
    const auto add = [&](const ChartPoint& point) {
        sizes.push_back(std::log10(static_cast<double>(point.bytes)));
        if (std::isfinite(point.errorMm))
            errors.push_back(std::log10(std::max(point.errorMm, leastErrorMm_)));
    };
    for (const ChartCurve& curve : curves_) {
        std::ranges::for_each(curve.points, add);
        if (curve.current)
            add(*curve.current);
    }
    if (errors.empty())
        return;
    bytes_ = {std::ranges::min(sizes) - marginInDecades, std::ranges::max(sizes) + marginInDecades};
    errorsMm_.low = std::floor(std::ranges::min(errors));
    errorsMm_.high = std::max(std::ranges::max(errors) + marginInDecades, errorsMm_.low + 1);
}

int TradeoffChart::legendWidth() const {
    int pixels = legendCharacters * fontMetrics().averageCharWidth();
    for (const ChartCurve& curve : curves_)
        pixels = std::max(pixels, fontMetrics().horizontalAdvance(curve.name) + 4 * padding);
    return pixels;
}

QRectF TradeoffChart::plotArea() const {
    const int character = fontMetrics().averageCharWidth();
    return rect().marginsRemoved(
        {errorLabelCharacters * character + padding, padding + 2, legendWidth(), fontMetrics().height() + padding + 2});
}

std::optional<TradeoffChart::Hit> TradeoffChart::hitAt(QPointF position) const {
    std::optional<Hit> hit;
    double nearestPixels = reachPixels;
    const auto consider = [&](const Hit& candidate) {
        if (const double pixels = QLineF(position, positionOf(candidate.figures)).length(); pixels < nearestPixels) {
            nearestPixels = pixels;
            hit = candidate;
        }
    };
    for (std::size_t curve = 0; curve < curves_.size(); ++curve) {
        for (std::size_t point = 0; point < curves_[curve].points.size(); ++point)
            consider({curve, point, curves_[curve].points[point]});
        if (const std::optional<ChartPoint>& current = curves_[curve].current)
            consider({curve, std::nullopt, *current});
    }
    return hit;
}

void TradeoffChart::mouseMoveEvent(QMouseEvent* event) {
    hovered_ = hitAt(event->position());
    const bool canPick = hovered_ && hovered_->point && curves_[hovered_->curve].isPickable;
    setCursor(canPick ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
    if (!hovered_) {
        QToolTip::hideText();
        return;
    }
    const auto& [curve, point, figures] = *hovered_;
    QString text =
        tr("%1 %2\n%3, %4 %5")
            .arg(curves_[curve].name, figures.setup, formatBytes(figures.bytes), errorName_, formatMm(figures.errorMm));
    if (canPick || !point)
        text += '\n' + (point ? tr("Click to apply") : tr("Current settings"));
    QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(text), this);
}

void TradeoffChart::mousePressEvent(QMouseEvent* event) {
    const std::optional<Hit> hit = hitAt(event->position());
    if (event->button() == Qt::LeftButton && hit && hit->point && curves_[hit->curve].isPickable)
        emit pointPicked(hit->curve, *hit->point);
}

void TradeoffChart::leaveEvent(QEvent* /*event*/) {
    hovered_.reset();
    update();
}

void TradeoffChart::paintEvent(QPaintEvent* /*event*/) {
    if (curves_.empty())
        return;
    QPainter painter(this);
    paintAxes(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t curve = 0; curve < curves_.size(); ++curve)
        paintCurve(painter, curve);
    if (hovered_)
        paintMark(painter, positionOf(hovered_->figures), styleOf(hovered_->curve), ringRadius);
    paintLegend(painter);
}

void TradeoffChart::paintAxes(QPainter& painter) const {
    const QRectF area = plotArea();
    const double lineHeight = fontMetrics().height();
    painter.fillRect(area, palette().shadow());
    // A label that would touch the one before is left out.
    QRectF lastLabel;
    const auto drawTick = [&](const QLineF& line, const QRectF& place, Qt::Alignment alignment, const QString& label) {
        painter.setPen(palette().color(QPalette::Mid));
        painter.drawLine(line);
        const QRectF taken = painter.boundingRect(place, static_cast<int>(alignment), label);
        if (taken.adjusted(-padding, 0, padding, 0).intersects(lastLabel))
            return;
        lastLabel = taken;
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(taken, Qt::TextDontClip, label);
    };

    // Powers of ten alone say too little about a short axis.
    const int stepsPerDecade = errorsMm_.high - errorsMm_.low < fewDecades ? 2 : 1;
    for (int step = 0; errorsMm_.low + static_cast<double>(step) / stepsPerDecade <= errorsMm_.high; ++step) {
        const auto [decades, half] = std::div(step, stepsPerDecade);
        const double errorMm = (half > 0 ? 3 : 1) * std::pow(10.0, errorsMm_.low + decades);
        const double y = positionOf({0, errorMm, {}}).y();
        const QString label = (step == 0 ? "≤" : "") + QString::number(errorMm) + " mm";
        drawTick({area.left(), y, area.right(), y}, {0, y - lineHeight / 2, area.left() - padding / 2.0, lineHeight},
                 Qt::AlignRight, label);
    }
    lastLabel = {};
    for (int power = std::max(qFloor(bytes_.low), 0); power <= bytes_.high; ++power) {
        for (const double digit : {1, 2, 5}) {
            const double decades = power + std::log10(digit);
            if (decades < bytes_.low || decades > bytes_.high)
                continue;
            const auto bytes = static_cast<std::size_t>(std::round(digit * std::pow(10.0, power)));
            const double x = positionOf({bytes, 0, {}}).x();
            drawTick({x, area.top(), x, area.bottom()}, {x, area.bottom() + ringRadius, 0, lineHeight},
                     Qt::AlignHCenter, formatBytes(bytes).replace(".00 ", " ").replace(".0 ", " "));
        }
    }
}

void TradeoffChart::paintCurve(QPainter& painter, std::size_t index) const {
    const ChartCurve& curve = curves_[index];
    QPolygonF line;
    for (const ChartPoint& point : curve.points)
        line.append(positionOf(point));
    painter.setPen(QPen(styleOf(index).color, curve.isChosen ? 2 : 1));
    painter.drawPolyline(line);
    for (const QPointF& point : line)
        paintMark(painter, point, styleOf(index));

    if (curve.current) {
        paintMark(painter, positionOf(*curve.current), styleOf(index));
        paintRing(painter, positionOf(*curve.current),
                  curve.isChosen ? QPen(palette().highlightedText(), 2) : QPen(styleOf(index).color, 1));
    }
}

void TradeoffChart::paintLegend(QPainter& painter) const {
    QRectF line(plotArea().right() + 2 * padding + ringRadius + 2, padding, width(), fontMetrics().height() + 4);
    const auto markCentre = [&line] { return QPointF(line.left() - ringRadius - 4, line.center().y()); };
    const auto drawLine = [&](const QString& text, QPalette::ColorRole role) {
        painter.setPen(palette().color(role));
        painter.drawText(line, Qt::AlignVCenter, text);
        line.translate(0, line.height());
    };
    for (std::size_t curve = 0; curve < curves_.size(); ++curve) {
        paintMark(painter, markCentre(), styleOf(curve));
        drawLine(curves_[curve].name, curves_[curve].isChosen ? QPalette::HighlightedText : QPalette::PlaceholderText);
    }
    paintRing(painter, markCentre(), QPen(palette().placeholderText(), 1));
    drawLine(tr("Current"), QPalette::PlaceholderText);
    line.translate(-2 * ringRadius - 4, 2);
    drawLine(status_, QPalette::PlaceholderText);
}

} // namespace posepress
