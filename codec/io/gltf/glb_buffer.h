#pragma once

#include <tiny_gltf.h>

#include <cstdint>
#include <span>

namespace posepress {

/// What an accessor is for, which decides what glTF requires of it.
enum class AccessorUse : std::uint8_t { KeyTimes, KeyValues, Matrices, Positions, VertexData, Indices };

/// Each appends values to the model's only buffer and returns their accessor. `type` is one of TINYGLTF_TYPE_*.
int addAccessor(tinygltf::Model& model, std::span<const float> values, int type, AccessorUse use);
int addAccessor(tinygltf::Model& model, std::span<const std::uint16_t> values, int type, AccessorUse use);
int addAccessor(tinygltf::Model& model, std::span<const std::uint32_t> values, int type, AccessorUse use);

/// Appends a node, a mesh or another item to its list, and returns its index.
template <typename Item>
int addItem(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size() - 1);
}

} // namespace posepress
