#pragma once

#include "codec/database/anatomy.h"

namespace posepress::database {

/// A smooth bump that is added to one body's rotation or position.
struct Residual {
    std::uint32_t frame = 0;
    /// It reaches two to this power frames to each side.
    std::uint32_t widthLevel = 0;
    std::uint32_t channel = 0;
    std::array<std::int32_t, 3> values = {};
};

struct ResidualRules {
    /// Frames in which any body is further off than this are mended.
    float glitchMetres = 0;
    /// In those, how far each body's own error may move it.
    float allowedMetres = 0;
    float stepMetres = 0;
};

/// `decoded` has the residuals so far, which stay in order of frame. False if no frame needed mending.
bool addResiduals(const Anatomy& anatomy, const BodyPaths& original, const BodyPaths& decoded,
                  const ResidualRules& rules, std::vector<Residual>& residuals);

} // namespace posepress::database
