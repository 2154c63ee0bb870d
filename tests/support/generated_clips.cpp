#include "tests/support/generated_clips.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace posepress::testing {
namespace {

/// The standard's distributions differ between libraries, and its engines do not.
double between(std::mt19937& random, double low, double high) {
    return low + (high - low) * static_cast<double>(random()) / 0x1p32;
}

Vec3 vectorWithin(std::mt19937& random, double size) {
    return {static_cast<float>(between(random, -size, size)), static_cast<float>(between(random, -size, size)),
            static_cast<float>(between(random, -size, size))};
}

class Sway {
public:
    Sway(std::mt19937& random, double size) {
        double hertz = between(random, 0.2, 0.6);
        for (Wave& wave : waves_) {
            wave = {size * between(random, 0.3, 1), 2 * std::numbers::pi * hertz, between(random, 0, 6)};
            size /= 5;
            hertz *= between(random, 2, 3);
        }
    }

    double at(double seconds) const {
        double sum = 0;
        for (const Wave& wave : waves_)
            sum += wave.size * std::sin(wave.radiansPerSecond * seconds + wave.phase);
        return sum;
    }

private:
    struct Wave {
        double size, radiansPerSecond, phase;
    };
    std::array<Wave, 3> waves_{};
};

} // namespace

TrackValue turn(double degrees, Vec3 axis) {
    const double half = degrees * std::numbers::pi / 360;
    const double factor = std::sin(half) / std::hypot(double{axis.x}, double{axis.y}, double{axis.z});
    return {static_cast<float>(axis.x * factor), static_cast<float>(axis.y * factor),
            static_cast<float>(axis.z * factor), static_cast<float>(std::cos(half))};
}

Rig chain(const std::vector<float>& offsetsMetres) {
    Rig rig;
    for (const float offset : offsetsMetres) {
        const auto index = static_cast<int>(rig.bones.size());
        rig.bones.push_back({'b' + std::to_string(index), index - 1, {{}, {offset, 0, 0}}});
    }
    return rig;
}

Curve baked(Track track, std::size_t frameCount, double fps, const std::function<TrackValue(double)>& valueAt,
            Interpolation interpolation) {
    Curve curve{track, interpolation, {}, {}};
    for (std::size_t frame = 0; frame < frameCount; ++frame) {
        curve.timesSeconds.push_back(static_cast<double>(frame) / fps);
        const TrackValue value = valueAt(curve.timesSeconds.back());
        curve.values.insert(curve.values.end(), value.begin(), value.begin() + componentCount(track.channel));
    }
    return curve;
}

SourceClip clipOf(std::vector<Curve> curves, double fps) {
    double durationSeconds = 0;
    for (const Curve& curve : curves)
        durationSeconds = std::max(durationSeconds, curve.timesSeconds.back());
    return {"clip", durationSeconds, fps, std::move(curves)};
}

Asset swayingFigure(std::size_t boneCount, std::size_t frameCount, unsigned seed) {
    constexpr double fps = 30;
    constexpr std::size_t bonesPerLimb = 5;
    std::mt19937 random(seed);
    // Apart, so that the figure does not depend on the clip's length.
    std::mt19937 noise(seed);
    Asset asset;
    asset.file = "figure.glb";
    asset.rig = chain(std::vector<float>(boneCount));

    const Sway bounce(random, 0.05);
    std::vector<Curve> curves{baked({Channel::Translation, 0}, frameCount, fps, [&](double seconds) {
        return TrackValue{static_cast<float>(3 * std::sin(seconds / 3)), static_cast<float>(1 + bounce.at(seconds)),
                          static_cast<float>(3 * std::cos(seconds / 3))};
    })};
    for (std::size_t bone = 0; bone < boneCount; ++bone) {
        if (bone > 0 && bone % bonesPerLimb == 0)
            asset.rig.bones[bone].parent = static_cast<int>(random() % (bone / 2));
        asset.rig.bones[bone].rest.translation = vectorWithin(random, 0.17);

        const bool isHinge = bone % 3 == 2;
        const Vec3 hingeAxis = vectorWithin(random, 1);
        const std::array sways{Sway(random, 30), Sway(random, 15), Sway(random, 8)};
        curves.push_back(baked({Channel::Rotation, bone}, frameCount, fps, [&](double seconds) {
            const auto degrees = [&](std::size_t axis) {
                return static_cast<float>(sways[axis].at(seconds) + between(noise, -0.02, 0.02));
            };
            if (isHinge)
                return turn(degrees(0), hingeAxis);
            const Vec3 axis{degrees(0), degrees(1), degrees(2)};
            return turn(std::hypot(axis.x, axis.y, axis.z), axis);
        }));
    }
    asset.clips.push_back(clipOf(std::move(curves), fps));
    return asset;
}

Asset hostileFigure(unsigned seed) {
    std::mt19937 random(seed);
    const std::size_t frameCount = 2 + random() % 90;
    Asset asset = swayingFigure(2 + random() % 14, frameCount, seed);
    std::vector<Curve>& curves = asset.clips[0].curves;
    for (std::size_t bone = 0; bone < asset.rig.bones.size(); ++bone) {
        const double pace = 1 + static_cast<double>(random() % 40);
        const auto bake = [&](Channel channel, const std::function<TrackValue(float)>& valueAt) {
            return baked({channel, bone}, frameCount, 30,
                         [&](double t) { return valueAt(static_cast<float>(std::sin(pace * t))); });
        };
        Curve& rotation = curves[bone + 1];
        switch (random() % 9) {
        case 0:
            curves.push_back(bake(Channel::Scale, [](float s) { return TrackValue{1 + s / 2, 1 - s / 3, -1.5F}; }));
            break;
        case 1:
            curves.push_back(bake(Channel::Scale, [](float s) {
                return TrackValue{std::max(s, 0.0F), std::max(s, 0.0F), std::max(s, 0.0F)};
            }));
            break;
        case 2:
            rotation = bake(Channel::Rotation, [](float s) { return turn(500 * s, {s, 1, 0.3F}); });
            break;
        case 3:
            rotation = bake(Channel::Rotation, [](float) { return turn(77, {3, 1, 2}); });
            break;
        case 4:
            rotation.interpolation = Interpolation::Step;
            break;
        case 5:
            std::copy_n(turn(170).begin(), 4, &rotation.values[4 * (random() % frameCount)]);
            break;
        case 6:
            if (bone > 0)
                curves.push_back(bake(Channel::Translation, [](float s) { return TrackValue{3 + s, 0, s * s / 100}; }));
            break;
        default:
            break;
        }
    }
    return asset;
}

} // namespace posepress::testing
