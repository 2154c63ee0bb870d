#include "widgets/heat_legend.h"

#include "widgets/theme.h"

#include <QPainter>

namespace posepress {
namespace {

constexpr int barHeight = 8;

} // namespace

HeatLegend::HeatLegend(QWidget* parent) : QWidget(parent) {
    setFont(smallFont(font()));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void HeatLegend::setScale(const HeatScale& scale) {
    scale_ = scale;
    update();
}

QSize HeatLegend::sizeHint() const {
    return {(HeatScale::decadeCount + 1) * fontMetrics().horizontalAdvance("10000 mm"),
            barHeight + fontMetrics().height() + 2};
}

void HeatLegend::paintEvent(QPaintEvent* /*event*/) {
    const double pitch = width() / (HeatScale::decadeCount + 1.0);
    const QRectF bar(pitch / 2, 1, pitch * HeatScale::decadeCount, barHeight);
    QLinearGradient gradient(bar.topLeft(), bar.topRight());

    QPainter painter(this);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    int stop = 0;
    for (const QColor& color : HeatScale::ramp()) {
        gradient.setColorAt(stop / double{HeatScale::decadeCount}, color);
        const QString label =
            QString::number(scale_.errorAtStop(stop)) + (stop == HeatScale::decadeCount ? scale_.unitSuffix() : "");
        painter.drawText(QRectF(stop * pitch, 0, pitch, height()), Qt::AlignHCenter | Qt::AlignBottom, label);
        ++stop;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(gradient);
    painter.drawRoundedRect(bar, 2, 2);
}

} // namespace posepress
