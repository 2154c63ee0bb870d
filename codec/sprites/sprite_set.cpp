#include "codec/sprites/sprite_set.h"

#include "codec/core/error.h"

#include <array>

namespace posepress::sprites {

std::vector<std::uint32_t> Animation::steps() const {
    std::vector<std::uint32_t> result = frames;
    if (direction == Direction::Reverse || direction == Direction::PingPongReverse)
        std::ranges::reverse(result);
    if (direction == Direction::PingPong || direction == Direction::PingPongReverse) {
        for (std::size_t back = frames.size(); back > 2; --back)
            result.push_back(std::uint32_t{result[back - 2]});
    }
    return result;
}

std::span<const std::string_view> directionNames() {
    static constexpr std::array<std::string_view, 4> names{"forward", "reverse", "pingpong", "pingpong_reverse"};
    return names;
}

std::string describe(Size size) {
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

void checkImageSize(std::int64_t width, std::int64_t height) {
    const std::string size = std::to_string(width) + "x" + std::to_string(height);
    if (width < 1 || height < 1)
        throw Error("a size of " + size + " pixels holds nothing");
    if (width > maxImageSide || height > maxImageSide)
        throw Error(size + " pixels is past the limit of " + std::to_string(maxImageSide) + " on a side");
}

void FrameAllowance::take(std::size_t count, Size size) {
    if (count > maxFrameCount - frames_)
        throw Error("there are more frames than the limit of " + std::to_string(maxFrameCount));
    frames_ += count;
    pixels_ += static_cast<std::int64_t>(count) * size.area();
    if (pixels_ > maxTotalPixels)
        throw Error("the frames together are past the limit of " + std::to_string(maxTotalPixels) + " pixels (2 GiB)");
}

void FrameAllowance::list(std::size_t count) {
    listed_ += count;
    if (listed_ > maxListedFrames)
        throw Error("the animations together list more frames than the limit of " + std::to_string(maxListedFrames));
}

} // namespace posepress::sprites
