#pragma once

#include "codec/io/gltf/gltf_accessor.h"
#include "codec/io/json_object.h"

#include <memory>

namespace draco {
class Mesh;
}

namespace posepress {

/// The triangles and attributes of a primitive under KHR_draco_mesh_compression.
class DracoPrimitive {
public:
    /// Throws Error for data that is damaged or claims to be huge.
    DracoPrimitive(GltfAccessors& accessors, const JsonObject& extension);
    ~DracoPrimitive();

    [[nodiscard]] std::vector<std::uint32_t> triangles() const;
    /// Integers are not normalized. Gives nothing for an attribute that was not compressed.
    [[nodiscard]] std::optional<std::vector<float>> attribute(const std::string& name, std::size_t width) const;

private:
    JsonObject attributeIds_;
    std::unique_ptr<draco::Mesh> mesh_;
};

} // namespace posepress
