#pragma once

#include "codec/io/glb/glb_file.h"

namespace posepress {

/// A weight on one of a skin's joints.
struct JointWeight {
    float weight = 0;
    std::uint16_t joint = 0;
};

/// What all parts of one mesh must have alike.
struct MeshForm {
    std::size_t firstMorph = 0;
    std::size_t morphCount = 0;
    bool hasMorphNormals = false;
};

/// Adds a part's data, and gives a primitive for each of its materials. `weights` is for each vertex of a skinned mesh,
/// with the strongest first and 1 in all.
[[nodiscard]] Json addPrimitives(GlbFile& file, const Scene& scene, const MeshPart& part, const MeshForm& form,
                                 std::span<const std::vector<JointWeight>> weights);

} // namespace posepress
