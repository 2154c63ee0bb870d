#include <posepress/format/frame_table.h>
#include <posepress/format/keyed_tracks.h>
#include <posepress/format/quat_math.h>

namespace posepress::runtime::format {
namespace {

/// Those past the track's components are zero.
Quat loadValue(const KeyedView& track, std::size_t index) noexcept {
    float value[4] = {};
    std::memcpy(value, track.values() + index * track.place.valueCount * sizeof(float),
                track.place.valueCount * sizeof(float));
    return {value[0], value[1], value[2], value[3]};
}

Quat plus(const Quat& sum, const Quat& term, float factor) noexcept {
    return {sum.x + term.x * factor, sum.y + term.y * factor, sum.z + term.z * factor, sum.w + term.w * factor};
}

Quat valueAt(const KeyedView& track, double seconds) noexcept {
    const KeyedTrack::Interpolation interpolation = track.header.interpolation;
    const double rounding = interpolation == KeyedTrack::Step ? stepLeadSeconds(seconds) : roundingSeconds(seconds);
    std::size_t key = 0;
    for (std::uint32_t count = track.header.keyCount; count > 1; count -= count / 2)
        key = load<float>(track.times, key + count / 2) <= seconds + rounding ? key + count / 2 : key;

    const bool isCubic = interpolation == KeyedTrack::Cubic;
    const Quat from = loadValue(track, isCubic ? 3 * key + 1 : key);
    const double start = load<float>(track.times, key);
    if (interpolation == KeyedTrack::Step || key + 1 == track.header.keyCount || seconds - start <= rounding)
        return from;
    const double span = load<float>(track.times, key + 1) - start;
    const auto u = static_cast<float>((seconds - start) / span);
    const Quat to = loadValue(track, isCubic ? 3 * key + 4 : key + 1);
    if (!isCubic)
        return track.place.isRotation() ? slerp(from, to, ArcBlend(u)) : plus(from, plus(to, from, -1), u);
    const float bow = u * (u - 1) * static_cast<float>(span);
    const Quat eased = plus(from, plus(to, from, -1), (3 - 2 * u) * u * u);
    return plus(plus(eased, loadValue(track, 3 * key + 2), bow * (u - 1)), loadValue(track, 3 * key + 3), bow * u);
}

bool hasRisingTimes(const KeyedView& track) noexcept {
    constexpr float longestSeconds = 1e12F;
    float before = -longestSeconds;
    for (std::uint32_t key = 0; key < track.header.keyCount; ++key) {
        if (!(load<float>(track.times, key) >= before))
            return false;
        before = load<float>(track.times, key);
    }
    return before <= longestSeconds;
}

} // namespace

bool openKeyedTracks(Cursor& cursor, const detail::ClipShape& shape, detail::KeyedTracks& tracks) noexcept {
    std::uint16_t count = 0;
    if (!cursor.read(count))
        return false;
    tracks = {cursor.next(), count};
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::uint8_t* bytes = cursor.take(sizeof(KeyedTrack));
        if (bytes == nullptr)
            return false;
        const KeyedView track(bytes, shape.boneCount);
        if (track.header.track >= shape.boneCount * tracksPerBone + shape.morphCount || track.header.keyCount == 0 ||
            track.header.interpolation > KeyedTrack::Cubic || cursor.take(track.bodyBytes()) == nullptr ||
            !hasRisingTimes(track))
            return false;
    }
    return true;
}

void sampleKeyedTracks(const detail::KeyedTracks& tracks, std::uint32_t boneCount, double seconds,
                       const ValueRange& range) noexcept {
    const std::uint8_t* next = tracks.bytes;
    for (std::uint32_t index = 0; index < tracks.count; ++index) {
        const KeyedView track(next, boneCount);
        next = track.end();
        if (!range.contains(track.place.firstValue))
            continue;
        Quat value = valueAt(track, seconds);
        if (track.place.isRotation() && track.header.interpolation == KeyedTrack::Cubic)
            value = normalizedOrIdentity(value);
        std::memcpy(range.address(track.place.firstValue), &value, track.place.valueCount * sizeof(float));
    }
}

} // namespace posepress::runtime::format
