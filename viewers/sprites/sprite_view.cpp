#include "viewers/sprites/sprite_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace posepress {
namespace {

/// Whole above 2, so that every pixel of pixel art is as large as the next.
constexpr double zoomStops[] = {1.0 / 32, 1.0 / 16, 0.125, 0.25, 1.0 / 3, 0.5, 2.0 / 3, 1,  1.5, 2,
                                3,        4,        6,     8,    12,      16,  24,      32, 48,  64};
constexpr int fitMargin = 8;
constexpr int checkerSide = 8;

double steppedZoom(double zoom, int steps) {
    const auto* next = steps > 0 ? std::ranges::upper_bound(zoomStops, zoom * 1.01) - 1
                                 : std::ranges::lower_bound(zoomStops, zoom * 0.99);
    return zoomStops[std::clamp<std::ptrdiff_t>(next - zoomStops + steps, 0, std::ssize(zoomStops) - 1)];
}

QBrush checkerboard() {
    QImage tile(2 * checkerSide, 2 * checkerSide, QImage::Format_RGB32);
    tile.fill(QColor(74, 77, 85));
    QPainter painter(&tile);
    for (const int corner : {0, checkerSide})
        painter.fillRect(corner, corner, checkerSide, checkerSide, QColor(92, 95, 104));
    painter.end();
    return tile;
}

} // namespace

SpriteView::SpriteView(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusPolicy(Qt::ClickFocus);
}

void SpriteView::setScene(Scene scene) {
    scene_ = std::move(scene);
    update();
}

void SpriteView::setExtent(const QRectF& extent) {
    extent_ = extent;
    update();
}

void SpriteView::setCheckerboard(bool isShown) {
    hasCheckerboard_ = isShown;
    update();
}

void SpriteView::setCamera(const std::optional<Camera>& camera) {
    camera_ = camera;
    update();
}

SpriteView::Camera SpriteView::camera() const {
    if (camera_ || extent_.isEmpty())
        return camera_.value_or(Camera{});
    const QSize room = (fitLeader_->isVisible() ? fitLeader_ : this)->size() - QSize(2 * fitMargin, 2 * fitMargin);
    const double zoom = std::min(room.width() / extent_.width(), room.height() / extent_.height());
    return {zoom > 2 ? std::floor(zoom) : std::max(zoom, 1e-3), extent_.center()};
}

void SpriteView::moveCamera(const std::optional<Camera>& camera) {
    setCamera(camera);
    emit cameraMoved(camera);
}

void SpriteView::zoomAround(QPointF position, double zoom) {
    moveCamera(Camera{zoom, toPicture(position) - (position - QRectF(rect()).center()) / zoom});
}

void SpriteView::zoomBy(int steps) {
    moveCamera(Camera{steppedZoom(camera().zoom, steps), camera().centre});
}

void SpriteView::panBy(QPointF drag) {
    const Camera now = camera();
    moveCamera(Camera{now.zoom, now.centre - drag / now.zoom});
}

void SpriteView::showActualSize() {
    moveCamera(Camera{1, camera().centre});
}

QPointF SpriteView::toWidget(QPointF place) const {
    const Camera now = camera();
    // From a whole pixel, so that at whole zooms the picture's pixels lie on the screen's.
    const QPointF corner = (QRectF(rect()).center() + (extent_.topLeft() - now.centre) * now.zoom).toPoint();
    return corner + (place - extent_.topLeft()) * now.zoom;
}

QRect SpriteView::toWidget(const QRectF& rect) const {
    return {toWidget(rect.topLeft()).toPoint(), toWidget(rect.bottomRight()).toPoint() - QPoint(1, 1)};
}

QPointF SpriteView::toPicture(QPointF position) const {
    return (position - toWidget(QPointF())) / camera().zoom;
}

void SpriteView::paintBackground(QPainter& painter, const QRect& sheet) const {
    const QBrush backdrop = hasCheckerboard_ ? checkerboard() : palette().shadow();
    painter.setBrushOrigin(toWidget(extent_.topLeft()));
    painter.fillRect(sheet, backdrop);
    if (!scene_.unhatched)
        return;
    painter.fillRect(sheet, palette().shadow());
    painter.fillRect(sheet, QBrush(palette().color(QPalette::Light), Qt::BDiagPattern));
    for (const QRectF& each : *scene_.unhatched)
        painter.fillRect(toWidget(each) & sheet, backdrop);
}

void SpriteView::paintMarks(QPainter& painter) const {
    for (const Mark& mark : scene_.marks) {
        const QRect area = toWidget(mark.rect);
        if (!area.adjusted(-2, -2, 2, 2).intersects(rect()))
            continue;
        if (mark.fill.alpha() > 0)
            painter.fillRect(area, mark.fill);
        // Thin outlines around tiny rectangles would hide the picture.
        if (mark.outlineWidth > 1 || std::max(area.width(), area.height()) > 5) {
            painter.setPen(QPen(mark.outline, mark.outlineWidth, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            painter.drawRect(area.adjusted(0, 0, -1, -1));
        }
        if (mark.label.isEmpty())
            continue;
        const QRect tag(area.topLeft() + QPoint(1, 1), fontMetrics().size(0, mark.label) + QSize(4, 0));
        if (2 * tag.width() < area.width() && 2 * tag.height() < area.height()) {
            painter.fillRect(tag, QColor(0, 0, 0, 150));
            painter.setPen(palette().color(QPalette::Text));
            painter.drawText(tag, Qt::AlignCenter, mark.label);
        }
    }
    if (scene_.pivot) {
        const QPoint pivot = toWidget(*scene_.pivot).toPoint();
        for (const auto& [colour, width] : {std::pair(Qt::black, 3), std::pair(Qt::white, 1)}) {
            painter.setPen(QPen(QColor(colour), width));
            painter.drawLine(pivot - QPoint(5, 0), pivot + QPoint(5, 0));
            painter.drawLine(pivot - QPoint(0, 5), pivot + QPoint(0, 5));
        }
    }
}

void SpriteView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    const QRect sheet = scene_.sheet.isEmpty() ? QRect() : toWidget(scene_.sheet) & rect();
    if (!sheet.isEmpty()) {
        paintBackground(painter, sheet);
        if (scene_.draw) {
            const double ratio = devicePixelRatioF();
            QImage picture = scene_.draw(
                {sheet.size() * ratio, (toWidget(QPointF()) - sheet.topLeft()) * ratio, camera().zoom * ratio});
            picture.setDevicePixelRatio(ratio);
            painter.drawImage(sheet.topLeft(), picture);
        }
    }
    paintMarks(painter);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, scene_.note);
    if (scene_.draw) {
        const QString zoom = tr("%1%").arg(qRound(100 * camera().zoom));
        QRect tag({}, fontMetrics().size(0, zoom) + QSize(10, 2));
        tag.moveBottomRight(rect().bottomRight());
        painter.fillRect(tag, palette().base());
        painter.drawText(tag, Qt::AlignCenter, zoom);
    }
}

bool SpriteView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const QString text = scene_.describe ? scene_.describe(toPicture(help.pos())) : QString();
    QToolTip::showText(help.globalPos(), text.isEmpty() ? text : "<p style='white-space:pre'>" + text.toHtmlEscaped(),
                       this);
    return true;
}

void SpriteView::mousePressEvent(QMouseEvent* event) {
    lastMousePosition_ = event->position();
    isDragging_ = false;
}

void SpriteView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF step = event->position() - lastMousePosition_;
    if (!isDragging_ && step.manhattanLength() < QApplication::startDragDistance())
        return;
    isDragging_ = true;
    lastMousePosition_ = event->position();
    panBy(step);
}

void SpriteView::mouseReleaseEvent(QMouseEvent* event) {
    if (!isDragging_ && event->button() == Qt::LeftButton)
        emit picked(toPicture(event->position()));
}

void SpriteView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    // The release that follows is no click.
    isDragging_ = true;
    moveCamera(std::nullopt);
}

void SpriteView::wheelEvent(QWheelEvent* event) {
    wheelRemainder_ += event->angleDelta().y();
    if (const int steps = wheelRemainder_ / QWheelEvent::DefaultDeltasPerStep; steps != 0) {
        wheelRemainder_ %= QWheelEvent::DefaultDeltasPerStep;
        zoomAround(event->position(), steppedZoom(camera().zoom, steps));
    }
}

} // namespace posepress
