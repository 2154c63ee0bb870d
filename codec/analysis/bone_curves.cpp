#include "codec/analysis/bone_curves.h"

#include "codec/clip/track_samples.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace posepress {
namespace {

using Angles = std::array<double, 3>;

/// Of all the Euler angles that give the rotation, those nearest to `near`, so that curves do not jump.
Angles eulerDegrees(const TrackValue& rotation, const Angles& near) {
    const double x = rotation[0];
    const double y = rotation[1];
    const double z = rotation[2];
    const double w = rotation[3];
    // From the half sum and half difference of the outer angles, which stay precise next to gimbal lock.
    constexpr double degreesPerRadian = 180 / std::numbers::pi;
    const double halfSum = std::atan2(z + x, w - y) * degreesPerRadian;
    const double halfDifference = std::atan2(z - x, w + y) * degreesPerRadian;
    const double middle = 2 * std::atan2(std::hypot(z - x, w + y), std::hypot(z + x, w - y)) * degreesPerRadian - 90;

    Angles best{};
    double bestDistance = HUGE_VAL;
    for (Angles angles : {Angles{halfSum - halfDifference, middle, halfSum + halfDifference},
                          Angles{halfSum - halfDifference + 180, 180 - middle, halfSum + halfDifference + 180}}) {
        double distance = 0;
        for (std::size_t axis = 0; axis < angles.size(); ++axis) {
            angles[axis] = near[axis] + std::remainder(angles[axis] - near[axis], 360.0);
            distance += std::abs(angles[axis] - near[axis]);
        }
        if (distance < bestDistance) {
            best = angles;
            bestDistance = distance;
        }
    }
    return best;
}

} // namespace

std::vector<CurvePair> trackCurves(const Decoding& decoding, Track track) {
    std::vector<CurvePair> curves(track.channel == Channel::Weight ? 1 : 3);
    std::vector<float> weights(decoding.rig.morphs.size());
    Angles angles{};
    for (std::uint32_t frame = 0; frame < decoding.original.frameCount; ++frame) {
        TrackValue original = valueAt(decoding.original, track, frame);
        TrackValue decoded{};
        if (track.channel == Channel::Weight) {
            decoding.decoded.sampleWeights(decoding.decodedAt(frame), weights.data());
            decoded[0] = weights[track.target];
        } else {
            decoded = channelOf(
                decoding.decoded.sampleBone(decoding.decodedAt(frame), static_cast<std::uint32_t>(track.target)),
                track.channel);
        }
        if (track.channel == Channel::Rotation) {
            angles = eulerDegrees(original, angles);
            const Angles decodedAngles = eulerDegrees(decoded, angles);
            std::copy(angles.begin(), angles.end(), original.begin());
            std::copy(decodedAngles.begin(), decodedAngles.end(), decoded.begin());
        }
        const float perUnit = track.channel == Channel::Translation ? 100 : 1;
        for (std::size_t component = 0; component < curves.size(); ++component) {
            curves[component].original.push_back(original[component] * perUnit);
            curves[component].decoded.push_back(decoded[component] * perUnit);
        }
    }
    return curves;
}

std::vector<Vec3> jointPath(const runtime::Skeleton& skeleton, const runtime::Clip& clip, const FrameTiming& timing,
                            std::size_t bone, std::size_t firstFrame, std::size_t lastFrame) {
    std::vector<Vec3> path;
    std::vector<Transform> local(clip.boneCount());
    for (std::size_t frame = firstFrame; frame <= lastFrame; ++frame) {
        clip.samplePose(sameTimeIn(clip, timing, {static_cast<std::uint32_t>(frame)}), local.data());
        Matrix world;
        for (auto index = static_cast<std::int32_t>(bone); index != runtime::notFound;
             index = skeleton.parent(static_cast<std::uint32_t>(index)))
            world = multiply(toMatrix(local[static_cast<std::size_t>(index)]), world);
        path.push_back({world.m[12], world.m[13], world.m[14]});
    }
    return path;
}

} // namespace posepress
