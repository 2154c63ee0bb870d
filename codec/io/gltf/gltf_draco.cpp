#include "codec/io/gltf/gltf_draco.h"

#include "codec/io/gltf/gltf_document.h"
#include "codec/io/text.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace posepress {
namespace {

void requireSoundDraco(bool holds) {
    if (!holds)
        throw Error("its Draco data is damaged");
}

draco::DecoderBuffer dracoBuffer(std::span<const std::uint8_t> bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(asText(bytes).data(), bytes.size());
    return buffer;
}

/// Draco sets memory aside for as many triangles and vertices as a stream claims, so they are counted first.
void spendClaimedSize(std::span<const std::uint8_t> bytes, GltfAccessors& accessors) {
    constexpr std::size_t numbersPerElement = 3;
    draco::DecoderBuffer buffer = dracoBuffer(bytes);
    draco::DracoHeader header{};
    requireSoundDraco(draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() &&
                      header.encoder_type == draco::TRIANGULAR_MESH);
    if (header.version_major != 2 || header.version_minor != 2)
        throw Error("its Draco data is of version " + std::to_string(header.version_major) + "." +
                    std::to_string(header.version_minor) + ", and glTF has 2.2");
    if (draco::GeometryMetadata metadata; (header.flags & METADATA_FLAG_MASK) != 0)
        requireSoundDraco(draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata));
    if (std::uint8_t traversal = 0; header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING)
        requireSoundDraco(buffer.Decode(&traversal));
    // Both methods start with these two counts, each in its own order.
    for (int i = 0; i < 2; ++i) {
        std::uint32_t count = 0;
        requireSoundDraco(draco::DecodeVarint(&count, &buffer));
        accessors.spend(count, numbersPerElement);
    }
}

} // namespace

DracoPrimitive::DracoPrimitive(GltfAccessors& accessors, const JsonObject& extension)
    : attributeIds_(extension.need("attributes", extension.object("attributes"))),
      mesh_(std::make_unique<draco::Mesh>()) {
    const std::span<const std::uint8_t> bytes = accessors.viewBytes(requiredIndex(extension, "bufferView"));
    spendClaimedSize(bytes, accessors);
    draco::DecoderBuffer buffer = dracoBuffer(bytes);
    bool isDecoded = false;
    try {
        isDecoded = draco::Decoder().DecodeBufferToGeometry(&buffer, mesh_.get()).ok();
    } catch (const std::exception&) {
        // Its containers throw for sizes that make no sense.
        isDecoded = false;
    }
    requireSoundDraco(isDecoded);
    for (int i = 0; i < mesh_->num_attributes(); ++i) {
        mesh_->attribute(i)->set_normalized(false);
        accessors.spend(mesh_->num_points(), std::max<std::size_t>(1, mesh_->attribute(i)->num_components()));
    }
}

DracoPrimitive::~DracoPrimitive() = default;

std::vector<std::uint32_t> DracoPrimitive::triangles() const {
    std::vector<std::uint32_t> corners;
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh_->face(face))
            corners.push_back(corner.value());
    return corners;
}

std::optional<std::vector<float>> DracoPrimitive::attribute(const std::string& name, std::size_t width) const {
    const std::optional<std::size_t> id = gltfIndex(attributeIds_, name);
    if (!id)
        return std::nullopt;
    const draco::PointAttribute* stored = mesh_->GetAttributeByUniqueId(static_cast<std::uint32_t>(*id));
    if (!stored || stored->num_components() != width)
        throw Error("its Draco data has no " + name + " of " + counted(width, "component"));
    std::vector<float> values(mesh_->num_points() * width);
    for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
        requireSoundDraco(stored->is_mapping_identity() || point.value() < stored->indices_map_size());
        const draco::AttributeValueIndex index = stored->mapped_index(point);
        requireSoundDraco(index.value() < stored->size() &&
                          stored->ConvertValue(index, &values[point.value() * width]));
    }
    return values;
}

} // namespace posepress
