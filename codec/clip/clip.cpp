#include "codec/clip/clip.h"

namespace posepress {

double Clip::frameSeconds(std::size_t frame) const {
    const bool isEnd = frame > 0 && frame + 1 == frameCount;
    return (isEnd ? static_cast<double>(frame - 1) + lastIntervalFrames : static_cast<double>(frame)) / fps;
}

} // namespace posepress
