#pragma once

#include "codec/clip/mesh.h"

#include <set>

/// The parts of a mesh, and what they hang from.
namespace posepress {

using SubmeshNames = std::set<std::string>;

/// The vertices that stay, in their order.
[[nodiscard]] std::vector<std::uint32_t> verticesWithout(const Mesh& mesh, const SubmeshNames& leftOut);
/// Joints and morph targets keep their numbers.
[[nodiscard]] Mesh withoutSubmeshes(const Mesh& mesh, const SubmeshNames& leftOut);

/// The one bone that moves all of it, if it is rigid.
[[nodiscard]] std::optional<std::size_t> carrierOf(const Mesh& mesh, const Submesh& submesh);
/// Whether it is rigid, and hangs from a socket or from a bone below one.
[[nodiscard]] bool isProp(const Rig& rig, const Mesh& mesh, const Submesh& submesh);
/// Props that take the place of an earlier one on the same bone, as a character's choice of weapons does.
[[nodiscard]] SubmeshNames spareProps(const Rig& rig, const Mesh& mesh);

/// For each bone, whether a vertex has weight on it.
[[nodiscard]] std::vector<bool> weightedBones(const Mesh& mesh, std::size_t boneCount);
/// The same, or on a bone below it.
[[nodiscard]] std::vector<bool> bonesThatMoveVertices(const Rig& rig, const Mesh& mesh);

/// Whether the name is that of a place to attach things to.
[[nodiscard]] bool isSocketName(const std::string& name);

} // namespace posepress
