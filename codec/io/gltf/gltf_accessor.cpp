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

/// Where elements lie in a buffer view, and how they are stored.
struct Layout {
    int view;
    std::size_t offset;
    std::size_t count;
    std::size_t width;
    int componentType;
    bool isNormalized;
};

template <typename Stored, typename Value>
std::vector<Value> readAs(const tinygltf::Model& model, const Layout& layout) {
    const tinygltf::BufferView& view = gltfItem(model.bufferViews, layout.view, "buffer view");
    const std::vector<unsigned char>& buffer = gltfItem(model.buffers, view.buffer, "buffer").data;
    if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset)
        throw Error("its buffer view reaches past the end of the buffer");
    if (layout.count == 0)
        return {};

    const std::size_t elementBytes = layout.width * sizeof(Stored);
    const std::size_t stride = view.byteStride == 0 ? elementBytes : view.byteStride;
    if (stride < elementBytes)
        throw Error("its elements overlap");
    const std::size_t available = view.byteLength - std::min(layout.offset, view.byteLength);
    if (available < elementBytes || layout.count - 1 > (available - elementBytes) / stride)
        throw Error("it reaches past the end of its buffer view");

    std::vector<Value> values(layout.count * layout.width);
    const unsigned char* first = buffer.data() + view.byteOffset + layout.offset;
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
std::vector<Value> readElements(const tinygltf::Model& model, const Layout& layout) {
    if (layout.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE)
        return readAs<std::uint8_t, Value>(model, layout);
    if (layout.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT)
        return readAs<std::uint16_t, Value>(model, layout);
    if (layout.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)
        return readAs<std::uint32_t, Value>(model, layout);
    if constexpr (std::is_floating_point_v<Value>) {
        if (layout.componentType == TINYGLTF_COMPONENT_TYPE_BYTE)
            return readAs<std::int8_t, Value>(model, layout);
        if (layout.componentType == TINYGLTF_COMPONENT_TYPE_SHORT)
            return readAs<std::int16_t, Value>(model, layout);
        if (layout.componentType == TINYGLTF_COMPONENT_TYPE_FLOAT)
            return readAs<float, Value>(model, layout);
    }
    throw Error("component type " + std::to_string(layout.componentType) + " is not allowed here");
}

template <typename Value>
void applySparse(const tinygltf::Model& model, const tinygltf::Accessor& accessor, std::size_t width,
                 std::vector<Value>& values) {
    const auto& sparse = accessor.sparse;
    // A negative count or offset turns into a huge one, which the range checks refuse.
    const auto count = static_cast<std::size_t>(sparse.count);
    const auto elements = readElements<std::uint32_t>(model, {sparse.indices.bufferView,
                                                              static_cast<std::size_t>(sparse.indices.byteOffset),
                                                              count, 1, sparse.indices.componentType, false});
    const auto replacements =
        readElements<Value>(model, {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count,
                                    width, accessor.componentType, accessor.normalized});
    for (std::size_t i = 0; i < count; ++i) {
        if (elements[i] >= accessor.count)
            throw Error("a sparse index is past its end");
        std::copy_n(&replacements[i * width], width, &values[elements[i] * width]);
    }
}

} // namespace

GltfAccessors::GltfAccessors(const tinygltf::Model& model, std::size_t fileBytes)
    : model_(model), numbersLeft_(numbersInAnyFile + numbersPerByte * fileBytes) {
    for (const tinygltf::Buffer& buffer : model.buffers)
        numbersLeft_ += numbersPerByte * buffer.data.size();
}

void GltfAccessors::spend(std::size_t count, std::size_t width) {
    isOverspent_ = count > numbersLeft_ / width;
    if (isOverspent_)
        throw Error("the file claims far more data than it holds; the limit is " + std::to_string(numbersPerByte) +
                    " numbers for each of its bytes");
    numbersLeft_ -= count * width;
}

template <typename Value>
std::vector<Value> GltfAccessors::read(int index, std::size_t width) {
    const tinygltf::Accessor& accessor = gltfItem(model_.accessors, index, "accessor");
    try {
        if (tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)) != static_cast<int>(width))
            throw Error("its elements should have " + counted(width, "component"));
        spend(accessor.count, width);

        std::vector<Value> values;
        if (accessor.bufferView != -1)
            values = readElements<Value>(model_, {accessor.bufferView, accessor.byteOffset, accessor.count, width,
                                                  accessor.componentType, accessor.normalized});
        else
            values.resize(accessor.count * width);

        if (accessor.sparse.isSparse) {
            spend(static_cast<std::size_t>(accessor.sparse.count), width);
            applySparse(model_, accessor, width, values);
        }
        return values;
    } catch (const Error& error) {
        throw Error("accessor " + std::to_string(index) + ": " + error.what());
    }
}

std::vector<float> GltfAccessors::floats(int accessor, std::size_t width) {
    return read<float>(accessor, width);
}

std::vector<std::uint32_t> GltfAccessors::indices(int accessor, std::size_t width) {
    return read<std::uint32_t>(accessor, width);
}

} // namespace posepress
