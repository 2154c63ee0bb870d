#include "tests/support/decoded_clips.h"

#include "tests/support/generated_clips.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace posepress::testing {
namespace {

using Point = std::array<double, 3>;

Point cross(const Point& a, const Point& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Carries a point from a bone's space to object space one parent at a time, with no matrices.
Point toObjectSpace(const Rig& rig, std::span<const Transform> pose, std::size_t bone, Point point) {
    for (auto index = static_cast<int>(bone); index != noParent;
         index = rig.bones[static_cast<std::size_t>(index)].parent) {
        const auto& [rotation, translation, scale] = pose[static_cast<std::size_t>(index)];
        point = {point[0] * scale.x, point[1] * scale.y, point[2] * scale.z};
        const Point axis{rotation.x, rotation.y, rotation.z};
        const double w = rotation.w;
        const double two = 2 / (axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2] + w * w);
        const Point once = cross(axis, point);
        const Point twice = cross(axis, once);
        const Point move{translation.x, translation.y, translation.z};
        for (std::size_t component = 0; component < 3; ++component)
            point[component] += two * (w * once[component] + twice[component]) + move[component];
    }
    return point;
}

double distance(const Point& a, const Point& b) {
    return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

} // namespace

CompressionSettings settingsFor(Codec codec) {
    CompressionSettings settings;
    settings.codec = codec;
    return settings;
}

CompressionSettings byShell(CompressionSettings settings) {
    settings.measure = Measure::Shell;
    return settings;
}

CompressedClip compressAsset(const Asset& asset, const CompressionSettings& settings) {
    return compressClip(asset.rig, Library({asset}).sample(0), settings);
}

CompressedPack compressAfresh(const PackPlan& plan, const Work& work) {
    ResultCache cache;
    return compressPack(plan, cache, work);
}

std::vector<Transform> poseAt(const runtime::Clip& clip, runtime::Playhead playhead, runtime::Decoder decoder) {
    std::vector<Transform> pose(clip.boneCount());
    clip.samplePose(playhead, pose.data(), decoder);
    return pose;
}

std::vector<float> weightsAt(const runtime::Clip& clip, runtime::Playhead playhead, runtime::Decoder decoder) {
    std::vector<float> weights(clip.morphCount());
    clip.sampleWeights(playhead, weights.data(), decoder);
    return weights;
}

bool areEqual(std::span<const Transform> a, std::span<const Transform> b) {
    using Values = std::array<float, 10>;
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Transform& first, const Transform& second) {
        return std::bit_cast<Values>(first) == std::bit_cast<Values>(second);
    });
}

double referenceErrorMm(const Rig& rig, std::span<const Transform> a, std::span<const Transform> b) {
    std::vector<Transform> rest;
    for (const Bone& bone : rig.bones)
        rest.push_back(bone.rest);
    double worstMetres = 0;
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            Point point{};
            point[axis] = 1;
            const double unitMetres =
                distance(toObjectSpace(rig, rest, bone, point), toObjectSpace(rig, rest, bone, {}));
            point[axis] = 0.03 / (unitMetres > 0 ? unitMetres : 1);
            const double metres = distance(toObjectSpace(rig, a, bone, point), toObjectSpace(rig, b, bone, point));
            worstMetres = std::isnan(metres) ? HUGE_VAL : std::max(worstMetres, metres);
        }
    }
    return worstMetres * 1000;
}

Asset everyKindOfTrack(std::size_t frameCount) {
    Asset asset = swayingFigure(10, frameCount);
    const auto add = [&](Track track, const std::function<TrackValue(float)>& valueAt,
                         Interpolation interpolation = Interpolation::Linear) {
        asset.clips.front().curves.push_back(baked(
            track, frameCount, 30, [&](double seconds) { return valueAt(static_cast<float>(seconds)); },
            interpolation));
    };
    for (const char* name : {"grip", "prop", "lamp"})
        asset.rig.bones.push_back({name, static_cast<int>(asset.rig.bones.size()) - 1, {{}, {0.1F, 0, 0}}});
    asset.rig.morphs = {{"smile", 3}, {"blink", 3, 0.25F}, {"frown", 3}};

    add({Channel::Rotation, 10}, [](float) { return turn(40, {1, 2, 3}); });
    add({Channel::Translation, 11}, [](float) { return TrackValue{0.05F, 0.02F, 0}; });
    add({Channel::Scale, 9}, [](float t) { return TrackValue{1 + t / 4, 1 - std::sin(5 * t) / 3, -1}; });
    add({Channel::Scale, 12}, [](float t) {
        const float size = std::max(0.0F, std::cos(9 * t));
        return TrackValue{size, size, size};
    });
    add(
        {Channel::Translation, 12},
        [](float t) {
            return TrackValue{0.1F * std::floor(t * 7), 0, 0};
        },
        Interpolation::Step);
    add({Channel::Weight, 0}, [](float t) { return TrackValue{1.5F * std::sin(7 * t)}; });
    add({Channel::Weight, 1}, [](float t) { return TrackValue{0.5F + 0.3F * std::cos(3 * t)}; });
    return asset;
}

Asset unevenlyKeyed() {
    Asset asset = everyKindOfTrack(40);
    std::vector<Curve> curves = asset.clips.front().curves;
    for (Curve& curve : curves) {
        for (double& seconds : curve.timesSeconds)
            seconds += 0.01;
    }
    curves.push_back({{Channel::Weight, 2}, Interpolation::Step, {0, 0.25, 0.875}, {0, 1, 0.5F}});
    asset.clips = {clipOf(std::move(curves))};
    return asset;
}

} // namespace posepress::testing
