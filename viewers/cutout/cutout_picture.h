#pragma once

#include <posepress/cutout.h>

#include <QGradient>
#include <QImage>
#include <QTransform>

#include <array>
#include <optional>
#include <vector>

namespace posepress {

/// A 2D rig and its props at one time, in the world's pixels.
struct CutoutPicture {
    struct Vertex {
        QPointF world;
        /// On the page.
        QPointF pixel;
        /// The one that moves it most.
        std::size_t bone = 0;
        /// Its place on the part's `heatColours`, from 0 to 1.
        float heat = 0;
    };

    /// A rectangle of a page, whole or on a mesh.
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
        /// Which slot of which rig it is, to find it in another picture.
        std::pair<std::size_t, std::size_t> identity = {};
        /// A mesh has these in place of `toWorld`.
        std::vector<Vertex> vertices = {};
        std::vector<std::array<std::size_t, 3>> triangles = {};
        /// Laid over a mesh, unless empty.
        QGradientStops heatColours = {};

        [[nodiscard]] bool isMesh() const { return !vertices.empty(); }
        [[nodiscard]] QRectF worldBounds() const;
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
