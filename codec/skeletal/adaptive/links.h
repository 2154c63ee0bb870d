#pragma once

#include "codec/core/work.h"
#include "codec/skeletal/adaptive/clip_plan.h"

namespace posepress::adaptive {

/// Links each lane to the earlier ones that move as it does, where that saves more bits than it takes. Repeated and
/// mirrored tracks are then stored once, and so is most of what fingers, spines and tails have in common.
void findLinks(ClipPlan& plan, const Work& work);

} // namespace posepress::adaptive
