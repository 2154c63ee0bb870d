#include <posepress/format/fixed.h>
#include <posepress/format/fixed_tracks.h>
#include <posepress/format/quat_math.h>

namespace posepress::runtime::format {
namespace {

bool isValid(FixedTrack track, TrackPlace place) noexcept {
    const bool hasValidBits = (track.bits != 1 && track.bits <= 24) || track.bits == plainFloatBits;
    const bool fitsSmallestThree = place.isRotation() && track.bits != 0;
    return hasValidBits && track.flags <= FixedTrack::allFlags &&
           (!track.has(FixedTrack::Uniform) || place.valueCount == 3) &&
           (!track.has(FixedTrack::SmallestThree) || fitsSmallestThree);
}

/// Reads the keys of one track.
class KeyReader {
public:
    KeyReader(FixedTrack track, const std::uint8_t* ranges, const std::uint8_t* frames) noexcept
        : track_(track), ranges_(ranges), frames_(frames) {}

    /// Of the key that begins at `bit`.
    float component(std::uint64_t bit, std::uint32_t index) const noexcept {
        const std::uint32_t code = loadBits(frames_, bit + index * track_.bits, track_.bits);
        if (track_.bits == plainFloatBits)
            return floatFromBits(code);
        const auto min = load<float>(ranges_, 2 * index);
        const auto max = load<float>(ranges_, 2 * index + 1);
        if (track_.has(FixedTrack::ExactZero) && min < 0 && max > 0 && code == quantize(0, track_.bits, min, max))
            return 0;
        return dequantize(code, track_.bits, min, max);
    }

    Quat rotation(std::uint64_t bit) const noexcept {
        if (track_.has(FixedTrack::SmallestThree))
            return smallestThree(bit);
        const Quat stored{component(bit, 0), component(bit, 1), component(bit, 2), component(bit, 3)};
        return track_.bits == plainFloatBits ? stored : normalizedOrIdentity(stored);
    }

private:
    float smallComponent(std::uint64_t bit, std::uint32_t index) const noexcept {
        const std::uint32_t code = loadBits(frames_, bit + largestIndexBits + index * track_.bits, track_.bits);
        return track_.bits == plainFloatBits ? floatFromBits(code)
                                             : dequantize(code, track_.bits, -smallestThreeLimit, smallestThreeLimit);
    }

    Quat smallestThree(std::uint64_t bit) const noexcept {
        const float a = smallComponent(bit, 0);
        const float b = smallComponent(bit, 1);
        const float c = smallComponent(bit, 2);
        const float rest = 1 - (a * a + b * b + c * c);
        const float largest = rest > 0 ? std::sqrt(rest) : 0;
        const std::uint32_t index = loadBits(frames_, bit, largestIndexBits);
        const Quat rotation = index == 3   ? Quat{a, b, c, largest}
                              : index == 2 ? Quat{a, b, largest, c}
                              : index == 1 ? Quat{a, largest, b, c}
                                           : Quat{largest, a, b, c};
        return rest > 0 ? rotation : normalized(rotation);
    }

    FixedTrack track_;
    const std::uint8_t* ranges_;
    const std::uint8_t* frames_;
};

void sampleStillTrack(FixedTrack track, TrackPlace place, const std::uint8_t* values,
                      const ValueRange& range) noexcept {
    const std::uint32_t stride = track.has(FixedTrack::Uniform) ? 0 : 1;
    for (std::uint32_t component = 0; component < place.valueCount; ++component)
        range.set(place.firstValue + component, load<float>(values, component * stride));
}

/// `nextBit` only matters when there is a blend. Without an arc, rotations mix along a straight line.
void sampleMovingTrack(const KeyReader& keys, FixedTrack track, TrackPlace place, std::uint64_t bit,
                       std::uint64_t nextBit, float blend, const ArcBlend* arc, const ValueRange& range) noexcept {
    if (place.isRotation()) {
        Quat rotation = keys.rotation(bit);
        if (blend > 0) {
            const Quat next = keys.rotation(nextBit);
            rotation = arc != nullptr ? slerp(rotation, next, *arc) : mixShorterWay(rotation, next, blend);
        }
        std::memcpy(range.address(place.firstValue), &rotation, sizeof rotation);
        return;
    }
    float value = 0;
    for (std::uint32_t component = 0; component < place.valueCount; ++component) {
        if (component == 0 || !track.has(FixedTrack::Uniform)) {
            value = keys.component(bit, component);
            if (blend > 0)
                value += (keys.component(nextBit, component) - value) * blend;
        }
        range.set(place.firstValue + component, value);
    }
}

void sampleStillBones(const FixedTracks& tracks, ValueRange range) noexcept {
    const std::uint8_t* next = tracks.descriptions;
    for (std::uint32_t left = tracks.count; left > 0; --left) {
        const auto track = load<FixedTrack>(next);
        // placeOfTrack, for a track of a bone.
        const std::uint32_t value = (track.track * valuesPerBone + 2) / tracksPerBone;
        const auto take = [&](const auto& still, std::size_t storedBytes) {
            if (range.contains(value))
                std::memcpy(range.address(value), &still, sizeof still);
            next += storedBytes;
        };
        next += sizeof(FixedTrack);
        if (track.track % tracksPerBone == 0)
            take(load<Quat>(next), sizeof(Quat));
        else if (track.has(FixedTrack::Uniform))
            take(Vec3{load<float>(next), load<float>(next), load<float>(next)}, sizeof(float));
        else
            take(load<Vec3>(next), sizeof(Vec3));
    }
}

} // namespace

bool openFixedTracks(Cursor& cursor, const ClipShape& shape, FixedTracks& tracks) noexcept {
    std::uint16_t count = 0;
    if (!cursor.read(count))
        return false;
    tracks = {cursor.next(), nullptr, count, 0, false, true};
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
        tracks.areStillBones &= place.valueCount > 1 && track.bits == 0;
        lowestTrack = track.track + 1U;
    }
    tracks.frames = cursor.take(bytesForBits(std::uint64_t{tracks.frameBits} * shape.frameCount));
    return tracks.frames != nullptr;
}

void sampleFixedTracks(const FixedTracks& tracks, std::uint32_t boneCount, Playhead playhead,
                       const ValueRange& range) noexcept {
    if (tracks.areStillBones) {
        sampleStillBones(tracks, range);
        return;
    }
    const std::uint8_t* description = tracks.descriptions;
    const ArcBlend arc(playhead.blend);
    std::uint64_t bit = std::uint64_t{playhead.frame} * tracks.frameBits;
    for (std::uint32_t index = 0; index < tracks.count; ++index) {
        const auto track = load<FixedTrack>(description);
        const TrackPlace place = placeOfTrack(track.track, boneCount);
        const std::uint8_t* parameters = description + sizeof(FixedTrack);
        if (range.contains(place.firstValue) && track.bits == 0) {
            sampleStillTrack(track, place, parameters, range);
        } else if (range.contains(place.firstValue)) {
            sampleMovingTrack({track, parameters, tracks.frames}, track, place, bit, bit + tracks.frameBits,
                              track.has(FixedTrack::Stepped) ? 0 : playhead.blend,
                              tracks.blendsStraight ? nullptr : &arc, range);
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
