#pragma once

#include <posepress/cutout.h>

#include <QColor>
#include <QImage>
#include <QTransform>

#include <optional>
#include <vector>

namespace posepress {

/// A 2D rig and its props at one time, in the world's pixels.
struct CutoutPicture {
    struct Part {
        /// Null draws an outline.
        QImage page;
        QRectF region;
        /// From the region's pixels, with (0, 0) at its top left.
        QTransform toWorld;
        runtime::SlotColour colour = {};
        runtime::SlotBlend blend = runtime::SlotBlend::Normal;
        /// Nothing for a prop's.
        std::optional<std::size_t> bone = std::nullopt;
    };

    struct Bone {
        QTransform toWorld;
        double tipPx = 0;
        QColor colour = {};
    };

    struct Marker {
        QString name;
        QTransform toWorld;
        runtime::MarkerKind kind = runtime::MarkerKind::Attachment;
    };

    /// From back to front.
    std::vector<Part> parts;
    std::vector<Bone> bones;
    std::vector<Marker> markers;
};

} // namespace posepress
