/// Inverse kinematics. Each solver takes a local pose with its matrices from ppk_local_to_world, turns bones, and
/// brings the matrices up to date. Targets are in the same space as the matrices.
#pragma once

#include "pack.h"

enum {
    PPK_LIMB_HAS_POLE = 1,
    PPK_LIMB_HAS_HINGE = 2,
    /// For small corrections, such as planting a foot: the joint gives way as it straightens, where it would pop.
    PPK_LIMB_SOFT = 4
};

/// A leg or an arm. There may be other bones between its three, which keep their pose.
typedef struct ppk_two_bone_ik {
    uint32_t root;
    uint32_t middle;
    uint32_t end;
    /// Any of PPK_LIMB_*.
    uint32_t flags;
    ppk_vec3 target;
    /// A point for the middle joint to face. Without one, the limb swings the shortest way.
    ppk_vec3 pole;
    /// In the middle bone's space, the axis about which a right-handed turn bends it. Without one, the limb bends in
    /// the plane that it has.
    ppk_vec3 hinge;
    /// From 0, which changes nothing, to 1.
    float weight;
} ppk_two_bone_ik;

enum { PPK_AIM_HAS_UPRIGHT = 1, PPK_AIM_HAS_LIMIT = 2 };

/// A head, an eye or a turret.
typedef struct ppk_aim_ik {
    uint32_t bone;
    /// Any of PPK_AIM_*.
    uint32_t flags;
    ppk_vec3 target;
    /// In the bone's space: often 0, 0, 1 and 0, 1, 0.
    ppk_vec3 forward;
    ppk_vec3 up;
    /// The direction that `up` leans towards. Without one, the bone swings the shortest way.
    ppk_vec3 upright;
    /// From 0, which changes nothing, to 1.
    float weight;
    /// The limit: the furthest that the bone turns from its pose.
    float max_radians;
} ppk_aim_ik;

/// Both arrays have `bone_count` elements. `reached`, if not null, gets 1 if the target is met at full weight, and 0 if
/// it came as near as it can. PPK_BAD_VALUE if a bone is not below the one before, or a number is not finite.
PPK_API ppk_status ppk_solve_two_bone(const ppk_pack* pack, const ppk_two_bone_ik* limb, ppk_transform* local,
                                      ppk_matrix* world, uint32_t bone_count, uint32_t* reached);
PPK_API ppk_status ppk_solve_aim(const ppk_pack* pack, const ppk_aim_ik* aim, ppk_transform* local, ppk_matrix* world,
                                 uint32_t bone_count, uint32_t* reached);
