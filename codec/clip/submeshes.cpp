#include "codec/clip/submeshes.h"

#include "codec/clip/geometry.h"
#include "codec/clip/match/kinship.h"
#include "codec/core/text.h"

#include <map>
#include <numeric>

namespace posepress {
namespace {

std::span<const Vertex> verticesOfSubmesh(const Mesh& mesh, const Submesh& submesh) {
    return std::span(mesh.vertices).subspan(submesh.firstVertex, submesh.vertexCount);
}

/// In the space of the bone that carries it.
Eigen::AlignedBox3d boxOfProp(const Mesh& mesh, const Submesh& prop) {
    Eigen::AlignedBox3d box;
    for (const Vertex& vertex : verticesOfSubmesh(mesh, prop))
        box.extend(toAffine(mesh.strongestJoint(vertex).inverseBind) * toEigen(vertex.position));
    return box;
}

/// The pieces of one prop differ much in size, or lie beside each other.
bool takeTheSamePlace(const Eigen::AlignedBox3d& a, const Eigen::AlignedBox3d& b) {
    const auto [smaller, larger] = std::minmax({a.diagonal().norm(), b.diagonal().norm()});
    const Eigen::AlignedBox3d common = a.intersection(b);
    return !common.isEmpty() && smaller > 0.45 * larger && common.diagonal().norm() > 0.45 * smaller;
}

} // namespace

std::vector<std::uint32_t> verticesWithout(const Mesh& mesh, const SubmeshNames& leftOut) {
    std::vector<std::uint32_t> vertices(mesh.vertices.size());
    std::iota(vertices.begin(), vertices.end(), 0U);
    constexpr std::uint32_t gone = std::numeric_limits<std::uint32_t>::max();
    for (const Submesh& part : mesh.submeshes) {
        if (leftOut.contains(part.name))
            std::fill_n(vertices.begin() + part.firstVertex, part.vertexCount, gone);
    }
    std::erase(vertices, gone);
    return vertices;
}

Mesh withoutSubmeshes(const Mesh& mesh, const SubmeshNames& leftOut) {
    Mesh smaller{{}, {}, mesh.joints, {}};
    std::vector<std::optional<std::uint32_t>> places(mesh.vertices.size());
    for (const std::uint32_t vertex : verticesWithout(mesh, leftOut)) {
        places[vertex] = static_cast<std::uint32_t>(smaller.vertices.size());
        smaller.vertices.push_back(mesh.vertices[vertex]);
    }
    for (const std::uint32_t vertex : mesh.indices) {
        if (const std::optional<std::uint32_t> place = places[vertex])
            smaller.indices.push_back(*place);
    }
    const auto staying = [&]<typename Entry>(const std::vector<Entry>& entries) {
        std::vector<Entry> kept;
        for (const Entry& entry : entries) {
            if (const std::optional<std::uint32_t> place = places[entry.vertex])
                kept.emplace_back(entry).vertex = *place;
        }
        return kept;
    };
    std::ranges::transform(mesh.morphOffsets, std::back_inserter(smaller.morphOffsets), staying);
    smaller.furtherInfluences = staying(mesh.furtherInfluences);
    return smaller;
}

std::optional<std::size_t> carrierOf(const Mesh& mesh, const Submesh& submesh) {
    const std::span<const Vertex> vertices = verticesOfSubmesh(mesh, submesh);
    const std::size_t bone = mesh.strongestJoint(vertices.front()).bone;
    const auto followsBone = [&](const Vertex& vertex) {
        return std::ranges::max(vertex.weights) == 1 && mesh.strongestJoint(vertex).bone == bone;
    };
    return std::ranges::all_of(vertices, followsBone) ? std::optional(bone) : std::nullopt;
}

bool isProp(const Rig& rig, const Mesh& mesh, const Submesh& submesh) {
    for (std::optional<std::size_t> bone = carrierOf(mesh, submesh); bone; bone = parentBone(rig, *bone)) {
        if (parentBone(rig, *bone) && isSocketName(rig.bones[*bone].name))
            return true;
    }
    return false;
}

SubmeshNames spareProps(const Rig& rig, const Mesh& mesh) {
    SubmeshNames spare;
    SubmeshNames needed;
    std::map<std::size_t, std::vector<Eigen::AlignedBox3d>> takenPlaces;
    for (const Submesh& submesh : mesh.submeshes) {
        const std::optional<std::size_t> bone = carrierOf(mesh, submesh);
        bool isSpare = false;
        if (bone && isProp(rig, mesh, submesh)) {
            const Eigen::AlignedBox3d box = boxOfProp(mesh, submesh);
            isSpare = std::ranges::any_of(takenPlaces[*bone],
                                          [&](const auto& taken) { return takeTheSamePlace(taken, box); });
            takenPlaces[*bone].push_back(box);
        }
        (isSpare ? spare : needed).insert(submesh.name);
    }
    std::erase_if(spare, [&](const std::string& name) { return needed.contains(name); });
    return spare;
}

std::vector<bool> weightedBones(const Mesh& mesh, std::size_t boneCount) {
    std::vector<bool> isWeighted(boneCount);
    for (const Vertex& vertex : mesh.vertices) {
        for (std::size_t slot = 0; slot < vertex.joints.size(); ++slot) {
            if (vertex.weights[slot] != 0)
                isWeighted[mesh.joints[vertex.joints[slot]].bone] = true;
        }
    }
    for (const FurtherInfluence& influence : mesh.furtherInfluences)
        isWeighted[mesh.joints[influence.joint].bone] = true;
    return isWeighted;
}

std::vector<bool> bonesThatMoveVertices(const Rig& rig, const Mesh& mesh) {
    std::vector<bool> moves = weightedBones(mesh, rig.bones.size());
    for (std::size_t bone = moves.size(); bone-- > 0;) {
        if (const std::optional<std::size_t> parent = parentBone(rig, bone); parent && moves[bone])
            moves[*parent] = true;
    }
    return moves;
}

bool isSocketName(const std::string& name) {
    const std::string lower = lowerCase(name);
    return std::ranges::any_of(std::array{"socket", "slot", "attach", "weapon", "mount", "holder"},
                               [&](const char* part) { return lower.find(part) != std::string::npos; });
}

} // namespace posepress
