#pragma once

#include <posepress/cutout.h>

#include <span>
#include <vector>

namespace posepress::cutout {

/// Room for all that a rig draws.
class Drawing {
public:
    explicit Drawing(const runtime::CutoutRig& rig)
        : limits_(rig.drawLimits()), vertices_(limits_.vertices), indices_(limits_.indices), parts_(limits_.parts) {}

    [[nodiscard]] runtime::CutoutBuffers buffers() {
        return {vertices_.data(), indices_.data(), parts_.data(), limits_};
    }

    /// Those of a call that drew into the buffers and gave `drawn`.
    [[nodiscard]] std::span<const runtime::CutoutPart> parts(runtime::CutoutCounts drawn) const {
        return std::span(parts_).first(drawn.parts);
    }
    [[nodiscard]] std::span<const runtime::CutoutVertex> verticesOf(const runtime::CutoutPart& part) const {
        return std::span(vertices_).subspan(part.firstVertex, part.vertexCount);
    }
    /// They count from the first vertex of all parts.
    [[nodiscard]] std::span<const std::uint32_t> indicesOf(const runtime::CutoutPart& part) const {
        return std::span(indices_).subspan(part.firstIndex, part.indexCount);
    }

private:
    runtime::CutoutCounts limits_;
    std::vector<runtime::CutoutVertex> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<runtime::CutoutPart> parts_;
};

} // namespace posepress::cutout
