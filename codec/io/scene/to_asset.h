#pragma once

#include "codec/io/scene/scene.h"

#include <set>

/// From a scene to an asset, and the steps on the way.
namespace posepress {

/// Where a scene's nodes and morphs are in its rig, for those that are. Both keep their order.
struct Selection {
    std::vector<std::optional<std::size_t>> boneOfNode;
    std::vector<std::optional<std::size_t>> targetOfMorph;
};

/// Converts units and axes, chooses the bones, makes names unique, merges the meshes and checks the result.
/// Clips without a name get `defaultClipName`. Throws Error with the cause.
[[nodiscard]] Asset toAsset(Scene scene, std::string_view defaultClipName, Selection* selected = nullptr);

/// Bones are the joints, the animated nodes, their descendants without geometry, and the ancestors of all these.
/// A node with an animated morph counts as animated, and all of its morphs become morph targets.
[[nodiscard]] Selection selectRig(const Scene& scene);

/// For each node, whether it is a bone or hangs from one. A mesh without a skin on any other node is scenery.
[[nodiscard]] std::vector<bool> findCarriedNodes(const Scene& scene);

/// The nodes that a clip takes away from their rest pose.
[[nodiscard]] std::set<std::size_t> findMovingNodes(const Scene& scene);

/// Removes the curves of cameras, lights and controls, with a warning if they move. Those that carry a joint or a mesh
/// become ordinary nodes, and so do moving ones in a file that has nothing else.
void leaveOutAccessories(Scene& scene);

/// For formats in which a vertex without weights stays with its mesh. Where no bone carries that, it is bound to the
/// skeleton's root if that stands still, and otherwise warned of.
void anchorUnweightedVertices(Scene& scene);

/// The file's normals where they are usable, and otherwise the mean of the faces around a vertex.
[[nodiscard]] std::vector<Vec3> normalsOf(const MeshPart& part);
/// For each node, the nearest bone at or above it, and the node's place relative to that.
[[nodiscard]] std::vector<std::optional<SkinJoint>> findMeshCarriers(const Scene& scene, const Selection& selection);

/// The skinned parts, and the rigid ones that hang from a bone. The rest is scenery.
[[nodiscard]] std::vector<const MeshPart*> movedParts(const Scene& scene, const Selection& selection);

/// Of movedParts. A vertex keeps its four strongest joints, and a morph
/// that is not in the rig is applied at its rest weight. Throws Error for more joints than a vertex can refer to.
[[nodiscard]] Mesh mergeMesh(const Scene& scene, const Selection& selection);

/// Sets the reach of each morph target that moves a vertex.
void measureMorphReach(const Mesh& mesh, Rig& rig);

/// Throws Error, naming the clip and the bone, for what later stages cannot work with: numbers that are not finite or
/// are out of range, rotations of no length, keys out of order, and two curves for one track.
void checkAsset(const Asset& asset);

} // namespace posepress
