#pragma once

#include "app/studio/common/qt_strings.h"
#include "codec/clip/rig.h"
#include "widgets/skeleton_tree.h"

namespace posepress {

/// The bones, and then each morph target under its bone.
[[nodiscard]] inline std::vector<SkeletonRow> skeletonRowsOf(const Rig& rig, const std::vector<bool>& isBoneIdle = {}) {
    std::vector<SkeletonRow> rows;
    for (const Bone& bone : rig.bones) {
        rows.push_back({toQString(bone.name), std::nullopt, !isBoneIdle.empty() && isBoneIdle[rows.size()]});
        if (bone.parent != noParent)
            rows.back().parent = static_cast<std::size_t>(bone.parent);
    }
    for (const MorphTarget& morph : rig.morphs)
        rows.push_back({toQString(morph.name), morph.bone});
    return rows;
}

} // namespace posepress
