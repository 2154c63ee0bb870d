#pragma once

#include "codec/io/scene/scene.h"

/// From a scene to an asset, and the steps on the way.
namespace posepress {

/// Converts units and axes, chooses the bones, makes names unique, merges the meshes and checks the result.
/// Clips without a name get `defaultClipName`. Throws Error with the cause.
[[nodiscard]] Asset toAsset(Scene scene, std::string_view defaultClipName);

/// Where a scene's nodes and morphs are in its rig, for those that are. Both keep their order.
struct Selection {
    std::vector<std::optional<std::size_t>> boneOfNode;
    std::vector<std::optional<std::size_t>> targetOfMorph;
};

/// Bones are the joints, the animated nodes, their descendants without geometry, and the ancestors of all these.
/// A node with an animated morph counts as animated, and all of its morphs become morph targets.
[[nodiscard]] Selection selectRig(const Scene& scene);

/// The skinned parts, and the rigid ones that hang from a bone. A vertex keeps its four strongest joints, and a morph
/// that is not in the rig is applied at its rest weight. Throws Error for more joints than a vertex can refer to.
[[nodiscard]] Mesh mergeMesh(const Scene& scene, const Selection& selection);

/// Sets the reach of each morph target that moves a vertex.
void measureMorphReach(const Mesh& mesh, Rig& rig);

/// Throws Error, naming the clip and the bone, for what later stages cannot work with: numbers that are not finite or
/// are out of range, rotations of no length, keys out of order, and two curves for one track.
void checkAsset(const Asset& asset);

} // namespace posepress
