#pragma once

#include "marker.h"

/// What a 2D rig is drawn with: textured, coloured triangles.
namespace posepress::runtime {

/// Each of a pixel's red, green, blue and alpha, from 0 to 255, becomes value * multiply / 255 + add.
struct SlotColour {
    std::uint8_t multiply[4] = {255, 255, 255, 255};
    std::int16_t add[4] = {};
};

/// The values are stored in packs.
enum class SlotBlend : std::uint8_t { Normal = 0, Add = 1, Multiply = 2, Screen = 3 };

struct CutoutVertex {
    float x = 0, y = 0;
    /// On the page, from its top left.
    float u = 0, v = 0;
    /// The slot's, with the image's own tint.
    SlotColour colour;
};

/// The triangles of one slot. Neighbours of one page and blend can share a draw call.
struct CutoutPart {
    std::uint32_t slot = 0, image = 0, page = 0;
    SlotBlend blend = SlotBlend::Normal;
    std::uint32_t firstVertex = 0, vertexCount = 0;
    std::uint32_t firstIndex = 0, indexCount = 0;
};

struct CutoutCounts {
    std::uint32_t vertices = 0, indices = 0, parts = 0;
};

struct PageSize {
    float width = 1, height = 1;
};

/// Where a rig is drawn to. Triangles come from back to front, and may face either way.
struct CutoutBuffers {
    CutoutVertex* vertices = nullptr;
    /// Three for each triangle, counted from the first of `vertices`.
    std::uint32_t* indices = nullptr;
    CutoutPart* parts = nullptr;
    /// CutoutRig::drawLimits() is enough. A part that does not fit is left out.
    CutoutCounts capacity = {};
    /// One for each page, which makes u and v run from 0 to 1. Without them those are in pixels.
    const PageSize* pageSizes = nullptr;
};

} // namespace posepress::runtime
