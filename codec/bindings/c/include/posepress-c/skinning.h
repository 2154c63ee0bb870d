/// From a local pose to matrices. `pack` stands for its skeleton.
#pragma once

#include "pack.h"

/// Some of a skeleton's bones in rising order, with every ancestor of each. All zeros stands for all bones.
typedef struct ppk_subset {
    const uint16_t* bones;
    uint32_t count;
} ppk_subset;

/// What binds a mesh to a skeleton.
typedef struct ppk_skin {
    /// One for each joint of the mesh.
    const ppk_matrix* inverse_binds;
    /// The bone of each joint. Null if joints are numbered as the bones are.
    const uint16_t* bones;
    uint32_t joint_count;
} ppk_skin;

/// Turns a transform for each bone into a matrix for each, in object space. With a subset, which may be null, the other
/// matrices are left as they are.
PPK_API ppk_status ppk_local_to_world(const ppk_pack* pack, const ppk_subset* subset, const ppk_transform* local,
                                      uint32_t local_count, ppk_matrix* world, uint32_t capacity);

/// Writes a matrix for each joint: that of its bone times its inverse bind.
PPK_API ppk_status ppk_skinning_matrices(const ppk_skin* skin, const ppk_matrix* world, uint32_t world_count,
                                         ppk_matrix* skinning, uint32_t capacity);

/// The subset of some bones and all their ancestors. It points into `bones`, which needs room for every bone, and must
/// be another array than `wanted`.
PPK_API ppk_status ppk_choose_bones(const ppk_pack* pack, const uint16_t* wanted, uint32_t wanted_count,
                                    uint16_t* bones, uint32_t capacity, ppk_subset* subset);

/// The same skin on a subset of the bones. A joint whose bone is left out follows its nearest ancestor in the subset,
/// as `held_pose` has it. The result points into `inverse_binds` and `bones`, which each need room for every joint.
/// PPK_MISMATCH if the subset leaves out the root of a joint's bone.
PPK_API ppk_status ppk_reduce_skin(const ppk_pack* pack, const ppk_skin* skin, const ppk_subset* subset,
                                   const ppk_transform* held_pose, uint32_t held_count, ppk_matrix* inverse_binds,
                                   uint16_t* bones, uint32_t capacity, ppk_skin* reduced);
