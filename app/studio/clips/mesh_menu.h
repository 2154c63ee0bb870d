#pragma once

#include <functional>

class QAction;

namespace posepress {

class CharacterPanes;
struct Mesh;

/// A menu that hides the parts of a mesh, for workspaces without a panel for that. `mesh` gives null for none.
[[nodiscard]] QAction* makeMeshMenu(CharacterPanes& panes, std::function<const Mesh*()> mesh);

} // namespace posepress
