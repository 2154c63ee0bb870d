#pragma once

#include "codec/clip/error_map.h"
#include "codec/clip/mesh.h"
#include "codec/database/figures.h"
#include "codec/database/loaded_database.h"

namespace posepress::database {

struct MeasuredMotion {
    /// It has no rows for morph targets.
    ErrorMap map;
    Errors errors;
};

/// A bone's joint counts as planted in these frames.
struct PlantedBone {
    std::size_t bone = 0;
    runtime::FrameRange frames;
};

[[nodiscard]] std::vector<PlantedBone> plantedBones(const runtime::MotionDatabase& database,
                                                    const runtime::Motion& motion);

/// `decoded` has the original's frames, one after the other. A large mesh is measured at vertices spread evenly over
/// it.
[[nodiscard]] MeasuredMotion measureMotion(const Rig& rig, const Clip& original, std::span<const Transform> decoded,
                                           std::span<const PlantedBone> planted, const Mesh& mesh = {});

} // namespace posepress::database
