// Checks and unpacks the meshes of a rig's entry.
#include "cutout_entry.h"

#include <algorithm>

namespace posepress::runtime::format::cutout {
namespace {

/// Keeps every count of a pose's memory and of its buffers within 32 bits.
constexpr std::uint32_t maxMeshElements = 1U << 24U;

bool areMeshesSound(const MeshesSection& section, std::uint32_t boneCount) noexcept {
    const MeshesHeader& header = section.header;
    std::uint32_t vertexCount = 0, index = 0;
    for (std::uint32_t mesh = 0; mesh < header.meshCount; ++mesh) {
        const auto record = load<MeshRecord>(section.meshes, mesh);
        if (record.deforms > 1 || record.indexCount % 3 != 0 || record.indexCount > header.indexCount - index)
            return false;
        vertexCount += record.vertexCount;
        for (const std::uint32_t end = index + record.indexCount; index < end; ++index) {
            if (load<std::uint16_t>(section.indices, index) >= record.vertexCount)
                return false;
        }
    }
    std::uint32_t endCount = 0;
    std::uint16_t bone = endsVertex;
    for (std::uint32_t weight = 0; weight < header.weightCount; ++weight) {
        bone = load<std::uint16_t>(section.weightBones, weight);
        if (std::uint32_t{bone} % endsVertex >= boneCount)
            return false;
        endCount += std::uint32_t{bone} / endsVertex;
    }
    return vertexCount == header.vertexCount && endCount == vertexCount && bone >= endsVertex &&
           index == header.indexCount;
}

bool unpackGeometry(const MeshesSection& section, RigData& rig, detail::Blocks& memory) noexcept {
    const MeshesHeader& header = section.header;
    auto* meshes = addArray<Mesh>(memory, header.meshCount);
    auto* vertices = addArray<MeshVertex>(memory, header.vertexCount);
    auto* weights = addArray<Weight>(memory, header.weightCount);
    auto* indices = addArray<std::uint16_t>(memory, header.indexCount);
    if (!meshes || !vertices || !weights || !indices)
        return false;
    std::memcpy(indices, section.indices, header.indexCount * sizeof(std::uint16_t));
    std::uint32_t vertex = 0, weight = 0;
    for (std::uint32_t mesh = 0; mesh < header.meshCount; ++mesh) {
        const auto record = load<MeshRecord>(section.meshes, mesh);
        meshes[mesh] = {record.vertexCount, record.indexCount, vertices + vertex, weights + weight, indices};
        indices += record.indexCount;
        const std::uint32_t firstWeight = weight;
        for (const std::uint32_t end = vertex + record.vertexCount; vertex < end; ++vertex) {
            for (std::uint32_t bone = 0; bone < endsVertex; ++weight) {
                bone = load<std::uint16_t>(section.weightBones, weight);
                const auto [x, y, share] = load<WeightRecord>(section.weights, weight);
                weights[weight] = {x * share, y * share, share, bone % endsVertex};
            }
            const auto [u, v] = load<VertexRecord>(section.vertices, vertex);
            vertices[vertex] = {u, v, weight - firstWeight};
        }
        meshes[mesh].firstOffset = rig.offsetCount;
        meshes[mesh].offsetCount = record.deforms != 0 ? 2 * (weight - firstWeight) : 0;
        rig.offsetCount += meshes[mesh].offsetCount;
    }
    rig.meshCount = header.meshCount;
    rig.meshes = meshes;
    return true;
}

} // namespace

bool readMeshes(Cursor& cursor, RigEntry& entry) noexcept {
    MeshesSection& section = entry.meshes;
    const MeshesHeader& header = section.header;
    if (!cursor.read(section.header) || header.meshCount > noMesh ||
        std::max({header.vertexCount, header.weightCount, header.indexCount}) > maxMeshElements)
        return false;
    section.looks = cursor.take(entry.header.imageCount * sizeof(LookRecord));
    section.pageFlags = cursor.take(entry.header.pageCount);
    section.meshes = cursor.take(header.meshCount * sizeof(MeshRecord));
    section.vertices = cursor.take(header.vertexCount * sizeof(VertexRecord));
    section.weightBones = cursor.take(header.weightCount * sizeof(std::uint16_t));
    section.weights = cursor.take(header.weightCount * sizeof(WeightRecord));
    section.indices = cursor.take(header.indexCount * sizeof(std::uint16_t));
    if (!section.looks || !section.pageFlags || !section.meshes || !section.vertices || !section.weightBones ||
        !section.weights || !section.indices)
        return false;
    for (std::uint32_t image = 0; image < entry.header.imageCount; ++image) {
        const std::uint16_t mesh = load<LookRecord>(section.looks, image).mesh;
        if (mesh != noMesh && mesh >= header.meshCount)
            return false;
    }
    return areMeshesSound(section, entry.header.boneCount);
}

bool unpackMeshes(const RigEntry& entry, RigData& rig, CutoutImage* images, detail::Blocks& memory) noexcept {
    auto* looks = addArray<ImageLook>(memory, rig.imageCount);
    auto* pageFlags = addArray<std::uint8_t>(memory, rig.pageCount);
    if (!looks || !pageFlags || !unpackGeometry(entry.meshes, rig, memory))
        return false;
    std::copy_n(entry.meshes.pageFlags, rig.pageCount, pageFlags);
    for (std::uint32_t image = 0; image < rig.imageCount; ++image) {
        const auto record = load<LookRecord>(entry.meshes.looks, image);
        std::copy_n(record.tint, 4, looks[image].tint);
        if (record.mesh == noMesh)
            continue;
        looks[image].mesh = rig.meshes + record.mesh;
        looks[image].uvToPage = images[image].toBone;
        images[image].toBone = {0, 0, 0, 0, 0, 0};
    }
    rig.looks = looks;
    rig.arePagesPremultiplied = pageFlags;
    return true;
}

} // namespace posepress::runtime::format::cutout
