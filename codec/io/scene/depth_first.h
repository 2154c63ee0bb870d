#pragma once

#include "codec/clip/rig.h"

namespace posepress {

/// Calls `visit(node, parent)` for each node of a forest, parents first and siblings in their order. It must return the
/// node's children. `parent` counts visits from zero, and is noParent for a root. A file's tree can be of any depth, so
/// this does not recurse.
template <typename Node, typename Visit>
void visitDepthFirst(const std::vector<Node>& roots, const Visit& visit) {
    std::vector<std::pair<Node, int>> pending;
    const auto addPending = [&](const std::vector<Node>& siblings, int parent) {
        for (std::size_t i = siblings.size(); i-- > 0;)
            pending.emplace_back(siblings[i], parent);
    };
    addPending(roots, noParent);
    for (int visited = 0; !pending.empty(); ++visited) {
        const auto [node, parent] = pending.back();
        pending.pop_back();
        addPending(visit(node, parent), visited);
    }
}

} // namespace posepress
