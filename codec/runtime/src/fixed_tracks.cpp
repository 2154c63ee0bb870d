#include "fixed_tracks.h"

#include "fixed_format.h"

namespace posepress::runtime::format {
namespace {

struct Key {
    float value[4] = {};
};

bool isValid(FixedTrack track, TrackPlace place) noexcept {
    const bool hasValidBits = (track.bits != 1 && track.bits <= 24) || track.bits == plainFloatBits;
    const bool fitsSmallestThree = place.isRotation() && track.bits != 0;
    return hasValidBits && track.flags <= FixedTrack::allFlags &&
           (!track.has(FixedTrack::Uniform) || place.valueCount == 3) &&
           (!track.has(FixedTrack::SmallestThree) || fitsSmallestThree);
}

float dot(const Key& a, const Key& b) noexcept {
    return a.value[0] * b.value[0] + a.value[1] * b.value[1] + a.value[2] * b.value[2] + a.value[3] * b.value[3];
}

void normalize(Key& rotation) noexcept {
    const float squaredLength = dot(rotation, rotation);
    if (!(squaredLength > 1e-20F)) {
        rotation = {{0, 0, 0, 1}};
        return;
    }
    const float factor = 1 / std::sqrt(squaredLength);
    for (float& component : rotation.value)
        component *= factor;
}

Key readSmallestThree(std::uint32_t bits, const std::uint8_t* frames, std::uint64_t bit) noexcept {
    const std::uint32_t largest = loadBits(frames, bit, largestIndexBits);
    bit += largestIndexBits;
    Key key;
    for (std::uint32_t stored = 0; stored < 3; ++stored, bit += bits) {
        const std::uint32_t code = loadBits(frames, bit, bits);
        key.value[stored + (stored >= largest ? 1 : 0)] =
            bits == plainFloatBits ? floatFromBits(code)
                                   : dequantize(code, bits, -smallestThreeLimit, smallestThreeLimit);
    }
    const float rest = 1 - dot(key, key);
    if (rest > 0)
        key.value[largest] = std::sqrt(rest);
    else
        normalize(key);
    return key;
}

Key readKey(FixedTrack track, TrackPlace place, const std::uint8_t* parameters, const std::uint8_t* frames,
            std::uint64_t bit) noexcept {
    if (track.has(FixedTrack::SmallestThree))
        return readSmallestThree(track.bits, frames, bit);

    Key key;
    const std::uint32_t stored = storedComponents(track, place);
    if (track.bits == plainFloatBits) {
        for (std::uint32_t component = 0; component < stored; ++component, bit += plainFloatBits)
            key.value[component] = floatFromBits(loadBits(frames, bit, plainFloatBits));
    } else {
        for (std::uint32_t component = 0; component < stored; ++component, bit += track.bits) {
            const auto min = load<float>(parameters, 2 * component);
            const auto max = load<float>(parameters, 2 * component + 1);
            const std::uint32_t code = loadBits(frames, bit, track.bits);
            const bool isZero =
                track.has(FixedTrack::ExactZero) && min < 0 && max > 0 && code == quantize(0, track.bits, min, max);
            key.value[component] = isZero ? 0.0F : dequantize(code, track.bits, min, max);
        }
        if (place.isRotation())
            normalize(key);
    }
    if (track.has(FixedTrack::Uniform))
        key.value[1] = key.value[2] = key.value[0];
    return key;
}

Key interpolate(const Key& from, const Key& to, float blend, TrackPlace place) noexcept {
    const float sign = place.isRotation() && dot(from, to) < 0 ? -1.0F : 1.0F;
    Key key;
    for (int component = 0; component < 4; ++component)
        key.value[component] = from.value[component] + (sign * to.value[component] - from.value[component]) * blend;
    if (place.isRotation())
        normalize(key);
    return key;
}

} // namespace

bool openFixedTracks(Cursor& cursor, const ClipShape& shape, FixedTracks& tracks) noexcept {
    std::uint16_t count = 0;
    if (!cursor.read(count))
        return false;
    tracks = {cursor.next(), nullptr, count, 0};
    std::uint32_t lowestTrack = 0;
    for (std::uint32_t index = 0; index < count; ++index) {
        FixedTrack track{};
        if (!cursor.read(track) || track.track < lowestTrack ||
            track.track >= shape.boneCount * tracksPerBone + shape.morphCount)
            return false;
        const TrackPlace place = placeOfTrack(track.track, shape.boneCount);
        if (!isValid(track, place) || cursor.take(parameterBytes(track, place)) == nullptr)
            return false;
        tracks.frameBits += bitsPerKey(track, place);
        lowestTrack = track.track + 1U;
    }
    tracks.frames = cursor.take(bytesForBits(std::uint64_t{tracks.frameBits} * shape.frameCount));
    return tracks.frames != nullptr;
}

void sampleFixedTracks(const FixedTracks& tracks, std::uint32_t boneCount, Playhead playhead,
                       const ValueRange& range) noexcept {
    const std::uint8_t* description = tracks.descriptions;
    std::uint64_t bit = std::uint64_t{playhead.frame} * tracks.frameBits;
    for (std::uint32_t index = 0; index < tracks.count; ++index) {
        const auto track = load<FixedTrack>(description);
        const TrackPlace place = placeOfTrack(track.track, boneCount);
        const std::uint8_t* parameters = description + sizeof(FixedTrack);
        if (range.contains(place.firstValue) && track.bits == 0) {
            const std::uint32_t stride = track.has(FixedTrack::Uniform) ? 0 : 1;
            for (std::uint32_t component = 0; component < place.valueCount; ++component)
                range.set(place.firstValue + component, load<float>(parameters, component * stride));
        } else if (range.contains(place.firstValue)) {
            Key key = readKey(track, place, parameters, tracks.frames, bit);
            if (playhead.blend > 0 && !track.has(FixedTrack::Stepped)) {
                const Key next = readKey(track, place, parameters, tracks.frames, bit + tracks.frameBits);
                key = interpolate(key, next, playhead.blend, place);
            }
            for (std::uint32_t component = 0; component < place.valueCount; ++component)
                range.set(place.firstValue + component, key.value[component]);
        }
        description = parameters + parameterBytes(track, place);
        bit += bitsPerKey(track, place);
    }
}

bool isSteppedTrack(const FixedTracks& tracks, std::uint32_t boneCount, std::uint32_t track) noexcept {
    const std::uint8_t* description = tracks.descriptions;
    for (std::uint32_t index = 0; index < tracks.count; ++index) {
        const auto stored = load<FixedTrack>(description);
        if (stored.track >= track)
            return stored.track == track && stored.has(FixedTrack::Stepped);
        description += sizeof(FixedTrack) + parameterBytes(stored, placeOfTrack(stored.track, boneCount));
    }
    return false;
}

} // namespace posepress::runtime::format
