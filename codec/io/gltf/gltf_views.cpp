#include "codec/io/gltf/gltf_views.h"

#include "codec/io/gltf/gltf_document.h"
#include "codec/io/gltf/meshopt_attributes.h"
#include "codec/io/text.h"

#include <meshoptimizer.h>

namespace posepress {
namespace {

constexpr std::size_t unpackedBytesInAnyFile = std::size_t{1} << 26;
constexpr std::size_t unpackedBytesPerByte = 256;

/// `place` is a buffer view, or its compressed form.
std::span<const std::uint8_t> storedBytes(const GltfDocument& document, const JsonObject& place) {
    const std::span<const std::uint8_t> buffer = gltfItem(document.buffers, requiredIndex(place, "buffer"), "buffer");
    const std::size_t offset = gltfIndex(place, "byteOffset").value_or(0);
    const std::size_t length = requiredIndex(place, "byteLength");
    if (offset > buffer.size() || length > buffer.size() - offset)
        throw Error("its buffer view reaches past the end of the buffer");
    return buffer.subspan(offset, length);
}

struct MeshoptLayout {
    enum class Mode : std::uint8_t { Attributes, Triangles, Indices };
    enum class Filter : std::uint8_t { None, Octahedral, Quaternion, Exponential, Color };

    std::size_t count = 0;
    std::size_t strideBytes = 0;
    Mode mode = Mode::Attributes;
    Filter filter = Filter::None;

    /// The library asserts all of this.
    [[nodiscard]] bool isAllowed() const {
        if (mode != Mode::Attributes)
            return (strideBytes == 2 || strideBytes == 4) && filter == Filter::None &&
                   (mode == Mode::Indices || count % 3 == 0);
        if (filter == Filter::None || filter == Filter::Exponential)
            return strideBytes > 0 && strideBytes <= 256 && strideBytes % 4 == 0;
        return strideBytes == 8 || (strideBytes == 4 && filter != Filter::Quaternion);
    }
};

MeshoptLayout readMeshoptLayout(const JsonObject& compression) {
    constexpr std::array<std::string_view, 3> modes{"ATTRIBUTES", "TRIANGLES", "INDICES"};
    constexpr std::array<std::string_view, 5> filters{"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};
    MeshoptLayout layout{requiredIndex(compression, "count"), requiredIndex(compression, "byteStride"),
                         static_cast<MeshoptLayout::Mode>(compression.need("mode", compression.choice("mode", modes)))};
    compression.readChoice("filter", filters, layout.filter);
    if (!layout.isAllowed())
        throw Error("its meshopt mode and filter do not allow " + counted(layout.count, "element") + " of " +
                    counted(layout.strideBytes, "byte"));
    return layout;
}

bool decodeStream(const MeshoptLayout& layout, std::span<const std::uint8_t> stream, Bytes& elements) {
    using enum MeshoptLayout::Mode;
    if (layout.mode == Attributes && !stream.empty() && stream.front() == meshoptVersion1Header)
        return decodeMeshoptVersion1(stream, layout.strideBytes, elements);
    void* out = elements.data();
    if (layout.mode == Attributes)
        return meshopt_decodeVertexBuffer(out, layout.count, layout.strideBytes, stream.data(), stream.size()) == 0;
    if (layout.mode == Triangles)
        return meshopt_decodeIndexBuffer(out, layout.count, layout.strideBytes, stream.data(), stream.size()) == 0;
    return meshopt_decodeIndexSequence(out, layout.count, layout.strideBytes, stream.data(), stream.size()) == 0;
}

void undoFilter(const MeshoptLayout& layout, Bytes& elements) {
    switch (layout.filter) {
    case MeshoptLayout::Filter::None:
        return;
    case MeshoptLayout::Filter::Octahedral:
        return meshopt_decodeFilterOct(elements.data(), layout.count, layout.strideBytes);
    case MeshoptLayout::Filter::Quaternion:
        return meshopt_decodeFilterQuat(elements.data(), layout.count, layout.strideBytes);
    case MeshoptLayout::Filter::Exponential:
        return meshopt_decodeFilterExp(elements.data(), layout.count, layout.strideBytes);
    case MeshoptLayout::Filter::Color:
        return decodeMeshoptColors(elements, layout.strideBytes);
    }
}

} // namespace

GltfViews::GltfViews(const GltfDocument& document)
    : document_(document), bytesLeft_(std::min<std::size_t>(
                               maxFileBytes, unpackedBytesInAnyFile + unpackedBytesPerByte * document.totalBytes)) {}

std::span<const std::uint8_t> GltfViews::bytes(std::size_t view) {
    if (const auto known = unpacked_.find(view); known != unpacked_.end())
        return known->second;
    const JsonObject& stated = gltfItem(document_.bufferViews, view, "buffer view");
    const std::optional<JsonObject> compression = meshoptExtension(stated);
    if (!compression)
        return storedBytes(document_, stated);

    const MeshoptLayout layout = readMeshoptLayout(*compression);
    const std::span<const std::uint8_t> stream = storedBytes(document_, *compression);
    const std::size_t size = layout.count * layout.strideBytes;
    if (size > bytesLeft_)
        throw Error("its meshopt data claims to unpack to " + counted(size, "byte") +
                    ", far more than the file can hold");
    bytesLeft_ -= size;
    Bytes elements(size);
    if (size > 0 && !decodeStream(layout, stream, elements))
        throw Error("the meshopt data of buffer view " + std::to_string(view) + " is damaged");
    undoFilter(layout, elements);
    return unpacked_[view] = std::move(elements);
}

} // namespace posepress
