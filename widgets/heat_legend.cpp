#include "widgets/heat_legend.h"

#include "widgets/theme.h"

#include <QPainter>
#include <QRegularExpression>

#include <cmath>

namespace posepress {
namespace {

constexpr int barHeight = 8;

} // namespace

HeatLegend::HeatLegend(QWidget* parent) : QWidget(parent) {
    setFont(smallFont(font()));
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    setAccessibleName(tr("Error colours"));
}

void HeatLegend::setScale(const HeatScale& scale) {
    scale_ = scale;
    setAccessibleDescription(tr("From %1 to %2").arg(scale.format(scale.lowest), scale.format(scale.highest)));
    update();
}

QSize HeatLegend::sizeHint() const {
    return {fontMetrics().horizontalAdvance("0.0005   0.001 tolerance   10000 mm") + 16,
            barHeight + fontMetrics().height() + 4};
}

void HeatLegend::paintEvent(QPaintEvent* /*event*/) {
    const QRect bar(4, 3, width() - 8, barHeight);
    QPainter painter(this);
    for (int x = 0; x < bar.width(); ++x)
        painter.fillRect(bar.left() + x, bar.top(), 1, bar.height(),
                         QColor(scale_.colorAt(static_cast<float>(x) / static_cast<float>(bar.width() - 1))));

    std::vector<QRect> taken;
    const auto label = [&](double error, const QString& ending, QPalette::ColorRole role) {
        const QString text = QLocale::c().toString(error, 'f', 9).remove(QRegularExpression("[.]?0*$")) + ending;
        const int x = bar.left() + qRound(scale_.heat(error) * static_cast<float>(bar.width() - 1));
        QRect area(0, bar.bottom() + 2, fontMetrics().horizontalAdvance(text) + 1, fontMetrics().height());
        area.moveLeft(std::max(bar.left(), std::min(x - area.width() / 2, bar.right() - area.width())));
        if (std::ranges::any_of(taken,
                                [&](const QRect& other) { return other.adjusted(-5, 0, 5, 0).intersects(area); }))
            return;
        taken.push_back(area);
        painter.setPen(palette().color(role));
        painter.drawText(area, Qt::AlignCenter, text);
        if (error == scale_.tolerance)
            painter.fillRect(x, 0, 2, bar.bottom() + 3, palette().highlightedText());
    };
    if (scale_.tolerance)
        label(*scale_.tolerance, tr(" tolerance"), QPalette::Text);
    label(scale_.highest, scale_.unitSuffix(), QPalette::PlaceholderText);
    label(scale_.lowest, {}, QPalette::PlaceholderText);
    for (auto power = static_cast<int>(std::ceil(std::log10(scale_.lowest))); std::pow(10.0, power) < scale_.highest;
         ++power)
        label(std::pow(10.0, power), {}, QPalette::PlaceholderText);
}

} // namespace posepress
