#pragma once

#include "app/cli/clip_heading.h"
#include "codec/keyposes/loaded_rig.h"

#include <string>

namespace posepress::cli {

[[nodiscard]] inline ClipHeading headingOf(const runtime::CutoutAnimation& animation) {
    return {std::string(animation.name()), keyposes::frameCountOf(animation), animation.framesPerSecond(),
            animation.durationSeconds()};
}

} // namespace posepress::cli
