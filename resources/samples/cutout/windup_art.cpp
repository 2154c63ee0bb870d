#include "resources/samples/cutout/windup.h"

#include <QPainter>
#include <QPainterPath>

#include <functional>

namespace posepress::samples {
namespace {

constexpr QColor ink{28, 34, 44};
constexpr QColor enamel{72, 168, 176};
constexpr QColor cream{238, 228, 204};
constexpr QColor brass{226, 172, 70};
constexpr QColor steel{156, 168, 182};
constexpr QColor scarlet{218, 84, 68};

/// Lit from the upper left.
void fill(QPainter& painter, const QPainterPath& path, const QColor& colour) {
    QLinearGradient light(path.boundingRect().topLeft(), path.boundingRect().bottomRight());
    light.setColorAt(0, colour.lighter(118));
    light.setColorAt(1, colour.darker(122));
    painter.setPen(QPen(ink, 2.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(light);
    painter.drawPath(path);
}

void box(QPainter& painter, const QRectF& area, double radius, const QColor& colour) {
    QPainterPath path;
    path.addRoundedRect(area, radius, radius);
    fill(painter, path, colour);
}

void disc(QPainter& painter, double x, double y, double radius, const QColor& colour) {
    box(painter, {x - radius, y - radius, 2 * radius, 2 * radius}, radius, colour);
}

void paintTorso(QPainter& painter) {
    box(painter, {-10, -106, 22, 16}, 3, steel);
    box(painter, {-30, -12, 60, 26}, 10, steel);
    box(painter, {-40, -96, 80, 90}, 22, enamel);
    box(painter, {4, -76, 28, 52}, 8, cream);
    disc(painter, 18, -62, 8, ink.lighter(200));
    for (const double y : {-44, -37})
        painter.drawLine(QPointF(11, y), QPointF(25, y));
}

void paintHead(QPainter& painter) {
    box(painter, {-38, -66, 82, 66}, 20, enamel);
    box(painter, {-10, -54, 52, 40}, 14, ink.lighter(130));
    disc(painter, -24, -32, 9, brass);
}

void paintEyes(QPainter& painter, double height) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(170, 250, 235));
    for (const double x : {4, 24})
        painter.drawRoundedRect(QRectF(x, -35 - height / 2, 9, height), 4, 4);
}

void paintKey(QPainter& painter) {
    QPainterPath wings, bar;
    bar.addRect(-14, -6, 28, 12);
    for (const double x : {-22, 22})
        for (const double radius : {13, 5})
            wings.addEllipse({x, 0}, radius, radius);
    fill(painter, wings.united(bar), brass);
    disc(painter, 0, 0, 3, steel);
}

/// Limbs lie along their bone's x axis.
void paintLimb(QPainter& painter, double length, double width, const QColor& colour) {
    box(painter, {0, -width / 2, length, width}, width / 3, colour);
    disc(painter, 0, 0, width / 2 + 1, brass);
}

void paintLantern(QPainter& painter) {
    QPainterPath handle;
    handle.addEllipse({0, 10}, 12, 12);
    handle.addEllipse({0, 10}, 8, 8);
    fill(painter, handle, brass);
    box(painter, {-14, 24, 28, 34}, 6, {255, 226, 140});
    box(painter, {-17, 17, 34, 9}, 4, scarlet);
    box(painter, {-17, 56, 34, 8}, 3, scarlet);
}

void paintGlow(QPainter& painter, double radius) {
    QRadialGradient glow({0, 0}, radius);
    glow.setColorAt(0, {255, 230, 150, 255});
    glow.setColorAt(0.35, {255, 190, 80, 130});
    glow.setColorAt(1, {255, 160, 40, 0});
    painter.fillRect(QRectF(-radius, -radius, 2 * radius, 2 * radius), glow);
}

void paintCanopy(QPainter& painter) {
    QPainterPath dome({-66, 30});
    dome.cubicTo({-56, -14}, {56, -14}, {66, 30});
    for (const double x : {22, -22, -66})
        dome.quadTo({x + 22, 16}, {x, 30});
    disc(painter, 0, -6, 4, brass);
    fill(painter, dome, scarlet);
}

/// Lays parts out in rows. Each is painted around its joint.
class Shelves {
public:
    Shelves() {
        art_.page = QImage(512, 640, QImage::Format_ARGB32_Premultiplied);
        art_.page.fill(Qt::transparent);
    }

    void add(const std::string& name, const QRect& drawn, const std::function<void(QPainter&)>& paint) {
        const QRect bounds = drawn.adjusted(-3, -3, 3, 3);
        const QSize size = bounds.size() * windupAtlasScale;
        if (next_.x() + size.width() > art_.page.width())
            next_ = {0, bottom_};
        art_.parts[name] = {{next_, size}, {-1.0 * bounds.x() / bounds.width(), -1.0 * bounds.y() / bounds.height()}};
        QPainter painter(&art_.page);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(next_ - bounds.topLeft() * windupAtlasScale);
        painter.scale(windupAtlasScale, windupAtlasScale);
        paint(painter);
        next_.rx() += size.width();
        bottom_ = std::max(bottom_, next_.y() + size.height());
    }

    WindupArt finish() && { return std::move(art_); }

private:
    WindupArt art_;
    QPoint next_;
    int bottom_ = 0;
};

} // namespace

WindupArt paintWindup() {
    Shelves shelves;
    shelves.add("torso", {-40, -106, 80, 120}, paintTorso);
    shelves.add("head", {-38, -66, 82, 66}, paintHead);
    shelves.add("lantern", {-17, -2, 34, 66}, paintLantern);
    shelves.add("glow", {-16, -16, 32, 32}, [](QPainter& painter) { paintGlow(painter, 16); });
    shelves.add("canopy", {-66, -10, 132, 40}, paintCanopy);
    shelves.add("key", {-35, -13, 70, 26}, paintKey);
    shelves.add("eyes open", {4, -44, 29, 18}, [](QPainter& painter) { paintEyes(painter, 18); });
    shelves.add("eyes shut", {4, -37, 29, 4}, [](QPainter& painter) { paintEyes(painter, 4); });
    shelves.add("arm", {-11, -11, 59, 22}, [](QPainter& painter) { paintLimb(painter, 48, 18, steel); });
    shelves.add("thigh", {-13, -13, 65, 26}, [](QPainter& painter) { paintLimb(painter, 52, 22, steel); });
    shelves.add("forearm", {-11, -13, 74, 26}, [](QPainter& painter) {
        paintLimb(painter, 44, 20, cream);
        disc(painter, 50, 0, 12, scarlet);
    });
    shelves.add("shin", {-13, -13, 65, 26}, [](QPainter& painter) { paintLimb(painter, 52, 24, cream); });
    shelves.add("foot", {-16, -8, 54, 22}, [](QPainter& painter) { box(painter, {-16, -8, 54, 22}, 9, scarlet); });
    shelves.add("antenna", {0, -7, 35, 14}, [](QPainter& painter) {
        box(painter, {0, -2, 26, 4}, 1, steel);
        disc(painter, 28, 0, 7, scarlet);
    });
    shelves.add("pole", {-14, -3, 164, 6}, [](QPainter& painter) { box(painter, {-14, -3, 164, 6}, 3, brass); });
    return std::move(shelves).finish();
}

} // namespace posepress::samples
