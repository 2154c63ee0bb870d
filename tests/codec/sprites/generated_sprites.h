#pragma once

#include "codec/sprites/sprite_set.h"

#include <random>

namespace posepress::testing {

/// No two places in it are alike, and no pixel is transparent.
inline sprites::Image noiseImage(sprites::Size size, unsigned seed) {
    std::minstd_rand random(seed + 1);
    random.discard(8);
    sprites::Image image(size);
    for (sprites::Pixel& pixel : image.pixels())
        pixel = static_cast<sprites::Pixel>(random() >> 4U) | 0x80000000U;
    return image;
}

/// One animation, "all", at ten frames a second, with the pivots at the centre.
inline sprites::SpriteSet setOf(std::vector<sprites::Image> images) {
    sprites::SpriteSet set{{}, {{"all", {}}}};
    for (sprites::Image& image : images) {
        const auto index = static_cast<std::uint32_t>(set.frames.size());
        const sprites::Point centre{static_cast<float>(image.width()) / 2, static_cast<float>(image.height()) / 2};
        set.frames.push_back({std::move(image), "frame" + std::to_string(index), 100'000, centre});
        set.animations.front().frames.push_back(index);
    }
    return set;
}

/// Frames of any size in which the same parts stand still, move, are mirrored and leave the frame, among new ones.
inline sprites::SpriteSet shuffledParts(unsigned seed, int frameCount = 7) {
    std::minstd_rand random(seed + 1);
    const auto upTo = [&](int most) { return static_cast<int>((random() >> 8U) % static_cast<unsigned>(most + 1)); };
    const sprites::Size size{1 + upTo(90), 1 + upTo(70)};
    const sprites::Image still = noiseImage({30, 24}, seed + 100);
    const sprites::Image moving = noiseImage({4 + upTo(20), 4 + upTo(20)}, seed + 200);
    std::vector<sprites::Image> frames;
    for (int index = 0; index < frameCount; ++index) {
        sprites::Image stage({160, 140});
        stage.paste(still, 25, 28);
        stage.paste(moving.cropped(moving.rect(), sprites::allFlips[upTo(3)]), upTo(100), upTo(80));
        stage.paste(noiseImage({1 + upTo(9), 1 + upTo(9)}, seed + 300 + static_cast<unsigned>(index)), 20 + upTo(60),
                    20 + upTo(40));
        stage.paste(sprites::Image({upTo(6), upTo(6)}), 25 + upTo(24), 28 + upTo(18));
        frames.push_back(
            stage.cropped(sprites::Rect::at(20, 20, index == 5 ? sprites::Size{1 + upTo(90), 1 + upTo(70)} : size)));
    }
    frames.emplace_back(size);
    frames.push_back(frames.front());
    return setOf(std::move(frames));
}

/// Legs that never change, under a body that is new in every frame.
inline sprites::SpriteSet stillLegs(int frameCount) {
    std::vector<sprites::Image> frames;
    for (int index = 0; index < frameCount; ++index) {
        sprites::Image& frame = frames.emplace_back(sprites::Size{48, 96});
        frame.paste(noiseImage({32, 60}, 0), 8, 30);
        frame.paste(noiseImage({32, 24}, static_cast<unsigned>(index + 1)), 8, 6);
    }
    return setOf(std::move(frames));
}

} // namespace posepress::testing
