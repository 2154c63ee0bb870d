#include <posepress/clip.h>
#include <posepress/format/fixed_tracks.h>
#include <posepress/format/frame_table.h>
#include <posepress/format/frame_timing.h>
#include <posepress/format/keyed_tracks.h>

#include "adaptive_tracks.h"
#include "rest_pose.h"
#include "v1/tracks.h"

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
    hasAvx2_ = hasAvx2();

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

void Clip::sampleRange(Playhead playhead, std::uint32_t firstValue, std::uint32_t valueCount, void* values,
                       Decoder decoder) const noexcept {
    if (valueCount == 0)
        return;
    playhead = clamped(playhead, shape_.frameCount);
    const ValueRange range{firstValue, valueCount, static_cast<std::uint8_t*>(values)};
    copyRestPose(restPose_, shape_.boneCount, range);
    if (keyed_.count > 0) {
        const double start = frameSeconds(playhead.frame);
        sampleKeyedTracks(keyed_, shape_.boneCount, start + (frameSeconds(playhead.frame + 1) - start) * playhead.blend,
                          range);
    }
    if (fixed_.count > 0)
        sampleFixedTracks(fixed_, shape_.boneCount, playhead, range);

    const bool usesAvx2 = decoder == Decoder::Fastest && hasAvx2_;
    if (adaptive_.partCount > 0)
        (usesAvx2 ? sampleAdaptiveAvx2 : sampleAdaptivePortable)(adaptive_, playhead, range);
    else if (adaptiveV1_.groupCount > 0)
        (usesAvx2 ? v1::sampleAdaptiveAvx2 : v1::sampleAdaptivePortable)(adaptiveV1_,
                                                                         v1::findSegment(adaptiveV1_, playhead), range);
}

void Clip::samplePose(Playhead playhead, Transform* local, Decoder decoder) const noexcept {
    sampleRange(playhead, 0, shape_.boneCount * valuesPerBone, local, decoder);
}

Transform Clip::sampleBone(Playhead playhead, std::uint32_t bone, Decoder decoder) const noexcept {
    Transform local;
    if (bone < shape_.boneCount)
        sampleRange(playhead, bone * valuesPerBone, valuesPerBone, &local, decoder);
    return local;
}

void Clip::sampleWeights(Playhead playhead, float* weights, Decoder decoder) const noexcept {
    sampleRange(playhead, shape_.boneCount * valuesPerBone, shape_.morphCount, weights, decoder);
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
