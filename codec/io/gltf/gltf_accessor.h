#pragma once

#include "codec/io/gltf/gltf_views.h"

namespace posepress {

/// Reads a document's accessors, but no more in all than is in proportion to the size of its files. An accessor without
/// data can claim any size, and any number of channels, meshes and nodes can share one.
class GltfAccessors {
public:
    explicit GltfAccessors(const GltfDocument& document);

    /// An accessor's components, `width` to an element, with normalized integers scaled and sparse values applied.
    /// Throws Error for an accessor of another width, and for any index or range that points outside the file's data.
    [[nodiscard]] std::vector<float> floats(std::size_t accessor, std::size_t width);
    /// The same for an accessor that must hold unsigned integers.
    [[nodiscard]] std::vector<std::uint32_t> indices(std::size_t accessor, std::size_t width);

    /// For colours, which may lack their alpha.
    [[nodiscard]] bool hasFourComponents(std::size_t accessor) const;
    /// For data that Draco holds in place of an accessor: what its components are to be divided by.
    [[nodiscard]] float fullScale(std::size_t accessor) const;
    [[nodiscard]] std::span<const std::uint8_t> viewBytes(std::size_t view) { return views_.bytes(view); }

    /// Counts `count` times `width` numbers that are about to be made. Throws Error if they are too many.
    void spend(std::size_t count, std::size_t width);
    [[nodiscard]] bool isOverspent() const { return isOverspent_; }

private:
    template <typename Value>
    std::vector<Value> read(std::size_t index, std::size_t width);

    const GltfDocument& document_;
    GltfViews views_;
    std::size_t numbersLeft_;
    bool isOverspent_ = false;
};

} // namespace posepress
