#include "codec/io/unpack.h"

#include "codec/clip/additive.h"
#include "codec/clip/input_limits.h"
#include "codec/clip/resample.h"
#include "codec/core/error.h"
#include "codec/database/loaded_database.h"
#include "codec/io/files.h"
#include "codec/skeletal/clip_extras.h"

#include <posepress/format/keyed_tracks.h>

#include <functional>
#include <numeric>

namespace posepress {
namespace {

/// q and -q are the same rotation, but some players blend between keys without checking for that.
void alignRotations(Clip& clip) {
    for (std::size_t i = clip.boneCount; i < clip.poses.size(); ++i) {
        const Quat& before = clip.poses[i - clip.boneCount].rotation;
        Quat& q = clip.poses[i].rotation;
        if (q.x * before.x + q.y * before.y + q.z * before.z + q.w * before.w < 0)
            q = {-q.x, -q.y, -q.z, -q.w};
    }
}

/// The same for keys that are blended along an arc.
void alignRotations(Curve& curve) {
    if (curve.track.channel != Channel::Rotation || curve.interpolation != Interpolation::Linear)
        return;
    for (auto key = curve.values.begin() + 4; key != curve.values.end(); key += 4) {
        if (std::inner_product(key, key + 4, key - 4, 0.0F) < 0)
            std::transform(key, key + 4, key, std::negate());
    }
}

/// A clip with exactly the frames that the pack stores, yet to be filled.
template <typename Player>
Clip storedFrames(const Player& player, std::size_t morphCount) {
    Clip clip;
    clip.fps = player.framesPerSecond();
    clip.frameCount = player.frameCount();
    clip.boneCount = player.boneCount();
    clip.morphCount = morphCount;
    if (clip.frameCount > 1) {
        // Where frames are uneven, this has no meaning and may be anything.
        const double lastFrames = player.durationSeconds() * clip.fps - static_cast<double>(clip.frameCount - 2);
        clip.lastIntervalFrames = static_cast<float>(std::clamp(lastFrames, 0.0, 1.0));
    }
    if (clip.frameCount > limits::keys / (clip.boneCount + clip.morphCount))
        throw Error("a clip has more keys than the limit of " + std::to_string(limits::keys));
    clip.poses.resize(clip.frameCount * clip.boneCount);
    clip.weights.resize(clip.frameCount * clip.morphCount);
    return clip;
}

/// `sample(playhead, pose, weights)` fills one frame.
template <typename Player, typename Sample>
Clip unpack(const runtime::Skeleton& skeleton, const Player& player, std::string_view name, std::optional<double> fps,
            Sample sample) {
    const Rig rig = unpackRig(skeleton, player.restPoseIndex());
    Clip clip = fps ? resample(rig, {std::string(name), player.durationSeconds(), *fps, {}}, fps)
                    : storedFrames(player, rig.morphs.size());
    clip.name = name;
    const runtime::Playhead end{player.frameCount() - 1, 0};
    for (std::uint32_t frame = 0; frame < clip.frameCount; ++frame) {
        const runtime::Playhead playhead = frame + 1 == clip.frameCount ? end
                                           : fps                        ? player.locate(clip.frameSeconds(frame))
                                                                        : runtime::Playhead{frame, 0};
        sample(playhead, clip.pose(frame), clip.weights.data() + frame * clip.morphCount);
    }
    alignRotations(clip);
    return clip;
}

} // namespace

LoadedPack readPack(const std::filesystem::path& file) {
    try {
        return LoadedPack(readFile(file));
    } catch (const Error& error) {
        throw Error(file.string() + ": " + error.what());
    }
}

Rig unpackRig(const runtime::Skeleton& skeleton, std::uint32_t restPoseIndex) {
    std::vector<Transform> rest(skeleton.boneCount());
    std::vector<float> restWeights(skeleton.morphCount());
    skeleton.restPose(restPoseIndex, rest.data());
    skeleton.restWeights(restPoseIndex, restWeights.data());

    Rig rig;
    for (std::uint32_t bone = 0; bone < skeleton.boneCount(); ++bone)
        rig.bones.push_back({std::string(skeleton.boneName(bone)), skeleton.parent(bone), rest[bone]});
    for (std::uint32_t morph = 0; morph < skeleton.morphCount(); ++morph)
        rig.morphs.push_back({std::string(skeleton.morphName(morph)), skeleton.morphBone(morph), restWeights[morph]});
    return rig;
}

std::vector<Curve> unpackKeyedCurves(const runtime::Clip& player, std::span<const Track> tracks) {
    using namespace runtime::format;
    const runtime::detail::KeyedTracks& section = ClipAccess::keyedTracks(player);
    std::vector<Curve> curves(section.count);
    const std::uint8_t* next = section.bytes;
    for (Curve& curve : curves) {
        const KeyedView keyed(next, player.boneCount());
        next = keyed.end();
        curve.track = tracks[keyed.header.track];
        curve.interpolation = keyed.header.interpolation == KeyedTrack::Cubic  ? Interpolation::Cubic
                              : keyed.header.interpolation == KeyedTrack::Step ? Interpolation::Step
                                                                               : Interpolation::Linear;
        for (std::size_t key = 0; key < keyed.header.keyCount; ++key)
            curve.timesSeconds.push_back(load<float>(keyed.times, key));
        for (std::size_t index = 0; index < curve.timesSeconds.size() * keyed.floatsPerKey(); ++index)
            curve.values.push_back(load<float>(keyed.values(), index));
        alignRotations(curve);
    }
    return curves;
}

std::vector<ClipEvent> unpackEvents(const runtime::Events& events) {
    std::vector<ClipEvent> unpacked;
    for (std::uint32_t event = 0; event < events.count(); ++event)
        unpacked.push_back({std::string(events[event].name), events[event].seconds});
    return unpacked;
}

std::vector<RootKey> unpackRootKeys(const runtime::RootMotion& rootMotion) {
    std::vector<RootKey> keys;
    for (std::uint32_t key = 0; key < rootMotion.keyCount(); ++key) {
        const auto [seconds, x, y, z, headingRadians] = rootMotion.key(key);
        keys.push_back({seconds, {x, y, z}, headingRadians});
    }
    return keys;
}

UnpackedClip unpackClip(const LoadedPack& pack, std::uint32_t index, std::optional<double> fps) {
    const runtime::Clip& player = pack.clips()[index];
    Clip clip = unpack(pack.skeleton(), player, pack.pack().clipName(index), fps,
                       [&](runtime::Playhead playhead, std::span<Transform> pose, float* weights) {
                           player.samplePose(playhead, pose.data());
                           player.sampleWeights(playhead, weights);
                       });
    const std::vector<Track> tracks = allTracks(unpackRig(pack.skeleton()));
    for (std::uint32_t track = 0; track < tracks.size(); ++track)
        if (player.isStepped(track))
            clip.steppedTracks.push_back(tracks[track]);
    UnpackedClip unpacked{std::move(clip)};
    const ClipExtras extras(pack, index);
    unpacked.events = unpackEvents(extras.events);
    unpacked.rootMotion = unpackRootKeys(extras.rootMotion);
    if (fps)
        return unpacked;

    for (std::uint32_t frame = 0; !player.hasEvenFrames() && frame < player.frameCount(); ++frame)
        unpacked.frames.marks.push_back({frame, player.frameSeconds(frame)});
    unpacked.keyedCurves = unpackKeyedCurves(player, tracks);
    return unpacked;
}

UnpackedClip unpackApplied(const LoadedPack& pack, std::uint32_t index, const Rig& rig,
                           const AdditiveReference& reference) {
    // The product of two blends is no blend, so it takes more frames than either.
    constexpr double framesPerFrame = 4;
    const double fps = std::min(framesPerFrame * pack.clips()[index].framesPerSecond(), limits::maxFps);
    UnpackedClip unpacked = unpackClip(pack, index, fps);
    unpacked.frames.origin.base = reference.motion;
    unpacked.frames = appliedFrames(rig, unpacked.frames);
    alignRotations(unpacked.frames);
    return unpacked;
}

UnpackedClip unpackMotion(const database::LoadedDatabase& loaded, std::uint32_t index, std::optional<double> fps) {
    const runtime::Skeleton& skeleton = loaded.pack().skeleton();
    database::MotionPlayer player(loaded.database(), loaded.motions()[index]);
    return {unpack(skeleton, player.motion(), loaded.database().motionName(index), fps,
                   [&](runtime::Playhead playhead, std::span<Transform> pose, float* weights) {
                       player.samplePose(playhead, pose);
                       skeleton.restWeights(player.motion().restPoseIndex(), weights);
                   })};
}

} // namespace posepress
