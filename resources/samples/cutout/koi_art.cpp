#include "resources/samples/cutout/koi.h"

#include <QPainter>
#include <QPainterPath>

#include <functional>

namespace posepress::samples {
namespace {

constexpr QColor koiInk{38, 30, 44};

QPen koiPen(double width) {
    return {koiInk, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

void paintKoiBody(QPainter& painter, const QColor& skin, const QColor& patches) {
    QPainterPath fins(QPointF(-140, 0)), body(QPointF(152, -4));
    fins.cubicTo(-165, -20, -185, -62, -214, -58);
    fins.cubicTo(-196, -24, -196, 24, -214, 58);
    fins.cubicTo(-185, 62, -165, 20, -140, 0);
    fins.moveTo(50, -44);
    fins.cubicTo(20, -72, -40, -70, -70, -24);
    painter.setPen(koiPen(2.5));
    painter.setBrush(patches.lighter(125));
    painter.drawPath(fins);

    body.cubicTo(130, -64, 10, -66, -152, -8);
    body.lineTo(-152, 8);
    body.cubicTo(0, 62, 130, 66, 152, -4);
    QLinearGradient light(0, -50, 0, 50);
    light.setColorAt(0, skin.lighter(112));
    light.setColorAt(1, skin.darker(125));
    painter.fillPath(body, light);
    painter.save();
    painter.setClipPath(body, Qt::IntersectClip);
    painter.setPen(Qt::NoPen);
    painter.setBrush(patches);
    for (const QRectF& patch : {QRectF(70, -70, 60, 52), QRectF(-20, -56, 72, 74), QRectF(-104, -14, 56, 54)})
        painter.drawEllipse(patch);
    painter.setPen(QPen(QColor(38, 30, 44, 60), 1.2));
    for (int column = 0; column < 13; ++column)
        for (int row = -3; row < 4; ++row)
            painter.drawArc(QRectF(56 - 16 * column, 16 * row - 8 * (column % 2), 16, 16), 110 * 16, 140 * 16);
    painter.restore();
    painter.strokePath(body, koiPen(2.5));
    painter.drawArc(QRectF(84, -30, 44, 66), 125 * 16, 110 * 16);
    painter.setBrush(Qt::white);
    painter.drawEllipse(QPointF(122, -8), 9, 9);
    painter.setBrush(koiInk);
    painter.drawEllipse(QPointF(124, -8), 3.5, 3.5);
}

void paintShape(QPainter& painter, const QRectF& area, const QColor& colour) {
    painter.setPen(koiPen(2));
    painter.setBrush(colour);
    painter.drawRoundedRect(area, area.height() / 2, area.height() / 2);
}

} // namespace

KoiArt paintKoi() {
    constexpr int density = 2, gap = 4;
    KoiArt art{QImage(1024, 576, QImage::Format_ARGB32), "koi.png\n\tsize: 1024, 576\n\tfilter: Linear, Linear\n"};
    art.page.fill(Qt::transparent);
    QPainter painter(&art.page);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto add = [&](const char* name, QPoint place, const QRect& area, const std::function<void()>& paint) {
        const QRect region(place, area.size() * density);
        art.atlas += QString("%1\n\tbounds: %2, %3, %4, %5\n")
                         .arg(name)
                         .arg(region.x())
                         .arg(region.y())
                         .arg(region.width())
                         .arg(region.height())
                         .toStdString();
        painter.save();
        painter.setClipRect(region);
        painter.translate(place);
        painter.scale(density, density);
        painter.translate(-area.topLeft());
        paint();
        painter.restore();
    };
    add("body", {gap, gap}, koiBody, [&] { paintKoiBody(painter, {248, 240, 226}, {236, 104, 52}); });
    add("night-body", {gap, 2 * gap + density * koiBody.height()}, koiBody, [&] {
        paintKoiBody(painter, {72, 84, 128}, {236, 196, 84});
    });
    add("rod", {800, gap}, {0, 0, 70, 10}, [&] { paintShape(painter, {1, 2, 68, 6}, {226, 172, 70}); });
    add("lamp", {800, 40}, {0, 0, 28, 28}, [&] { paintShape(painter, {2, 2, 24, 24}, {255, 236, 150}); });
    add("bubble", {800, 120}, {0, 0, 20, 20}, [&] { paintShape(painter, {2, 2, 16, 16}, {190, 230, 250, 200}); });
    return art;
}

} // namespace posepress::samples
