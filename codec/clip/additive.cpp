#include "codec/clip/additive.h"

#include "codec/clip/baking.h"
#include "codec/clip/resample.h"
#include "codec/core/error.h"

#include <posepress/format/quat_math.h>

namespace posepress {
namespace {

CurveValue differenceFrom(Channel channel, const CurveValue& base, CurveValue value) {
    if (channel == Channel::Rotation)
        return valueOf(rotationOfValue(base).conjugate() * rotationOfValue(value));
    for (std::size_t i = 0; i < componentCount(channel); ++i)
        value[i] = channel != Channel::Scale ? value[i] - base[i] : base[i] != 0 ? value[i] / base[i] : 1;
    return value;
}

bool isFlat(const CurveValue& scale) {
    return vectorOfValue(scale).cwiseAbs().minCoeff() == 0;
}

Curve differenceCurve(const Rig& rig, const SourceClip& clip, const SourceClip& reference, Track track,
                      double precision) {
    const Channel channel = track.channel;
    TrackReader base(rig, reference, track);
    const CurveValue still = base.at(0, KeySide::After);
    if (!base.moves() && (channel == Channel::Translation || channel == Channel::Weight))
        return mappedCurve(curveOrRest(rig, clip, track), std::identity(), differenceFrom(channel, still, {}));
    if (!base.moves() && (channel == Channel::Rotation || !isFlat(still)))
        return mappedCurve(curveOrRest(rig, clip, track),
                           [&](const CurveValue& value) { return differenceFrom(channel, still, value); });

    TrackReader own(rig, clip, track);
    std::vector<double> times;
    base.addKeyTimes(times);
    own.addKeyTimes(times);
    return bakeCurve(track, distinctTimes(std::move(times), clip.durationSeconds), precision,
                     [&](double seconds, KeySide side) {
                         return differenceFrom(channel, base.at(seconds, side), own.at(seconds, side));
                     });
}

/// Where the base passes through zero, only a clip that does the same can be a multiple of it.
void requireMultiple(const Rig& rig, const SourceClip& clip, const SourceClip& reference, Track scale) {
    TrackReader base(rig, reference, scale);
    TrackReader own(rig, clip, scale);
    std::vector<double> times;
    base.addKeyTimes(times);
    own.addKeyTimes(times);
    Eigen::Array3d before = Eigen::Array3d::Zero();
    for (const double seconds : distinctTimes(std::move(times), clip.durationSeconds)) {
        const Eigen::Array3d from = vectorOfValue(base.at(seconds, KeySide::After));
        const Eigen::Array3d to = vectorOfValue(own.at(seconds, KeySide::After));
        const Eigen::Array3d coming = vectorOfValue(base.at(seconds, KeySide::Before));
        constexpr double largestFactor = 1e6;
        if ((to.abs() > largestFactor * from.abs() || (coming * before < 0 && from != to)).any())
            throw Error("the " + describe(rig, scale) +
                        " comes to zero in the reference, so no factor gives the clip's");
        before = from;
    }
}

} // namespace

Transform applied(const Transform& base, const Transform& difference) {
    const auto [x, y, z] = difference.translation;
    return {runtime::format::product(base.rotation, difference.rotation),
            {base.translation.x + x, base.translation.y + y, base.translation.z + z},
            {base.scale.x * difference.scale.x, base.scale.y * difference.scale.y, base.scale.z * difference.scale.z}};
}

void requireDifferences(const Rig& rig, const SourceClip& clip) {
    for (std::size_t bone = 0; clip.additive && bone < rig.bones.size(); ++bone)
        requireMultiple(rig, clip, *clip.additive->motion, {Channel::Scale, bone});
}

SourceClip differencesOf(const Rig& rig, const SourceClip& clip) {
    requireDifferences(rig, clip);
    SourceClip differences = clip;
    if (!clip.additive)
        return differences;
    const Rig neutral = withNeutralRest(rig);
    const TrackPrecisions precisions(rig);
    differences.curves.clear();
    for (const Track track : allTracks(rig)) {
        const double precision = track.channel == Channel::Scale ? bakingPrecision : precisions.of(track);
        const std::size_t count = differences.curves.size();
        addUnlessAtRest(differenceCurve(rig, clip, *clip.additive->motion, track, precision), neutral, precision,
                        differences.curves);
        // Whoever plays the clip has the rig's own rest pose for a track without a curve.
        if (differences.curves.size() == count)
            differences.curves.push_back(constantCurve(track, toDoubles(restValue(neutral, track))));
    }
    return differences;
}

Rig withNeutralRest(Rig rig) {
    for (Bone& bone : rig.bones)
        bone.rest = {};
    for (MorphTarget& morph : rig.morphs)
        morph.restWeight = 0;
    return rig;
}

TrackValue omittedValue(const Rig& rig, const Clip& clip, Track track) {
    if (!clip.origin.base)
        return restValue(rig, track);
    return track.channel == Channel::Weight ? TrackValue{} : channelOf({}, track.channel);
}

PosePlayer baseApplier(const Rig& rig, const Clip& clip) {
    if (!clip.origin.base)
        return [](double, std::span<Transform>, std::span<float>) {};
    return [player = playerOf(rig, *clip.origin.base), base = std::vector<Transform>(rig.bones.size()),
            baseWeights = std::vector<float>(rig.morphs.size())](double seconds, std::span<Transform> pose,
                                                                 std::span<float> weights) mutable {
        player(seconds, base, baseWeights);
        for (std::size_t bone = 0; bone < pose.size(); ++bone)
            pose[bone] = applied(base[bone], pose[bone]);
        for (std::size_t morph = 0; morph < weights.size(); ++morph)
            weights[morph] += baseWeights[morph];
    };
}

Clip baseFrames(const Rig& rig, const Clip& clip) {
    Clip frames{
        clip.name,  clip.fps, clip.lastIntervalFrames, clip.frameCount, clip.boneCount, clip.morphCount, {}, {}, {},
        clip.marks, {}};
    return withFrames(std::move(frames), rig, *clip.origin.base);
}

Clip appliedFrames(const Rig& rig, const Clip& clip) {
    Clip frames = baseFrames(rig, clip);
    std::ranges::transform(frames.poses, clip.poses, frames.poses.begin(), applied);
    std::ranges::transform(frames.weights, clip.weights, frames.weights.begin(), std::plus());
    frames.steppedTracks = clip.steppedTracks;
    std::erase_if(frames.steppedTracks,
                  [&](Track track) { return TrackReader(rig, *clip.origin.base, track).moves(); });
    return frames;
}

} // namespace posepress
