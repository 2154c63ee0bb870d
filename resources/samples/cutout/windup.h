#pragma once

#include "codec/io/json.h"

#include <QImage>
#include <QPointF>

#include <map>
#include <string>

/// A wind-up toy and its two props, as DragonBones would export them.
namespace posepress::samples {

struct WindupArt {
    QImage page;
    struct Part {
        QRect region;
        /// Where its joint is, as a share of its size.
        QPointF pivot;
    };
    std::map<std::string, Part> parts;
};

/// The page has this many pixels for each of the rig's.
inline constexpr int windupAtlasScale = 2;

[[nodiscard]] WindupArt paintWindup();
[[nodiscard]] Json windupSkeleton(const WindupArt& art);

} // namespace posepress::samples
