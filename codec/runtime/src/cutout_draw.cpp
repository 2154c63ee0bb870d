// From a solved pose to triangles.
#include "cutout_entry.h"

#include <algorithm>

namespace posepress::runtime {

using namespace format::cutout;

namespace {

constexpr ImageLook plainLook;
constexpr std::uint16_t rectangleIndices[6] = {0, 1, 2, 0, 2, 3};

const ImageLook& lookOf(const RigData& rig, std::uint32_t image) noexcept {
    return rig.looks == nullptr ? plainLook : rig.looks[image];
}

CutoutCounts countsOf(const ImageLook& look) noexcept {
    return look.mesh == nullptr ? CutoutCounts{4, 6, 1}
                                : CutoutCounts{look.mesh->vertexCount, look.mesh->indexCount, 1};
}

/// The tint comes first, and the slot's colour works on its result.
SlotColour tinted(SlotColour colour, const ImageLook& look) noexcept {
    for (std::size_t component = 0; component < 4; ++component)
        colour.multiply[component] =
            static_cast<std::uint8_t>((colour.multiply[component] * look.tint[component] + 127) / 255);
    return colour;
}

/// How one image's vertices are finished.
struct Finish {
    Matrix2 placement;
    /// To u and v, from a mesh's own or from a rectangle's pixels.
    Matrix2 toPage;
    SlotColour colour;

    /// Field by field, since a whole vertex would pass through the stack.
    void write(CutoutVertex& vertex, float x, float y, float u, float v) const noexcept {
        vertex.x = placement.a * x + placement.c * y + placement.x;
        vertex.y = placement.b * x + placement.d * y + placement.y;
        vertex.u = toPage.a * u + toPage.c * v + toPage.x;
        vertex.v = toPage.b * u + toPage.d * v + toPage.y;
        vertex.colour = colour;
    }
};

template <bool Deforms>
void placeMesh(const Mesh& mesh, const FrameMemory& frame, const Finish finish, CutoutVertex* vertices) noexcept {
    const float* offsets = frame.offsets + mesh.firstOffset;
    std::size_t index = 0;
    for (std::size_t vertex = 0; vertex < mesh.vertexCount; ++vertex) {
        const MeshVertex& own = mesh.vertices[vertex];
        float x = 0, y = 0;
        for (; index < own.weightEnd; ++index) {
            const Weight& weight = mesh.weights[index];
            const Matrix2& bone = frame.bones[weight.bone];
            const float u = Deforms ? weight.x + offsets[2 * index] * weight.share : weight.x;
            const float v = Deforms ? weight.y + offsets[2 * index + 1] * weight.share : weight.y;
            x += bone.a * u + bone.c * v + bone.x * weight.share;
            y += bone.b * u + bone.d * v + bone.y * weight.share;
        }
        finish.write(vertices[vertex], x, y, own.u, own.v);
    }
}

void placeVertices(const RigData& rig, const FrameMemory& frame, std::uint32_t slot, std::uint32_t index,
                   const Matrix2& placement, PageSize page, CutoutVertex* vertices) noexcept {
    const CutoutImage& image = rig.images[index];
    const ImageLook& look = lookOf(rig, index);
    const Matrix2 toPixels = look.mesh != nullptr ? look.uvToPage : Matrix2{1, 0, 0, 1, image.x, image.y};
    Finish finish{placement, multiply2({1 / page.width, 0, 0, 1 / page.height, 0, 0}, toPixels),
                  tinted(frame.colours[slot], look)};
    if (look.mesh != nullptr)
        return (look.mesh->offsetCount > 0 ? placeMesh<true> : placeMesh<false>)(*look.mesh, frame, finish, vertices);
    finish.placement = multiply2(placement, multiply2(frame.bones[rig.slots[slot].bone], image.toBone));
    finish.write(vertices[0], 0, 0, 0, 0);
    finish.write(vertices[1], image.width, 0, image.width, 0);
    finish.write(vertices[2], image.width, image.height, image.width, image.height);
    finish.write(vertices[3], 0, image.height, 0, image.height);
}

} // namespace

bool format::cutout::findDrawLimits(RigData& rig, const Allocator& allocator) noexcept {
    detail::Blocks passing(allocator);
    auto* largest = addArray<CutoutCounts>(passing, rig.slotCount);
    if (largest == nullptr)
        return false;
    for (std::uint32_t image = 0; image < rig.imageCount; ++image) {
        const CutoutCounts own = countsOf(lookOf(rig, image));
        CutoutCounts& ofSlot = largest[rig.images[image].slot];
        ofSlot = {std::max(ofSlot.vertices, own.vertices), std::max(ofSlot.indices, own.indices), 1};
    }
    CutoutCounts& all = rig.drawLimits;
    // Slots could share one large mesh, so that its indices add up past 32 bits.
    constexpr std::uint32_t mostIndices = 1U << 28U;
    for (const CutoutCounts* slot = largest; slot != largest + rig.slotCount; ++slot)
        all = {all.vertices + slot->vertices, std::min(all.indices + slot->indices, mostIndices),
               all.parts + slot->parts};
    return true;
}

CutoutCounts format::cutout::drawFrame(const RigData& rig, const FrameMemory& frame, const Matrix2& placement,
                                       const CutoutBuffers& buffers) noexcept {
    CutoutCounts drawn;
    for (std::uint32_t place = 0; place < rig.slotCount && drawn.parts < buffers.capacity.parts; ++place) {
        const std::uint32_t slot = frame.slotRow[rig.slotCount + place];
        const std::uint32_t image = frame.slotRow[slot];
        if (image >= rig.imageCount || (frame.colours[slot].multiply[3] == 0 && frame.colours[slot].add[3] <= 0))
            continue;
        const ImageLook& look = lookOf(rig, image);
        const CutoutCounts own = countsOf(look);
        if (own.vertices > buffers.capacity.vertices - drawn.vertices ||
            own.indices > buffers.capacity.indices - drawn.indices)
            continue;
        const std::uint32_t page = rig.images[image].page;
        placeVertices(rig, frame, slot, image, placement, buffers.pageSizes ? buffers.pageSizes[page] : PageSize(),
                      buffers.vertices + drawn.vertices);
        const std::uint16_t* indices = look.mesh != nullptr ? look.mesh->indices : rectangleIndices;
        std::transform(indices, indices + own.indices, buffers.indices + drawn.indices,
                       [first = drawn.vertices](std::uint32_t index) { return first + index; });
        buffers.parts[drawn.parts] = {slot,           image,        page,          rig.slots[slot].blend,
                                      drawn.vertices, own.vertices, drawn.indices, own.indices};
        drawn = {drawn.vertices + own.vertices, drawn.indices + own.indices, drawn.parts + 1};
    }
    return drawn;
}

bool CutoutRig::isMesh(std::uint32_t image) const noexcept {
    return lookOf(*data_, image).mesh != nullptr;
}

CutoutCounts CutoutRig::imageCounts(std::uint32_t image) const noexcept {
    return countsOf(lookOf(*data_, image));
}

CutoutCounts CutoutRig::drawLimits() const noexcept {
    return data_->drawLimits;
}

CutoutCounts CutoutPose::draw(const CutoutBuffers& buffers, const Matrix2& placement) const noexcept {
    return drawFrame(*rig_, pose_->frame, placement, buffers);
}

void CutoutPose::placeImage(std::uint32_t image, CutoutVertex* vertices) const noexcept {
    placeVertices(*rig_, pose_->frame, rig_->images[image].slot, image, {}, {}, vertices);
}

} // namespace posepress::runtime
