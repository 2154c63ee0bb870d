#include "viewers/cutout/cutout_view.h"

#include "viewers/cutout/mesh_painting.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace posepress {
namespace {

constexpr QColor backdropTop{34, 36, 41};
constexpr QColor backdropBottom{44, 47, 54};
constexpr QColor outlineColour{16, 17, 20, 200};
constexpr QColor attachmentColour{255, 214, 102};
constexpr QColor trackingColour{140, 226, 140};
constexpr double pickRadius = 9;
constexpr qsizetype cachedPixels = 16'000'000;

QPainter::CompositionMode modeOf(runtime::SlotBlend blend) {
    constexpr std::array modes{QPainter::CompositionMode_SourceOver, QPainter::CompositionMode_Plus,
                               QPainter::CompositionMode_Multiply, QPainter::CompositionMode_Screen};
    return modes.at(static_cast<std::size_t>(blend));
}

void recolour(QImage& image, const runtime::SlotColour& colour) {
    image.convertTo(QImage::Format_RGBA8888);
    for (int y = 0; y < image.height(); ++y) {
        uchar* row = image.scanLine(y);
        for (int i = 0; i < 4 * image.width(); ++i)
            row[i] = static_cast<uchar>(std::clamp(row[i] * colour.multiply[i % 4] / 255 + colour.add[i % 4], 0, 255));
    }
    image.convertTo(QImage::Format_ARGB32_Premultiplied);
}

QRectF ownRect(const CutoutPicture::Part& part) {
    return {{}, part.region.size()};
}

/// Nothing where the part is clear.
std::optional<CutoutPicture::Vertex> partAt(const CutoutPicture::Part& part, QPointF world) {
    bool isInvertible = false;
    const QPointF own = part.toWorld.inverted(&isInvertible).map(world);
    std::optional<CutoutPicture::Vertex> found;
    if (part.isMesh())
        found = meshAt(part, world);
    else if (isInvertible && ownRect(part).contains(own))
        found = {world, part.region.topLeft() + own, part.bone.value_or(0)};
    if (!found || part.page.isNull())
        return found;
    const QPoint pixel = (found->pixel - QPointF(0.5, 0.5)).toPoint();
    return part.page.valid(pixel) && qAlpha(part.page.pixel(pixel)) > 64 ? found : std::nullopt;
}

/// A mesh's takes in a pixel more, since a brush repeats where its image ends.
QRect pixelsOf(const CutoutPicture::Part& part) {
    const int margin = part.isMesh() ? 1 : 0;
    return (part.region.toAlignedRect() & part.page.rect()).adjusted(-margin, -margin, margin, margin);
}

} // namespace

CutoutView::CutoutView(QWidget* parent) : QWidget(parent), cutOuts_(cachedPixels) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::ClickFocus);
}

void CutoutView::setPicture(CutoutPicture picture, CutoutPicture ghost) {
    picture_ = std::move(picture);
    ghost_ = std::move(ghost);
    update();
}

void CutoutView::setLayers(Layers layers) {
    layers_ = layers;
    update();
}

void CutoutView::setSelection(std::optional<std::size_t> bone, const std::optional<QString>& marker,
                              const QColor& colour) {
    selectedBone_ = bone;
    selectedMarker_ = marker;
    selectionColour_ = colour;
    update();
}

void CutoutView::setArea(const QRectF& area) {
    area_ = area;
    update();
}

QTransform CutoutView::worldToView() const {
    const double zoom = std::min(width() / area_.width(), height() / area_.height());
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(zoom, zoom)
        .translate(-area_.center().x(), -area_.center().y());
}

void CutoutView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintGrid(painter);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    if (layers_.showsImages) {
        for (const CutoutPicture::Part& part : picture_.parts)
            paintPart(painter, part);
        painter.setOpacity(0.35);
        for (const CutoutPicture::Part& part : ghost_.parts)
            if (part.blend == runtime::SlotBlend::Normal)
                paintPart(painter, part);
        painter.setOpacity(1);
    }
    for (std::size_t i = 0; i < picture_.bones.size(); ++i) {
        const CutoutPicture::Bone& bone = picture_.bones[i];
        if (layers_.showsBones && i < ghost_.bones.size())
            paintBone(painter, ghost_.bones[i], QPen(QColor(255, 255, 255, 170), 1), Qt::NoBrush);
        if (layers_.showsBones)
            paintBone(painter, bone, QPen(outlineColour, 1), bone.colour);
    }
    if (selectedBone_ && *selectedBone_ < picture_.bones.size()) {
        painter.setBrush(Qt::NoBrush);
        for (const CutoutPicture::Part& part : picture_.parts) {
            painter.setPen(
                QPen(selectionColour_, part.isMesh() ? 0.5 : 1, part.isMesh() ? Qt::SolidLine : Qt::DashLine));
            if (part.isMesh() && part.bone && layers_.showsImages)
                paintWires(painter, part, worldToView(), selectedBone_);
            else if (part.bone == selectedBone_ && layers_.showsImages)
                painter.drawPolygon((part.toWorld * worldToView()).map(QPolygonF(ownRect(part))));
        }
        const CutoutPicture::Bone& bone = picture_.bones[*selectedBone_];
        paintBone(painter, bone, QPen(selectionColour_, 2), bone.colour);
    }
    if (layers_.showsMarkers)
        for (const CutoutPicture::Marker& marker : picture_.markers)
            paintMarker(painter, marker);
}

void CutoutView::paintGrid(QPainter& painter) const {
    QLinearGradient backdrop(0, 0, 0, height());
    backdrop.setColorAt(0, backdropTop);
    backdrop.setColorAt(1, backdropBottom);
    painter.fillRect(rect(), backdrop);

    const QTransform view = worldToView();
    const double pitchPx = std::pow(10, std::ceil(std::log10(20 / view.m11())));
    const double pitch = pitchPx * view.m11();
    painter.setPen(QColor(255, 255, 255, 12));
    for (int line = 0; line <= std::max(width(), height()) / pitch + 1; ++line) {
        const double x = std::fmod(view.dx(), pitch) + line * pitch;
        const double y = std::fmod(view.dy(), pitch) + line * pitch;
        painter.drawLine(QLineF(x, 0, x, height()));
        painter.drawLine(QLineF(0, y, width(), y));
    }
    painter.setPen(QColor(255, 255, 255, 44));
    painter.drawLine(QLineF(0, view.dy(), width(), view.dy()));
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect().adjusted(8, 0, 0, -4), Qt::AlignLeft | Qt::AlignBottom,
                     tr("%1% · grid %2 px").arg(view.m11() * 100, 0, 'f', 0).arg(pitchPx));
}

QImage CutoutView::cutOut(const CutoutPicture::Part& part) {
    const QRect region = pixelsOf(part);
    const std::array<qint64, 5> place{part.page.cacheKey(), region.x(), region.y(), region.width(), region.height()};
    const QByteArray colour(reinterpret_cast<const char*>(&part.colour), sizeof part.colour);
    const QByteArray key = QByteArray(reinterpret_cast<const char*>(place.data()), sizeof place).append(colour);
    if (const QImage* known = cutOuts_.object(key))
        return *known;
    if (region.isEmpty())
        return {};
    QImage image = part.page.copy(region);
    recolour(image, part.colour);
    cutOuts_.insert(key, new QImage(image), qsizetype{region.width()} * region.height());
    return image;
}

void CutoutView::paintPart(QPainter& painter, const CutoutPicture::Part& part) {
    const QTransform toView = part.toWorld * worldToView();
    if (part.page.isNull()) {
        painter.setPen(QColor(255, 255, 255, 110));
        painter.setBrush(QColor(255, 255, 255, 18));
        if (part.isMesh())
            paintWires(painter, part, worldToView(), std::nullopt);
        else
            painter.drawPolygon(toView.map(QPolygonF(ownRect(part))));
        return;
    }
    painter.save();
    painter.setCompositionMode(modeOf(part.blend));
    if (part.isMesh()) {
        paintMesh(painter, part, worldToView(), cutOut(part), pixelsOf(part).topLeft());
    } else {
        painter.setTransform(toView);
        painter.drawImage(QPointF(pixelsOf(part).topLeft()) - part.region.topLeft(), cutOut(part));
    }
    painter.restore();
}

void CutoutView::paintBone(QPainter& painter, const CutoutPicture::Bone& bone, const QPen& pen,
                           const QBrush& brush) const {
    const QLineF line = (bone.toWorld * worldToView()).map(QLineF(0, 0, bone.tipPx, 0));
    painter.setPen(pen);
    painter.setBrush(brush);
    if (const double length = line.length(); length > 6) {
        const QPointF along = (line.p2() - line.p1()) / length * std::min(length / 6, 4.0);
        const QPointF across(-along.y(), along.x());
        const QPointF shoulder = line.p1() + 2 * along;
        painter.drawPolygon(QPolygonF({line.p1(), shoulder + across, line.p2(), shoulder - across}));
    }
    painter.drawEllipse(line.p1(), 3, 3);
}

/// A diamond for an attachment marker and a ring for a tracking one, with a line along its x axis.
void CutoutView::paintMarker(QPainter& painter, const CutoutPicture::Marker& marker) const {
    constexpr double radius = 7;
    const bool isTracking = marker.kind == runtime::MarkerKind::Tracking;
    const QColor colour = marker.name == selectedMarker_ ? selectionColour_
                          : isTracking                   ? trackingColour
                                                         : attachmentColour;
    const QLineF axis = (marker.toWorld * worldToView()).map(QLineF(0, 0, 1, 0));
    painter.save();
    painter.translate(axis.p1());
    painter.rotate(-axis.angle());
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(outlineColour, 4), QPen(colour, 1.8)}) {
        painter.setPen(pen);
        painter.drawLine(QLineF(radius, 0, 2.6 * radius, 0));
        if (isTracking)
            painter.drawEllipse(QPointF(), radius, radius);
        else
            painter.drawPolygon(QPolygonF({{radius, 0}, {0, radius}, {-radius, 0}, {0, -radius}}));
    }
    painter.restore();

    const QString name = fontMetrics().elidedText(marker.name, Qt::ElideMiddle, 160);
    QRectF label(0, 0, fontMetrics().horizontalAdvance(name) + 8, fontMetrics().height());
    label.moveBottomLeft(axis.p1() + QPointF(radius, -radius));
    if (label.right() > width() && axis.p1().x() < width())
        label.moveRight(axis.p1().x() - radius);
    painter.setPen(Qt::NoPen);
    painter.setBrush(outlineColour);
    painter.drawRoundedRect(label, 3, 3);
    painter.setPen(colour);
    painter.drawText(label, Qt::AlignCenter, name);
}

std::optional<std::size_t> CutoutView::boneAt(QPointF position) const {
    std::optional<std::size_t> nearest;
    double nearestDistance = pickRadius;
    for (std::size_t i = 0; layers_.showsBones && i < picture_.bones.size(); ++i) {
        const CutoutPicture::Bone& bone = picture_.bones[i];
        const QLineF line = (bone.toWorld * worldToView()).map(QLineF(0, 0, bone.tipPx, 0));
        const QPointF along = line.p2() - line.p1();
        const double share = QPointF::dotProduct(position - line.p1(), along) / (QPointF::dotProduct(along, along) + 1);
        if (const double distance = QLineF(line.pointAt(std::clamp(share, 0.0, 0.9)), position).length();
            distance <= nearestDistance) {
            nearest = i;
            nearestDistance = distance;
        }
    }
    const QPointF world = worldToView().inverted().map(position);
    for (auto part = picture_.parts.rbegin(); !nearest && layers_.showsImages && part != picture_.parts.rend(); ++part)
        if (const std::optional<CutoutPicture::Vertex> found = partAt(*part, world); found && part->bone)
            nearest = found->bone;
    return nearest;
}

void CutoutView::moveArea(const QRectF& area) {
    setArea(area);
    emit areaChanged(area);
}

void CutoutView::mousePressEvent(QMouseEvent* event) {
    lastMousePosition_ = event->position();
    isDragging_ = false;
}

void CutoutView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF drag = event->position() - lastMousePosition_;
    isDragging_ = isDragging_ || drag.manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (!isDragging_)
        return;
    lastMousePosition_ = event->position();
    panBy(drag);
}

void CutoutView::mouseReleaseEvent(QMouseEvent* event) {
    if (isDragging_ || event->button() != Qt::LeftButton)
        return;
    for (const CutoutPicture::Marker& marker : picture_.markers) {
        const QPointF centre = (marker.toWorld * worldToView()).map(QPointF());
        if (layers_.showsMarkers && QLineF(centre, event->position()).length() <= pickRadius) {
            emit markerPicked(marker.name);
            return;
        }
    }
    emit bonePicked(boneAt(event->position()));
}

void CutoutView::wheelEvent(QWheelEvent* event) {
    zoomAround(event->position(), event->angleDelta().y() / 120.0);
}

void CutoutView::panBy(QPointF drag) {
    moveArea(area_.translated(-drag / worldToView().m11()));
}

void CutoutView::zoomAround(QPointF position, double wheelSteps) {
    const double factor = std::pow(1.2, -wheelSteps);
    const double extentPx = std::max(area_.width(), area_.height()) * factor;
    if (factor < 1 ? extentPx < 4 : extentPx > 1e6)
        return;
    const QPointF pivot = worldToView().inverted().map(position);
    moveArea({pivot + (area_.topLeft() - pivot) * factor, area_.size() * factor});
}

} // namespace posepress
