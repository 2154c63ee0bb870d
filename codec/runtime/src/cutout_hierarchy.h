#pragma once

#include "cutout_data.h"

/// What the hierarchy of a 2D rig works on, in its scratch.
namespace posepress::runtime::format::cutout {

/// A bone's axes, and the turn to its heading: the direction of its x axis, which outlasts a scale of zero. Both are
/// matrices. In its parent's space they lie row by row, and once it is placed, in the world and column by column.
struct BoneAxes {
    float axes[4], turn[4];
};

/// After those of the bones come the axes and the origin of the world, for bones that do not inherit.
struct HierarchyMemory {
    BoneAxes* bones;
    /// An x and a y for each.
    float* origins;
    /// In the parent's space: one for each bone, and then one for each root.
    float* placesX;
    float* placesY;

    static constexpr std::size_t floatsOfAxes = sizeof(BoneAxes) / sizeof(float);

    static std::uint32_t worldIndex(const RigData& rig) noexcept { return roundUp(rig.boneCount, blockValues); }

    static HierarchyMemory at(float* scratch, const RigData& rig) noexcept {
        const std::size_t count = worldIndex(rig);
        float* origins = scratch + floatsOfAxes * (count + 1);
        float* placesX = origins + 2 * count + blockValues;
        return {reinterpret_cast<BoneAxes*>(scratch), origins, placesX, placesX + 2 * count};
    }
};

/// Several poses that are solved at once. Their bones' values lie one after the other, and then comes the scratch.
struct CrowdMemory {
    static constexpr std::size_t poseCount = 8;
    static constexpr std::size_t floatsOfBone = 8 * poseCount;
    /// On the stack, for rigs of up to about 75 bones. Larger ones have enough bones that do not wait for each other.
    static constexpr std::size_t maxFloats = 10'240;

    /// The last pose has room for its colours and cursors too. Those of the others give way to the next.
    static std::size_t scratchStart(const RigData& rig) noexcept {
        return (poseCount - 1) * rig.groups[Colours].first + rig.valueCount;
    }

    static bool suits(const RigData& rig) noexcept {
        const std::size_t scratch =
            std::max<std::size_t>(rig.scratchCount(), floatsOfBone * (HierarchyMemory::worldIndex(rig) + 1));
        return rig.boneCount >= 2 && (rig.irregularities & Joint::Always) == 0 &&
               scratchStart(rig) + scratch <= maxFloats;
    }
};

/// Places the axes of a bone that is more than a product with its parent's axes or turn.
void placeIrregularAxes(const Joint& joint, const float* scalesX, BoneAxes* bones) noexcept;

} // namespace posepress::runtime::format::cutout
