#include <posepress/format/bytes.h>
#include <posepress/format/sprite.h>
#include <posepress/sprites.h>

#include <cmath>
#include <utility>

namespace posepress::runtime {

using format::load;
namespace stored = format::sprite;

namespace {

constexpr bool mirrors(std::uint32_t flip, SpriteFlip axis) noexcept {
    return (flip & static_cast<std::uint32_t>(axis)) != 0;
}

float share(std::uint32_t pixels, std::uint32_t size) noexcept {
    return static_cast<float>(pixels) / static_cast<float>(size);
}

} // namespace

/// A pose, looked up.
struct Sprites::Placed {
    Range quads;
    float pivotX = 0;
    float pivotY = 0;
    std::uint32_t flip = 0;
};

std::string_view Sprites::name(std::uint32_t index) const noexcept {
    const std::uint32_t start = index == 0 ? 0 : load<std::uint32_t>(nameEnds_.bytes, index - 1);
    return {reinterpret_cast<const char*>(names_.bytes) + start, load<std::uint32_t>(nameEnds_.bytes, index) - start};
}

SpritePage Sprites::page(std::uint32_t index) const noexcept {
    if (index >= pages_.count)
        return {};
    const auto found = load<stored::Page>(pages_.bytes, index);
    return {name(index), found.width, found.height};
}

SpriteChunk Sprites::chunk(std::uint32_t index) const noexcept {
    if (index >= chunks_.count)
        return {};
    const auto found = load<stored::Chunk>(chunks_.bytes, index);
    return {found.page, found.x, found.y, found.width, found.height};
}

SpriteFrame Sprites::frame(std::uint32_t index) const noexcept {
    if (index >= frames_.count)
        return {};
    const auto found = load<stored::Frame>(frames_.bytes, index);
    const auto layout = load<stored::Layout>(layouts_.bytes, found.layout);
    return {name(pages_.count + index),
            layout.width,
            layout.height,
            found.pivotX,
            found.pivotY,
            found.durationMicroseconds / stored::microsecondsPerSecond,
            place({index}).quads.count};
}

std::int32_t Sprites::findFrame(std::string_view name) const noexcept {
    for (std::uint32_t index = 0; index < frames_.count; ++index) {
        if (this->name(pages_.count + index) == name)
            return static_cast<std::int32_t>(index);
    }
    return notFound;
}

Sprites::Range Sprites::stepsOf(std::uint32_t animation) const noexcept {
    if (animation >= animations_.count)
        return {};
    const std::uint32_t first = animation == 0 ? 0 : load<stored::Animation>(animations_.bytes, animation - 1).stepEnd;
    return {first, load<stored::Animation>(animations_.bytes, animation).stepEnd - first};
}

SpriteAnimation Sprites::animation(std::uint32_t index) const noexcept {
    if (index >= animations_.count)
        return {};
    const auto found = load<stored::Animation>(animations_.bytes, index);
    const auto microseconds = static_cast<double>(load<std::uint64_t>(stepEnds_.bytes, found.stepEnd - 1));
    return {name(pages_.count + frames_.count + index), stepsOf(index).count,
            microseconds / stored::microsecondsPerSecond, static_cast<SpriteDirection>(found.direction),
            found.repeatCount};
}

std::int32_t Sprites::findAnimation(std::string_view name) const noexcept {
    for (std::uint32_t index = 0; index < animations_.count; ++index) {
        if (this->name(pages_.count + frames_.count + index) == name)
            return static_cast<std::int32_t>(index);
    }
    return notFound;
}

std::uint32_t Sprites::frameOfStep(std::uint32_t animation, std::uint32_t step) const noexcept {
    const Range steps = stepsOf(animation);
    return step < steps.count ? load<std::uint32_t>(stepFrames_.bytes, steps.first + step) : SpritePose::noFrame;
}

std::uint32_t Sprites::stepAt(std::uint32_t animation, double seconds, Playback playback) const noexcept {
    const Range steps = stepsOf(animation);
    if (steps.count == 0)
        return 0;
    const auto endOf = [&](std::uint32_t step) {
        return static_cast<double>(load<std::uint64_t>(stepEnds_.bytes, steps.first + step));
    };
    double microseconds = std::round(seconds * stored::microsecondsPerSecond);
    if (playback == Playback::Loop) {
        const double total = endOf(steps.count - 1);
        microseconds = std::fmod(microseconds, total);
        microseconds += microseconds < 0 ? total : 0;
    }
    // A time that is not a number fails every comparison, and so gives the first step.
    std::uint32_t low = 0;
    for (std::uint32_t high = steps.count - 1; low < high;) {
        const std::uint32_t middle = low + (high - low) / 2;
        if (endOf(middle) <= microseconds)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

std::uint32_t Sprites::frameAt(std::uint32_t animation, double seconds, Playback playback) const noexcept {
    return frameOfStep(animation, stepAt(animation, seconds, playback));
}

Sprites::Placed Sprites::place(SpritePose pose) const noexcept {
    if (pose.frame >= frames_.count)
        return {};
    const auto found = load<stored::Frame>(frames_.bytes, pose.frame);
    const std::uint32_t first = found.layout == 0 ? 0 : load<stored::Layout>(layouts_.bytes, found.layout - 1).quadEnd;
    return {{first, load<stored::Layout>(layouts_.bytes, found.layout).quadEnd - first},
            found.pivotX,
            found.pivotY,
            static_cast<std::uint32_t>(pose.flip)};
}

SpriteQuad Sprites::placedQuad(const Placed& placed, std::uint32_t index) const noexcept {
    const auto found = load<stored::Quad>(quads_.bytes, placed.quads.first + index);
    const std::uint32_t chunkIndex = found.chunkAndFlip >> stored::flipBits;
    const SpriteChunk source = chunk(chunkIndex);
    const auto holder = load<stored::Page>(pages_.bytes, source.page);
    // Neighbours get the same bits for the edge that they share, so no crack can open between them.
    SpriteQuad result{static_cast<float>(found.x) - placed.pivotX,
                      static_cast<float>(found.y) - placed.pivotY,
                      static_cast<float>(found.x + source.width) - placed.pivotX,
                      static_cast<float>(found.y + source.height) - placed.pivotY,
                      share(source.x, holder.width),
                      share(source.y, holder.height),
                      share(source.x + source.width, holder.width),
                      share(source.y + source.height, holder.height),
                      source.page,
                      chunkIndex};
    if (mirrors(placed.flip, SpriteFlip::X))
        result.left = -std::exchange(result.right, -result.left);
    if (mirrors(placed.flip, SpriteFlip::Y))
        result.top = -std::exchange(result.bottom, -result.top);
    if (mirrors(placed.flip ^ found.chunkAndFlip, SpriteFlip::X))
        std::swap(result.uLeft, result.uRight);
    if (mirrors(placed.flip ^ found.chunkAndFlip, SpriteFlip::Y))
        std::swap(result.vTop, result.vBottom);
    return result;
}

SpriteQuad Sprites::quad(SpritePose pose, std::uint32_t index) const noexcept {
    const Placed placed = place(pose);
    return index < placed.quads.count ? placedQuad(placed, index) : SpriteQuad{};
}

std::uint32_t Sprites::quads(SpritePose pose, SpriteQuad* out, std::uint32_t capacity) const noexcept {
    const Placed placed = place(pose);
    for (std::uint32_t index = 0; index < placed.quads.count && index < capacity; ++index)
        out[index] = placedQuad(placed, index);
    return placed.quads.count;
}

SpriteChanges Sprites::changes(SpritePose shown, SpritePose next, SpriteQuad* erase, SpriteQuad* draw,
                               std::uint32_t capacity) const noexcept {
    const Placed from = place(shown);
    const Placed to = place(next);
    if (from.flip != to.flip || from.pivotX != to.pivotX || from.pivotY != to.pivotY)
        return {quads(shown, erase, capacity), quads(next, draw, capacity)};

    SpriteChanges counts;
    const auto list = [&](SpriteQuad* out, std::uint32_t& count, const Placed& placed, std::uint32_t index) {
        if (count < capacity)
            out[count] = placedQuad(placed, index);
        ++count;
    };
    std::uint32_t old = 0;
    for (std::uint32_t index = 0; index < to.quads.count; ++index) {
        const auto wanted = load<stored::Quad>(quads_.bytes, to.quads.first + index);
        bool isKept = false;
        for (; old < from.quads.count; ++old) {
            const auto present = load<stored::Quad>(quads_.bytes, from.quads.first + old);
            if (orderOf(present) > orderOf(wanted))
                break;
            isKept = orderOf(present) == orderOf(wanted) && present.chunkAndFlip == wanted.chunkAndFlip;
            if (!isKept)
                list(erase, counts.eraseCount, from, old);
        }
        if (!isKept)
            list(draw, counts.drawCount, to, index);
    }
    for (; old < from.quads.count; ++old)
        list(erase, counts.eraseCount, from, old);
    return counts;
}

} // namespace posepress::runtime
