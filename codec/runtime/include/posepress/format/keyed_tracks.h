#pragma once

#include <posepress/clip.h>
#include <posepress/format/fixed.h>
#include <posepress/format/value_range.h>

/// Tracks that keep their source's own keys, at their own times. A sparse track is smaller so than as frames.
namespace posepress::runtime::format {

/// The keys' seconds follow it, and then their values, all as floats.
struct KeyedTrack {
    /// A cubic key is an in-tangent, a value and an out-tangent, as in glTF.
    enum Interpolation : std::uint16_t { Linear, Step, Cubic };

    std::uint16_t track;
    Interpolation interpolation;
    std::uint32_t keyCount;
};
static_assert(sizeof(KeyedTrack) == 8);

/// Exporters round times, and a hair short of a step would show its old value for a whole frame.
constexpr double stepLeadSeconds(double seconds) noexcept {
    return seconds * 0x1p-24 > 2e-5 ? seconds * 0x1p-24 : 2e-5;
}

/// One track of a section.
struct KeyedView {
    KeyedView(const std::uint8_t* bytes, std::uint32_t boneCount) noexcept
        : header(load<KeyedTrack>(bytes)), place(placeOfTrack(header.track, boneCount)),
          times(bytes + sizeof(KeyedTrack)) {}

    std::uint32_t floatsPerKey() const noexcept {
        return place.valueCount * (header.interpolation == KeyedTrack::Cubic ? 3 : 1);
    }
    const std::uint8_t* values() const noexcept { return times + header.keyCount * sizeof(float); }
    std::uint64_t bodyBytes() const noexcept {
        return std::uint64_t{header.keyCount} * (1 + floatsPerKey()) * sizeof(float);
    }
    const std::uint8_t* end() const noexcept { return times + bodyBytes(); }

    KeyedTrack header;
    TrackPlace place;
    const std::uint8_t* times;
};

/// Checks the section at the cursor and moves past it.
bool openKeyedTracks(Cursor& cursor, const detail::ClipShape& shape, detail::KeyedTracks& tracks) noexcept;
void sampleKeyedTracks(const detail::KeyedTracks& tracks, std::uint32_t boneCount, double seconds,
                       const ValueRange& range) noexcept;

/// For tools that export a clip again.
struct ClipAccess {
    static const detail::KeyedTracks& keyedTracks(const Clip& clip) noexcept { return clip.keyed_; }
};

} // namespace posepress::runtime::format
