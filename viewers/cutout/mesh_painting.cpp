#include "viewers/cutout/mesh_painting.h"

#include <QPainter>

namespace posepress {
namespace {

using Vertex = CutoutPicture::Vertex;
using Triangle = std::array<std::size_t, 3>;

/// From (0, 0), (1, 0) and (0, 1) to a triangle's corners.
QTransform cornersOf(const CutoutPicture::Part& mesh, const Triangle& triangle, QPointF Vertex::*space) {
    const QPointF origin = mesh.vertices[triangle[0]].*space;
    const QPointF x = mesh.vertices[triangle[1]].*space - origin, y = mesh.vertices[triangle[2]].*space - origin;
    return {x.x(), x.y(), y.x(), y.y(), origin.x(), origin.y()};
}

/// Without antialiasing, which would leave seams between neighbours.
template <typename BrushOf>
void fillTriangles(QPainter& painter, const CutoutPicture::Part& mesh, const QTransform& worldToView,
                   const BrushOf& brushOf) {
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    for (const Triangle& triangle : mesh.triangles) {
        std::array<QPointF, 3> corners;
        std::ranges::transform(triangle, corners.begin(),
                               [&](std::size_t vertex) { return worldToView.map(mesh.vertices[vertex].world); });
        painter.setBrush(brushOf(triangle, cornersOf(mesh, triangle, &Vertex::world) * worldToView));
        painter.drawConvexPolygon(corners.data(), static_cast<int>(corners.size()));
    }
}

void fillWithImage(QPainter& painter, const CutoutPicture::Part& mesh, const QTransform& worldToView,
                   const QImage& image, QPoint imageOrigin) {
    QBrush brush(image);
    fillTriangles(painter, mesh, worldToView, [&](const Triangle& triangle, const QTransform& toView) {
        brush.setTransform(QTransform::fromTranslate(imageOrigin.x(), imageOrigin.y()) *
                           cornersOf(mesh, triangle, &Vertex::pixel).inverted() * toView);
        return brush;
    });
}

/// Heat changes evenly across a triangle, so it is one linear gradient.
void fillWithHeat(QPainter& painter, const CutoutPicture::Part& mesh, const QTransform& worldToView) {
    fillTriangles(painter, mesh, worldToView, [&](const Triangle& triangle, const QTransform& toView) {
        const double first = mesh.vertices[triangle[0]].heat;
        QPointF slope(mesh.vertices[triangle[1]].heat - first, mesh.vertices[triangle[2]].heat - first);
        if (slope.manhattanLength() < 1e-3)
            slope = {1e-3, 0};
        const QPointF coldToHot = slope / QPointF::dotProduct(slope, slope);
        QLinearGradient gradient(-first * coldToHot, (1 - first) * coldToHot);
        gradient.setStops(mesh.heatColours);
        QBrush brush(gradient);
        brush.setTransform(toView);
        return brush;
    });
}

} // namespace

void paintMesh(QPainter& painter, const CutoutPicture::Part& mesh, const QTransform& worldToView, const QImage& image,
               QPoint imageOrigin) {
    if (mesh.heatColours.empty())
        return fillWithImage(painter, mesh, worldToView, image, imageOrigin);
    // On a layer of its own, so that the heat keeps to the image's shape.
    const QRect area = (worldToView.mapRect(mesh.worldBounds()) & QRectF(painter.window())).toAlignedRect();
    const qreal density = painter.device()->devicePixelRatio();
    QImage layer(area.size() * density, QImage::Format_ARGB32_Premultiplied);
    if (layer.isNull())
        return;
    layer.setDevicePixelRatio(density);
    layer.fill(Qt::transparent);
    const QTransform toLayer = worldToView * QTransform::fromTranslate(-area.x(), -area.y());
    QPainter onLayer(&layer);
    onLayer.setRenderHint(QPainter::SmoothPixmapTransform);
    fillWithImage(onLayer, mesh, toLayer, image, imageOrigin);
    onLayer.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    fillWithHeat(onLayer, mesh, toLayer);
    onLayer.end();
    painter.drawImage(area.topLeft(), layer);
}

void paintWires(QPainter& painter, const CutoutPicture::Part& mesh, const QTransform& worldToView,
                std::optional<std::size_t> bone) {
    QList<QLineF> edges;
    for (const Triangle& triangle : mesh.triangles)
        if (!bone ||
            std::ranges::any_of(triangle, [&](std::size_t vertex) { return mesh.vertices[vertex].bone == bone; }))
            for (std::size_t corner = 0; corner < triangle.size(); ++corner)
                edges << worldToView.map(QLineF(mesh.vertices[triangle[corner]].world,
                                                mesh.vertices[triangle[(corner + 1) % triangle.size()]].world));
    painter.drawLines(edges);
}

std::optional<Vertex> meshAt(const CutoutPicture::Part& mesh, QPointF world) {
    for (auto triangle = mesh.triangles.rbegin(); triangle != mesh.triangles.rend(); ++triangle) {
        bool isInvertible = false;
        const QPointF own = cornersOf(mesh, *triangle, &Vertex::world).inverted(&isInvertible).map(world);
        const std::array shares{1 - own.x() - own.y(), own.x(), own.y()};
        if (!isInvertible || std::ranges::min(shares) < 0)
            continue;
        const auto nearest = static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin());
        return Vertex{world, cornersOf(mesh, *triangle, &Vertex::pixel).map(own),
                      mesh.vertices[(*triangle)[nearest]].bone};
    }
    return std::nullopt;
}

} // namespace posepress
