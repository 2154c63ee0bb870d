#pragma once

#include "codec/core/error.h"
#include "codec/io/scene/scene.h"

#include <tiny_gltf.h>

#include <string_view>

namespace posepress {

struct GltfLoadLog {
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> bufferFiles;
};

/// Parses a file and loads its buffers, but no images. tinygltf checks hardly any index or range, so go through
/// gltfItem and the accessor functions. Throws Error with the cause.
[[nodiscard]] tinygltf::Model loadGltfDocument(const SourceFile& file, GltfLoadLog& log);

/// One of a document's nodes, meshes or other items, by an index from the file.
template <typename Item>
[[nodiscard]] const Item& gltfItem(const std::vector<Item>& items, int index, std::string_view kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size())
        throw Error("the file refers to " + std::string(kind) + " " + std::to_string(index) + ", which does not exist");
    return items[static_cast<std::size_t>(index)];
}

} // namespace posepress
