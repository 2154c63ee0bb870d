#include <posepress/clip.h>

#include "fixed_tracks.h"
#include "pack_format.h"

#include <cmath>

namespace posepress::runtime {

using namespace format;

bool Clip::open(const std::uint8_t* bytes, std::uint32_t size) noexcept {
    Cursor cursor(bytes, size);
    ClipHeader header{};
    if (!cursor.read(header) || header.codec > static_cast<std::uint16_t>(Codec::Adaptive) || header.frameCount == 0)
        return false;
    const bool hasValidTiming = std::isnormal(header.framesPerSecond) && header.framesPerSecond > 0 &&
                                header.lastIntervalFrames > 0 && header.lastIntervalFrames <= 1;
    if (!hasValidTiming)
        return false;
    codec_ = static_cast<Codec>(header.codec);
    restPoseIndex_ = header.restPoseIndex;
    frameCount_ = header.frameCount;
    framesPerSecond_ = header.framesPerSecond;
    lastIntervalFrames_ = header.lastIntervalFrames;

    const ClipShape shape{boneCount_, morphCount_, frameCount_};
    FixedTracks fixed{};
    if (!openFixedTracks(cursor, shape, fixed))
        return false;
    fixedTracks_ = fixed.descriptions;
    fixedFrames_ = fixed.frames;
    fixedTrackCount_ = fixed.count;
    fixedFrameBits_ = fixed.frameBits;
    return cursor.left() == 0;
}

double Clip::durationSeconds() const noexcept {
    return frameCount_ < 2 ? 0.0 : (frameCount_ - 2 + double{lastIntervalFrames_}) / framesPerSecond_;
}

double Clip::frameSeconds(std::uint32_t frame) const noexcept {
    return std::uint64_t{frame} + 1 >= frameCount_ ? durationSeconds() : frame / double{framesPerSecond_};
}

Playhead Clip::locate(double seconds, Playback playback) const noexcept {
    if (frameCount_ < 2)
        return {};
    const std::uint32_t lastInterval = frameCount_ - 2;
    const double end = lastInterval + double{lastIntervalFrames_};
    double position = seconds * framesPerSecond_;
    if (playback == Playback::Loop)
        position -= std::floor(position / end) * end;
    if (!(position > 0))
        return {};

    // Callers often hold time as a float. A hair short of a frame would show a stepped track's old value.
    const double snapFrames = 1e-6 + position * 0x1p-23;
    if (position + snapFrames >= end)
        return {playback == Playback::Loop ? 0 : frameCount_ - 1, 0};
    const auto frame = static_cast<std::uint32_t>(position + snapFrames);
    const double past = position - frame;
    if (past <= snapFrames)
        return {frame, 0};
    return {frame, static_cast<float>(frame == lastInterval ? past / lastIntervalFrames_ : past)};
}

void Clip::sampleRange(Playhead playhead, std::uint32_t firstValue, std::uint32_t valueCount, void* values,
                       Decoder /*decoder*/) const noexcept {
    if (valueCount == 0)
        return;
    if (playhead.frame >= frameCount_ - 1)
        playhead = {frameCount_ - 1, 0};
    else if (playhead.blend >= 1)
        playhead = {playhead.frame + 1, 0};
    else if (!(playhead.blend > 0))
        playhead.blend = 0;

    const ValueRange range{firstValue, valueCount, static_cast<std::uint8_t*>(values)};
    std::memcpy(values, restPose_ + firstValue * sizeof(float), valueCount * sizeof(float));
    if (fixedTrackCount_ > 0)
        sampleFixedTracks({fixedTracks_, fixedFrames_, fixedTrackCount_, fixedFrameBits_}, boneCount_, playhead, range);
}

void Clip::samplePose(Playhead playhead, Transform* local, Decoder decoder) const noexcept {
    sampleRange(playhead, 0, boneCount_ * valuesPerBone, local, decoder);
}

Transform Clip::sampleBone(Playhead playhead, std::uint32_t bone, Decoder decoder) const noexcept {
    Transform local;
    if (bone < boneCount_)
        sampleRange(playhead, bone * valuesPerBone, valuesPerBone, &local, decoder);
    return local;
}

void Clip::sampleWeights(Playhead playhead, float* weights, Decoder decoder) const noexcept {
    sampleRange(playhead, boneCount_ * valuesPerBone, morphCount_, weights, decoder);
}

bool Clip::isStepped(std::uint32_t track) const noexcept {
    return isSteppedTrack({fixedTracks_, fixedFrames_, fixedTrackCount_, fixedFrameBits_}, boneCount_, track);
}

} // namespace posepress::runtime
