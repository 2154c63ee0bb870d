#pragma once

#include "codec/io/scene/scene.h"

#include <map>
#include <memory>

struct aiMesh;
struct aiNode;
struct aiScene;

namespace Assimp {
class Importer;
}

namespace posepress {

enum class AssimpTask : std::uint8_t {
    /// One node for each model, and no animation.
    FbxMeshes,
    ColladaByName,
    /// Nodes are called by their IDs, which unlike names are unique.
    ColladaById,
};

/// Assimp walks a hierarchy by recursion. Throws Error for a depth of nodes that could overflow its stack.
void checkAssimpDepth(int depth);

/// A file as Assimp reads it.
class AssimpScene {
public:
    struct Node {
        const aiNode* node;
        int parent;
    };

    /// Throws Error with the cause.
    AssimpScene(const SourceFile& file, AssimpTask task);
    ~AssimpScene();

    [[nodiscard]] const aiScene& scene() const;
    /// Depth first, without the root that Assimp adds.
    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    [[nodiscard]] static Matrix matrixOf(const aiNode& node);

    [[nodiscard]] bool hasUniqueNames() const { return nodesByName_.size() == nodes_.size(); }
    /// Assimp refers to nodes by name. Throws Error unless just one has it.
    [[nodiscard]] std::size_t findNode(const std::string& name) const;

    /// The triangles of all nodes, with the shapes that match one of `morphs` in node and name. Throws Error.
    [[nodiscard]] std::vector<MeshPart> meshParts(std::span<const SceneMorph> morphs) const;

private:
    void listNodes();
    void readSkin(const aiMesh& mesh, MeshPart& part) const;

    std::unique_ptr<Assimp::Importer> importer_;
    std::vector<Node> nodes_;
    std::map<std::string, std::vector<std::size_t>> nodesByName_;
};

} // namespace posepress
