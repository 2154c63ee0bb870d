#pragma once

#include "codec/io/json.h"

#include <QImage>

#include <string>

/// A fish with a lure, as Spine would export it: weighted meshes, deform keys, IK, a path, skins and events.
namespace posepress::samples {

struct KoiArt {
    QImage page;
    std::string atlas;
};

/// The body's picture, in the rig's pixels with y up. It faces right.
inline constexpr QRect koiBody(-220, -70, 380, 140);

[[nodiscard]] KoiArt paintKoi();
[[nodiscard]] Json koiSkeleton();

} // namespace posepress::samples
