#include "codec/io/scene/to_asset.h"

#include "codec/clip/geometry.h"
#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <utility>

namespace posepress {
namespace {

/// Puts a weight in place of the vertex's weakest, if it is stronger. Gives the one that is left out.
FurtherInfluence addInfluence(Vertex& vertex, FurtherInfluence influence) {
    const auto weakest = std::ranges::min_element(vertex.weights);
    if (influence.weight > *weakest) {
        std::swap(influence.weight, *weakest);
        std::swap(influence.joint, vertex.joints[static_cast<std::size_t>(weakest - vertex.weights.begin())]);
    }
    return influence;
}

float totalWeight(const Vertex& vertex) {
    return vertex.weights[0] + vertex.weights[1] + vertex.weights[2] + vertex.weights[3];
}

class MeshMerger {
public:
    MeshMerger(const Scene& scene, const Selection& selection) : scene_(scene), selection_(selection) {
        for (const std::optional<std::size_t>& target : selection.targetOfMorph)
            if (target)
                mesh_.morphOffsets.emplace_back();
    }

    Mesh merge() && {
        const std::vector<std::optional<SkinJoint>> carriers = findMeshCarriers(scene_, selection_);
        std::optional<std::size_t> lastNode;
        for (const MeshPart* part : movedParts(scene_, selection_)) {
            if (std::exchange(lastNode, part->node) != part->node)
                startSubmesh(scene_.nodes[part->node].name);
            addPart(*part, carriers[part->node]);
            mesh_.submeshes.back().vertexCount += static_cast<std::uint32_t>(part->positions.size());
            mesh_.submeshes.back().indexCount += static_cast<std::uint32_t>(part->indices.size());
        }
        return std::move(mesh_);
    }

private:
    void startSubmesh(const std::string& name) {
        mesh_.submeshes.push_back(
            {.name = name.empty() ? "mesh" + std::to_string(mesh_.submeshes.size()) : storedName(name),
             .firstVertex = static_cast<std::uint32_t>(mesh_.vertices.size()),
             .firstIndex = static_cast<std::uint32_t>(mesh_.indices.size())});
    }

    /// Parts that share a skin share its joints.
    std::uint16_t jointIndex(const SkinJoint& joint) {
        const auto [entry, isNew] =
            jointIndices_.try_emplace({joint.bone, std::bit_cast<MatrixBits>(joint.inverseBind)}, mesh_.joints.size());
        if (isNew)
            mesh_.joints.push_back(joint);
        if (entry->second > std::numeric_limits<std::uint16_t>::max())
            throw Error("the meshes have more than 65536 joints");
        return static_cast<std::uint16_t>(entry->second);
    }

    void addPart(const MeshPart& part, const std::optional<SkinJoint>& carrier) {
        const auto firstVertex = static_cast<std::uint32_t>(mesh_.vertices.size());
        const std::vector<Vec3> normals = normalsOf(part);
        for (std::size_t i = 0; i < part.positions.size(); ++i)
            mesh_.vertices.push_back({part.positions[i], normals[i]});
        for (const std::uint32_t index : part.indices)
            mesh_.indices.push_back(firstVertex + index);
        bind(part, carrier, std::span(mesh_.vertices).subspan(firstVertex));
        for (const MeshPart::Shape& shape : part.shapes)
            addShape(shape, firstVertex);
    }

    void bind(const MeshPart& part, const std::optional<SkinJoint>& carrier, std::span<Vertex> vertices) {
        std::vector<std::uint16_t> joints;
        joints.reserve(part.joints.size());
        for (const MeshPart::Joint& joint : part.joints)
            joints.push_back(jointIndex({selection_.boneOfNode[joint.node].value(), joint.inverseBind}));
        std::vector<FurtherInfluence> further;
        for (const MeshPart::Influence& influence : part.influences) {
            const FurtherInfluence left =
                addInfluence(vertices[influence.vertex], {influence.vertex, joints[influence.joint], influence.weight});
            if (left.weight > 0)
                further.push_back(left);
        }
        const auto firstVertex = static_cast<std::uint32_t>(mesh_.vertices.size() - vertices.size());
        for (const auto& [vertex, joint, weight] : further)
            mesh_.furtherInfluences.push_back({firstVertex + vertex, joint, weight / totalWeight(vertices[vertex])});

        for (Vertex& vertex : vertices) {
            const float total = totalWeight(vertex);
            if (total == 0) {
                addInfluence(vertex, {0, carrier ? jointIndex(*carrier) : joints.front(), 1});
                continue;
            }
            for (float& weight : vertex.weights)
                weight /= total;
        }
    }

    void addShape(const MeshPart::Shape& shape, std::uint32_t firstVertex) {
        const std::optional<std::size_t> target = selection_.targetOfMorph[shape.morph];
        const double restWeight = scene_.morphs[shape.morph].restWeight;
        for (MorphOffset offset : shape.offsets) {
            offset.vertex += firstVertex;
            if (target) {
                mesh_.morphOffsets[*target].push_back(offset);
            } else if (restWeight != 0) {
                Vertex& vertex = mesh_.vertices[offset.vertex];
                vertex.position = toVec3(toEigen(vertex.position) + restWeight * toEigen(offset.position));
                vertex.normal = toVec3((toEigen(vertex.normal) + restWeight * toEigen(offset.normal)).normalized());
            }
        }
    }

    using MatrixBits = std::array<std::uint32_t, 16>;

    const Scene& scene_;
    const Selection& selection_;
    Mesh mesh_;
    std::map<std::pair<std::size_t, MatrixBits>, std::size_t> jointIndices_;
};

} // namespace

std::vector<Vec3> normalsOf(const MeshPart& part) {
    std::vector<Eigen::Vector3d> faceSums(part.positions.size(), Eigen::Vector3d::Zero());
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return toEigen(part.positions[part.indices[i + k]]); };
        const Eigen::Vector3d face = (corner(1) - corner(0)).cross(corner(2) - corner(0));
        for (std::size_t k = 0; k < 3; ++k)
            faceSums[part.indices[i + k]] += face;
    }
    std::vector<Vec3> normals;
    for (std::size_t i = 0; i < part.positions.size(); ++i) {
        Eigen::Vector3d normal = toEigen(part.normals.empty() ? Vec3{} : part.normals[i]);
        if (!std::isnormal(normal.squaredNorm()))
            normal = faceSums[i];
        normals.push_back(std::isnormal(normal.squaredNorm()) ? toVec3(normal.normalized()) : Vec3{0, 1, 0});
    }
    return normals;
}

std::vector<std::optional<SkinJoint>> findMeshCarriers(const Scene& scene, const Selection& selection) {
    std::vector<std::optional<SkinJoint>> carriers(scene.nodes.size());
    for (std::size_t i = 0; i < carriers.size(); ++i) {
        const SceneNode& node = scene.nodes[i];
        if (const std::optional<std::size_t> bone = selection.boneOfNode[i])
            carriers[i] = SkinJoint{*bone, {}};
        if (carriers[i] || node.parent == noParent)
            continue;
        if (const std::optional<SkinJoint>& above = carriers[static_cast<std::size_t>(node.parent)])
            carriers[i] = SkinJoint{above->bone, toMatrix(toAffine(above->inverseBind) * toAffine(node.rest))};
    }
    return carriers;
}

std::vector<const MeshPart*> movedParts(const Scene& scene, const Selection& selection) {
    const std::vector<std::optional<SkinJoint>> carriers = findMeshCarriers(scene, selection);
    std::vector<const MeshPart*> parts;
    for (const MeshPart& part : scene.parts) {
        if (!part.indices.empty() && (carriers[part.node] || !part.joints.empty()))
            parts.push_back(&part);
    }
    return parts;
}

Mesh mergeMesh(const Scene& scene, const Selection& selection) {
    return MeshMerger(scene, selection).merge();
}

void measureMorphReach(const Mesh& mesh, Rig& rig) {
    const std::vector<double> reachesMetres = morphReachesMetres(mesh, rig);
    for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph)
        rig.morphs[morph].reachMetres = static_cast<float>(reachesMetres[morph]);
}

} // namespace posepress
