#include "codec/io/gltf/glb_buffer.h"

#include <algorithm>

namespace posepress {
namespace {

int targetOf(AccessorUse use) {
    if (use == AccessorUse::Indices)
        return TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
    return use == AccessorUse::Positions || use == AccessorUse::VertexData ? TINYGLTF_TARGET_ARRAY_BUFFER : 0;
}

int addView(tinygltf::Model& model, std::span<const std::byte> bytes, AccessorUse use) {
    model.buffers.resize(1);
    std::vector<unsigned char>& data = model.buffers.front().data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = (data.size() + 3) / 4 * 4;
    view.byteLength = bytes.size();
    view.target = targetOf(use);
    data.resize(view.byteOffset + view.byteLength);
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(data.data() + view.byteOffset));
    return addItem(model.bufferViews, std::move(view));
}

template <typename Value>
int add(tinygltf::Model& model, std::span<const Value> values, int componentType, int type, AccessorUse use) {
    const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
    tinygltf::Accessor accessor;
    accessor.bufferView = addView(model, std::as_bytes(values), use);
    accessor.componentType = componentType;
    accessor.type = type;
    accessor.count = values.size() / width;
    if (use == AccessorUse::KeyTimes || use == AccessorUse::Positions) {
        accessor.minValues.assign(values.begin(), values.first(width).end());
        accessor.maxValues = accessor.minValues;
        for (std::size_t i = 0; i < values.size(); ++i) {
            accessor.minValues[i % width] = std::min<double>(accessor.minValues[i % width], values[i]);
            accessor.maxValues[i % width] = std::max<double>(accessor.maxValues[i % width], values[i]);
        }
    }
    return addItem(model.accessors, std::move(accessor));
}

} // namespace

int addAccessor(tinygltf::Model& model, std::span<const float> values, int type, AccessorUse use) {
    return add(model, values, TINYGLTF_COMPONENT_TYPE_FLOAT, type, use);
}

int addAccessor(tinygltf::Model& model, std::span<const std::uint16_t> values, int type, AccessorUse use) {
    return add(model, values, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, type, use);
}

int addAccessor(tinygltf::Model& model, std::span<const std::uint32_t> values, int type, AccessorUse use) {
    return add(model, values, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, type, use);
}

} // namespace posepress
