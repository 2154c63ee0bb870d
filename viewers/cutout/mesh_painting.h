#pragma once

#include "viewers/cutout/cutout_picture.h"

class QPainter;

/// The meshes of a 2D rig. The painter has no transform of its own.
namespace posepress {

/// `image` is a part of the page, with its top left at `imageOrigin` there.
void paintMesh(QPainter& painter, const CutoutPicture::Part& mesh, const QTransform& worldToView, const QImage& image,
               QPoint imageOrigin);

/// With the painter's pen: the edges of the triangles that have a vertex of this bone, or without one of all.
void paintWires(QPainter& painter, const CutoutPicture::Part& mesh, const QTransform& worldToView,
                std::optional<std::size_t> bone);

/// What the mesh has at a point, with the bone of the nearest vertex. Nothing outside it.
[[nodiscard]] std::optional<CutoutPicture::Vertex> meshAt(const CutoutPicture::Part& mesh, QPointF world);

} // namespace posepress
