#pragma once

#include "codec/io/files.h"
#include "codec/io/json_object.h"
#include "codec/io/scene/scene.h"

#include <nlohmann/json.hpp>

#include <limits>

namespace posepress {

/// A file's JSON and buffers. Only what is imported is looked at, so a fault in a material or an image does no harm.
class GltfDocument {
public:
    /// Throws Error with the cause.
    explicit GltfDocument(const SourceFile& file);
    GltfDocument(const GltfDocument&) = delete;
    GltfDocument& operator=(const GltfDocument&) = delete;

    [[nodiscard]] const Json& json() const { return json_; }

    std::vector<JsonObject> nodes, skins, meshes, animations, accessors, bufferViews;
    /// Those that only stand in for compressed data are empty.
    std::vector<std::span<const std::uint8_t>> buffers;
    /// Of the file and those that it names.
    std::size_t totalBytes = 0;

private:
    [[nodiscard]] std::span<const std::uint8_t> loadBuffer(const std::string& uri, const SourceFile& file,
                                                           std::string& name);

    Json json_;
    /// By file or place, so that a file which several buffers name is held once.
    std::map<std::string, Bytes> loaded_;
};

/// The file that a URI names. Exporters escape a path as a URI, or as a web form, or not at all.
[[nodiscard]] std::filesystem::path findLinkedFile(const std::filesystem::path& folder, std::string uri);
/// Throws Error with the cause.
[[nodiscard]] Bytes decodeDataUri(std::string_view uri);

/// An index, a count or an offset.
[[nodiscard]] inline std::optional<std::size_t> gltfIndex(const JsonObject& object, const std::string& key) {
    return object.integer(key, 0, std::numeric_limits<int>::max());
}
[[nodiscard]] inline std::size_t requiredIndex(const JsonObject& object, const std::string& key) {
    return object.need(key, gltfIndex(object, key));
}

[[nodiscard]] inline std::optional<JsonObject> gltfExtension(const JsonObject& object, const std::string& name) {
    const std::optional<JsonObject> extensions = object.object("extensions");
    return extensions ? extensions->object(name) : std::nullopt;
}
/// Of a buffer or a buffer view, under either of its names.
[[nodiscard]] inline std::optional<JsonObject> meshoptExtension(const JsonObject& object) {
    const std::optional<JsonObject> ratified = gltfExtension(object, "KHR_meshopt_compression");
    return ratified ? ratified : gltfExtension(object, "EXT_meshopt_compression");
}

/// One of a document's nodes, meshes or other items, by an index from the file.
template <typename Item, typename Index>
[[nodiscard]] const Item& gltfItem(const std::vector<Item>& items, Index index, std::string_view kind) {
    if (static_cast<std::size_t>(index) >= items.size())
        throw Error("the file refers to " + std::string(kind) + " " + std::to_string(index) + ", which does not exist");
    return items[static_cast<std::size_t>(index)];
}

} // namespace posepress
