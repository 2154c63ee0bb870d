#include "codec/io/scene/to_asset.h"

#include "codec/clip/geometry.h"
#include "codec/io/text.h"

namespace posepress {
namespace {

std::vector<std::uint32_t> findUnweighted(const MeshPart& part) {
    std::vector<bool> isSettled(part.positions.size());
    for (const MeshPart::Influence& influence : part.influences)
        if (influence.weight > 0)
            isSettled[influence.vertex] = true;
    std::vector<std::uint32_t> vertices;
    for (const std::uint32_t vertex : part.indices) {
        if (!isSettled[vertex])
            vertices.push_back(vertex);
        isSettled[vertex] = true;
    }
    return vertices;
}

} // namespace

void anchorUnweightedVertices(Scene& scene) {
    const std::set<std::size_t> moving = findMovingNodes(scene);
    std::vector<Affine> world;
    std::vector<std::size_t> roots;
    for (const SceneNode& node : scene.nodes) {
        const auto parent = static_cast<std::size_t>(node.parent);
        world.push_back(node.parent == noParent ? toAffine(node.rest) : world[parent] * toAffine(node.rest));
        roots.push_back(node.parent == noParent ? roots.size() : roots[parent]);
    }

    const std::vector<bool> isCarried = findCarriedNodes(scene);
    std::set<std::size_t> reported;
    for (MeshPart& part : scene.parts) {
        if (part.joints.empty() || isCarried[part.node])
            continue;
        const std::vector<std::uint32_t> vertices = findUnweighted(part);
        if (vertices.empty())
            continue;
        const std::size_t root = roots[part.joints.front().node];
        if (const Affine inRoot = world[root].inverse() * world[part.node];
            !moving.contains(root) && inRoot.matrix().allFinite()) {
            for (const std::uint32_t vertex : vertices)
                part.influences.push_back({vertex, static_cast<std::uint32_t>(part.joints.size()), 1});
            part.joints.push_back({root, toMatrix(inRoot)});
        } else if (reported.insert(part.node).second) {
            scene.warnings.push_back("mesh " + inQuotes(scene.nodes[part.node].name) +
                                     " has vertices without weights; they are shown and measured as following " +
                                     inQuotes(scene.nodes[part.joints.front().node].name) +
                                     ", since no bone stands still");
        }
    }
}

} // namespace posepress
