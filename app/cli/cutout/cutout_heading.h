#pragma once

#include "app/cli/common/clip_heading.h"
#include "codec/cutout/loaded_cutout.h"

#include <string>

namespace posepress::cli {

[[nodiscard]] inline ClipHeading headingOf(const runtime::CutoutAnimation& animation) {
    return {std::string(animation.name()), cutout::frameCountOf(animation), animation.framesPerSecond(),
            animation.durationSeconds()};
}

} // namespace posepress::cli
