#include <posepress/clip.h>
#include <posepress/format/fixed_tracks.h>
#include <posepress/format/frame_timing.h>
#include <posepress/format/pack.h>

#include "adaptive_tracks.h"

namespace posepress::runtime {

using namespace format;

bool Clip::open(const std::uint8_t* bytes, std::uint32_t size) noexcept {
    Cursor cursor(bytes, size);
    ClipHeader header{};
    if (!cursor.read(header) || header.codec > static_cast<std::uint16_t>(Codec::Adaptive))
        return false;
    if (!FrameTiming{header.frameCount, header.framesPerSecond, header.lastIntervalFrames}.isValid())
        return false;
    codec_ = static_cast<Codec>(header.codec);
    restPoseIndex_ = header.restPoseIndex;
    shape_.frameCount = header.frameCount;
    framesPerSecond_ = header.framesPerSecond;
    lastIntervalFrames_ = header.lastIntervalFrames;
    hasAvx2_ = hasAvx2();

    if (!openFixedTracks(cursor, shape_, fixed_))
        return false;
    if (codec_ == Codec::Adaptive && !openAdaptiveTracks(cursor, shape_, adaptive_))
        return false;
    return cursor.left() == 0;
}

double Clip::durationSeconds() const noexcept {
    return FrameTiming{shape_.frameCount, framesPerSecond_, lastIntervalFrames_}.durationSeconds();
}

double Clip::frameSeconds(std::uint32_t frame) const noexcept {
    return FrameTiming{shape_.frameCount, framesPerSecond_, lastIntervalFrames_}.frameSeconds(frame);
}

Playhead Clip::locate(double seconds, Playback playback) const noexcept {
    return FrameTiming{shape_.frameCount, framesPerSecond_, lastIntervalFrames_}.locate(seconds, playback);
}

void Clip::sampleRange(Playhead playhead, std::uint32_t firstValue, std::uint32_t valueCount, void* values,
                       Decoder decoder) const noexcept {
    if (valueCount == 0)
        return;
    playhead = clamped(playhead, shape_.frameCount);

    // With a cold cache the segment is fetched while the rest pose is copied.
    prefetch(adaptive_.groups, static_cast<std::size_t>(adaptive_.knotWidths - adaptive_.groups));
    const SegmentPlace place = findSegment(adaptive_, playhead);
    if (adaptive_.segmentCount > 0) {
        prefetch(place.data, static_cast<std::size_t>(place.details(adaptive_) - place.data));
        prefetch(place.knots, 2 * adaptive_.knotRowBytes);
    }

    const ValueRange range{firstValue, valueCount, static_cast<std::uint8_t*>(values)};
    std::memcpy(values, restPose_ + firstValue * sizeof(float), valueCount * sizeof(float));
    if (fixed_.count > 0)
        sampleFixedTracks(fixed_, shape_.boneCount, playhead, range);
    if (adaptive_.groupCount == 0)
        return;
    if (decoder == Decoder::Fastest && hasAvx2_)
        sampleAdaptiveAvx2(adaptive_, place, range);
    else
        sampleAdaptivePortable(adaptive_, place, range);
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
    return isSteppedTrack(fixed_, shape_.boneCount, track);
}

} // namespace posepress::runtime
