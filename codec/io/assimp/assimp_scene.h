#pragma once

#include "codec/io/assimp/assimp_model.h"
#include "codec/io/scene/scene.h"

#include <map>

namespace posepress {

/// Assimp walks a hierarchy by recursion. Throws Error for a depth of nodes that could overflow its stack.
void checkAssimpDepth(int depth);

/// A file as Assimp reads it. Assimp runs in a process of its own, so that a crash in it is only an Error.
class AssimpScene {
public:
    /// Throws Error with the cause.
    AssimpScene(const SourceFile& file, assimp::Task task);

    /// Its indices and counts have been checked.
    [[nodiscard]] const assimp::Model& model() const { return model_; }

    [[nodiscard]] bool hasUniqueNames() const { return nodesByName_.size() == model_.nodes.size(); }
    /// Assimp refers to nodes by name. Throws Error unless just one has it.
    [[nodiscard]] std::size_t findNode(const std::string& name) const;

    /// The triangles of all nodes, with the shapes that match one of `morphs` in node and name. Throws Error.
    [[nodiscard]] std::vector<MeshPart> meshParts(std::span<const SceneMorph> morphs) const;

private:
    assimp::Model model_;
    std::map<std::string, std::vector<std::size_t>> nodesByName_;
};

} // namespace posepress
