#pragma once

#include <cstdint>
#include <vector>

namespace tinygltf {
class Model;
}

namespace posepress {

/// An accessor's components, `width` to an element, with normalized integers scaled and sparse values applied.
/// Throws Error for an accessor of another width, and for any index or range that points outside the file's data.
[[nodiscard]] std::vector<float> readFloats(const tinygltf::Model& model, int accessor, std::size_t width);

/// The same for an accessor that must hold unsigned integers.
[[nodiscard]] std::vector<std::uint32_t> readIndices(const tinygltf::Model& model, int accessor, std::size_t width);

} // namespace posepress
