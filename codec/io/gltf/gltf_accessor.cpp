#include "codec/io/gltf/gltf_accessor.h"

#include "codec/io/gltf/gltf_document.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace posepress {
namespace {

constexpr std::size_t numbersInAnyFile = std::size_t{1} << 22;
constexpr std::size_t numbersPerByte = 64;

enum ComponentType { Byte = 5120, UnsignedByte, Short, UnsignedShort, UnsignedInt = 5125, Float };

/// Where elements lie in a buffer view, and how they are stored.
struct Layout {
    std::size_t view;
    std::size_t offset;
    std::size_t count;
    std::size_t width;
    std::size_t componentType;
    bool isNormalized;
};

/// `place` is an accessor, or a part of a sparse one. `format` says how the components are stored.
Layout layoutOf(const JsonObject& place, const JsonObject& format, std::size_t count, std::size_t width) {
    return {requiredIndex(place, "bufferView"),     gltfIndex(place, "byteOffset").value_or(0),  count, width,
            requiredIndex(format, "componentType"), format.boolean("normalized").value_or(false)};
}

template <typename Stored, typename Value>
std::vector<Value> readAs(const GltfDocument& document, GltfViews& views, const Layout& layout) {
    const JsonObject& view = gltfItem(document.bufferViews, layout.view, "buffer view");
    const std::span<const std::uint8_t> bytes = views.bytes(layout.view);
    const std::size_t viewStride = gltfIndex(view, "byteStride").value_or(0);
    if (layout.count == 0)
        return {};

    const std::size_t elementBytes = layout.width * sizeof(Stored);
    const std::size_t stride = viewStride == 0 ? elementBytes : viewStride;
    if (stride < elementBytes)
        throw Error("its elements overlap");
    const std::size_t available = bytes.size() - std::min(layout.offset, bytes.size());
    if (available < elementBytes || layout.count - 1 > (available - elementBytes) / stride)
        throw Error("it reaches past the end of its buffer view");

    std::vector<Value> values(layout.count * layout.width);
    const unsigned char* first = bytes.data() + layout.offset;
    for (std::size_t element = 0; element < layout.count; ++element) {
        for (std::size_t component = 0; component < layout.width; ++component) {
            Stored stored{};
            std::memcpy(&stored, first + element * stride + component * sizeof stored, sizeof stored);
            values[element * layout.width + component] = static_cast<Value>(stored);
        }
    }
    if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Value>) {
        if (layout.isNormalized)
            for (Value& value : values)
                value = std::max(value / static_cast<Value>(std::numeric_limits<Stored>::max()), Value{-1});
    }
    return values;
}

template <typename Value>
std::vector<Value> readElements(const GltfDocument& document, GltfViews& views, const Layout& layout) {
    if (layout.componentType == UnsignedByte)
        return readAs<std::uint8_t, Value>(document, views, layout);
    if (layout.componentType == UnsignedShort)
        return readAs<std::uint16_t, Value>(document, views, layout);
    if (layout.componentType == UnsignedInt)
        return readAs<std::uint32_t, Value>(document, views, layout);
    if constexpr (std::is_floating_point_v<Value>) {
        if (layout.componentType == Byte)
            return readAs<std::int8_t, Value>(document, views, layout);
        if (layout.componentType == Short)
            return readAs<std::int16_t, Value>(document, views, layout);
        if (layout.componentType == Float)
            return readAs<float, Value>(document, views, layout);
    }
    throw Error("component type " + std::to_string(layout.componentType) + " is not allowed here");
}

template <typename Value>
void applySparse(const GltfDocument& document, GltfViews& views, const JsonObject& accessor, const JsonObject& sparse,
                 std::size_t width, std::vector<Value>& values) {
    const std::size_t count = requiredIndex(sparse, "count");
    const JsonObject indices = sparse.need("indices", sparse.object("indices"));
    const auto elements = readElements<std::uint32_t>(document, views, layoutOf(indices, indices, count, 1));
    const auto replacements = readElements<Value>(
        document, views, layoutOf(sparse.need("values", sparse.object("values")), accessor, count, width));
    for (std::size_t i = 0; i < count; ++i) {
        if (elements[i] >= values.size() / width)
            throw Error("a sparse index is past its end");
        std::copy_n(&replacements[i * width], width, &values[elements[i] * width]);
    }
}

} // namespace

GltfAccessors::GltfAccessors(const GltfDocument& document)
    : document_(document), views_(document), numbersLeft_(numbersInAnyFile + numbersPerByte * document.totalBytes) {}

void GltfAccessors::spend(std::size_t count, std::size_t width) {
    isOverspent_ = count > numbersLeft_ / width;
    if (isOverspent_)
        throw Error("the file claims far more data than it holds; the limit is " + std::to_string(numbersPerByte) +
                    " numbers for each of its bytes");
    numbersLeft_ -= count * width;
}

template <typename Value>
std::vector<Value> GltfAccessors::read(std::size_t index, std::size_t width) {
    const JsonObject& accessor = gltfItem(document_.accessors, index, "accessor");
    try {
        if (accessor.string("type") != (width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width)))
            throw Error("its elements should have " + counted(width, "component"));
        const std::size_t count = requiredIndex(accessor, "count");
        spend(count, width);
        std::vector<Value> values =
            accessor.find("bufferView")
                ? readElements<Value>(document_, views_, layoutOf(accessor, accessor, count, width))
                : std::vector<Value>(count * width);
        if (const std::optional<JsonObject> sparse = accessor.object("sparse")) {
            spend(requiredIndex(*sparse, "count"), width);
            applySparse(document_, views_, accessor, *sparse, width, values);
        }
        return values;
    } catch (const Error& error) {
        throw Error("accessor " + std::to_string(index) + ": " + error.what());
    }
}

bool GltfAccessors::hasFourComponents(std::size_t accessor) const {
    return gltfItem(document_.accessors, accessor, "accessor").string("type") == "VEC4";
}

float GltfAccessors::fullScale(std::size_t accessor) const {
    const JsonObject& stated = gltfItem(document_.accessors, accessor, "accessor");
    const std::size_t type = requiredIndex(stated, "componentType");
    constexpr std::array<float, 4> largest{127, 255, 32767, 65535};
    return stated.boolean("normalized").value_or(false) && type >= Byte && type <= UnsignedShort ? largest[type - Byte]
                                                                                                 : 1;
}

std::vector<float> GltfAccessors::floats(std::size_t accessor, std::size_t width) {
    return read<float>(accessor, width);
}

std::vector<std::uint32_t> GltfAccessors::indices(std::size_t accessor, std::size_t width) {
    return read<std::uint32_t>(accessor, width);
}

} // namespace posepress
