#pragma once

#include "codec/io/gltf/gltf_document.h"

#include <memory>

namespace posepress {

/// The numbers by which glTF knows the types of components.
enum class GltfComponent : std::uint16_t { UnsignedByte = 5121, Short, UnsignedShort, UnsignedInt = 5125, Float };

/// A glTF file that is being changed. Its JSON is kept whole, so what is not understood passes through. A copy shares
/// the data.
class GlbFile {
public:
    GlbFile();
    /// Throws Error with the cause.
    explicit GlbFile(const GltfDocument& document);

    /// Appends to one of the top-level lists, and gives the place.
    std::size_t add(const char* list, Json item);
    /// With a meshopt extension in `view`, the bytes are the compressed ones.
    std::size_t addView(Bytes bytes, Json view = Json::object());
    /// With a view of its own. `accessor` has the rest.
    template <typename Number>
    std::size_t addAccessor(std::span<const Number> numbers, Json accessor, const Json& view = Json::object()) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(numbers.data());
        accessor["bufferView"] = addView({bytes, bytes + numbers.size_bytes()}, view);
        return add("accessors", std::move(accessor));
    }

    /// Throws Error past the 4 GiB that a GLB can hold.
    [[nodiscard]] Bytes bytes() const;

    Json json;
    /// For each buffer view. Where those lie is only settled by bytes().
    std::vector<std::shared_ptr<const Bytes>> views;
};

/// A view's meshopt extension under either of its names, or null.
[[nodiscard]] Json* meshoptOf(Json& view);

/// Calls `visit` for what lies at a path such as "meshes/*/primitives", in which a star is any member or element.
void visitJson(Json& json, std::string_view path, const std::function<void(Json&)>& visit);

} // namespace posepress
