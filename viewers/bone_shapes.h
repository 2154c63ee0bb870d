#pragma once

#include "codec/clip/mesh.h"

#include <span>

namespace posepress {

/// One solid of a drawn skeleton.
struct BoneShape {
    enum class Kind : std::uint8_t { Joint, LinkToChild, LinkToTip };

    Kind kind = Kind::Joint;
    /// Where the shape starts, and whose colour it has.
    std::size_t bone = 0;
    std::size_t child = 0;
};

/// A ball for each joint, and a link from it to each child or to its tip.
[[nodiscard]] std::vector<BoneShape> boneShapes(const Rig& rig);

/// Shape i in its own space, bound to joint i, without normals.
[[nodiscard]] Mesh boneShapeMesh(std::span<const BoneShape> shapes);

/// Takes a shape into object space. No link gets thicker than `maxRadiusMetres`.
[[nodiscard]] Matrix placeBoneShape(const BoneShape& shape, const Rig& rig, std::span<const Matrix> world,
                                    float maxRadiusMetres);

} // namespace posepress
