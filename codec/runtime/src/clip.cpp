#include <posepress/clip.h>
#include <posepress/format/fixed_tracks.h>
#include <posepress/format/frame_table.h>
#include <posepress/format/frame_timing.h>
#include <posepress/format/keyed_tracks.h>

#include "adaptive_tracks.h"

namespace posepress::runtime {

using namespace format;

bool Clip::open(const std::uint8_t* bytes, std::uint32_t size, std::uint32_t version) noexcept {
    Cursor cursor(bytes, size);
    ClipHeader header{};
    if (!cursor.read(header) || header.codec > static_cast<std::uint8_t>(Codec::Adaptive) ||
        header.sections > (version == 1 ? 0 : ClipHeader::FrameTable | ClipHeader::KeyedTracks))
        return false;
    if (!FrameTiming{header.frameCount, header.framesPerSecond, header.lastIntervalFrames}.isValid())
        return false;
    codec_ = static_cast<Codec>(header.codec);
    restPoseIndex_ = header.restPoseIndex;
    shape_.frameCount = header.frameCount;
    framesPerSecond_ = header.framesPerSecond;
    lastIntervalFrames_ = header.lastIntervalFrames;

    if (((header.sections & ClipHeader::FrameTable) != 0 && !openFrameTable(cursor, shape_.frameCount, frames_)) ||
        ((header.sections & ClipHeader::KeyedTracks) != 0 && !openKeyedTracks(cursor, shape_, keyed_)) ||
        !openFixedTracks(cursor, shape_, fixed_))
        return false;
    fixed_.blendsStraight = version == 1;
    if (codec_ == Codec::Adaptive && !(version == 1 ? v1::openAdaptiveTracks(cursor, shape_, adaptiveV1_)
                                                    : openAdaptiveTracks(cursor, shape_, adaptive_)))
        return false;
    return cursor.left() == 0;
}

double Clip::durationSeconds() const noexcept {
    return frameSeconds(shape_.frameCount - 1);
}

double Clip::frameSeconds(std::uint32_t frame) const noexcept {
    return hasEvenFrames() ? FrameTiming{shape_.frameCount, framesPerSecond_, lastIntervalFrames_}.frameSeconds(frame)
                           : format::frameSeconds(frames_, shape_.frameCount, frame);
}

Playhead Clip::locate(double seconds, Playback playback) const noexcept {
    return hasEvenFrames()
               ? FrameTiming{shape_.frameCount, framesPerSecond_, lastIntervalFrames_}.locate(seconds, playback)
               : format::locate(frames_, shape_.frameCount, seconds, playback);
}

void Clip::sampleRange(Playhead playhead, const ValueRange& range, const Kernel& kernel) const noexcept {
    playhead = clamped(playhead, shape_.frameCount);
    if (keyed_.count > 0) {
        const double start = frameSeconds(playhead.frame);
        sampleKeyedTracks(keyed_, shape_.boneCount, start + (frameSeconds(playhead.frame + 1) - start) * playhead.blend,
                          range);
    }
    if (fixed_.count > 0)
        sampleFixedTracks(fixed_, shape_.boneCount, playhead, range);
    if (adaptive_.partCount > 0)
        sampleAdaptiveTracks(kernel, adaptive_, playhead, range);
    else if (adaptiveV1_.groupCount > 0)
        kernel.sampleVersion1(adaptiveV1_, playhead, range);
}

void Clip::samplePose(Playhead playhead, Transform* local, Decoder decoder) const noexcept {
    if (shape_.boneCount == 0)
        return;
    const Kernel& kernel = kernelFor(decoder);
    kernel.copyRestBones(restPose_, shape_.boneCount, local);
    sampleRange(playhead, {0, shape_.boneCount * valuesPerBone, reinterpret_cast<std::uint8_t*>(local)}, kernel);
}

Transform Clip::sampleBone(Playhead playhead, std::uint32_t bone, Decoder decoder) const noexcept {
    if (bone >= shape_.boneCount)
        return {};
    Transform local = restBone(restPose_, bone);
    sampleRange(playhead, {bone * valuesPerBone, valuesPerBone, reinterpret_cast<std::uint8_t*>(&local)},
                kernelFor(decoder));
    return local;
}

void Clip::sampleWeights(Playhead playhead, float* weights, Decoder decoder) const noexcept {
    if (shape_.morphCount == 0)
        return;
    copyRestWeights(restPose_, shape_.boneCount, shape_.morphCount, weights);
    sampleRange(playhead,
                {shape_.boneCount * valuesPerBone, shape_.morphCount, reinterpret_cast<std::uint8_t*>(weights)},
                kernelFor(decoder));
}

bool Clip::isStepped(std::uint32_t track) const noexcept {
    const std::uint8_t* next = keyed_.bytes;
    for (std::uint32_t index = 0; index < keyed_.count; ++index) {
        const KeyedView keyed(next, shape_.boneCount);
        if (keyed.header.track == track)
            return keyed.header.interpolation == KeyedTrack::Step;
        next = keyed.end();
    }
    return isSteppedTrack(fixed_, shape_.boneCount, track);
}

} // namespace posepress::runtime
