#include "viewers/cutout/cutout_picture.h"

namespace posepress {

QRectF CutoutPicture::Part::worldBounds() const {
    QPolygonF points;
    for (const Vertex& vertex : vertices)
        points << vertex.world;
    return isMesh() ? points.boundingRect() : toWorld.mapRect(QRectF({}, region.size()));
}

} // namespace posepress
