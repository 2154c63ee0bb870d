#pragma once

#include <posepress/format/pack_entries.h>

#include <cmath>

/// The entries that go with a clip, under its name: marks, events and root motion.
namespace posepress::runtime::format {

/// An additive clip has the seconds of its base's pose next, as a double, and then the name of the base's clip.
struct MarksHeader {
    enum Flag : std::uint8_t { Looping = 1 };

    std::uint8_t flags;
    std::uint8_t additiveBase;
};

/// After a count, each event has its seconds as a double and the end of its name. The names follow.
inline constexpr std::size_t eventBytes = sizeof(double) + sizeof(std::uint32_t);

/// A key of root motion has these fields: seconds, x, y, z and heading. Each is a whole number of its unit. These are
/// fine enough to move no point within two metres of the root by two micrometres, however far it has travelled.
inline constexpr std::uint32_t rootFieldCount = 5;
inline constexpr double rootFieldUnits[rootFieldCount] = {0x1p-26, 0x1p-20, 0x1p-20, 0x1p-20, 0x1p-21};
inline constexpr std::uint32_t mostRootFieldBits = 56;

/// After a count of keys, each field has its least value as a signed 64-bit number, and then each has a byte with its
/// size in bits. The keys follow without gaps.
inline constexpr std::size_t rootLeastValuesStart = sizeof(std::uint32_t);
inline constexpr std::size_t rootSizesStart = rootLeastValuesStart + rootFieldCount * sizeof(std::int64_t);
inline constexpr std::size_t rootKeysStart = rootSizesStart + rootFieldCount;

/// Leaves `bytes` null if the clip has no entry of this kind.
inline Status findExtra(const Pack& pack, EntryKind kind, std::uint32_t clipIndex, Bytes& bytes) noexcept {
    if (clipIndex >= pack.clipCount())
        return Status::NoSuchClip;
    const EntryList entries(pack, kind);
    const std::int32_t index = entries.find(pack.clipName(clipIndex));
    if (index == notFound)
        return Status::Ok;
    bytes = entries.data(static_cast<std::uint32_t>(index));
    return entries.isIntact(static_cast<std::uint32_t>(index)) ? Status::Ok : Status::ChecksumMismatch;
}

/// The length is the clip's own, so that its poses, events and root motion never drift apart over many loops.
inline Status findDuration(const Pack& pack, std::uint32_t clipIndex, double& seconds) noexcept {
    Clip clip;
    const Status status = pack.openClip(clipIndex, clip);
    if (status == Status::Ok)
        seconds = clip.durationSeconds();
    return status;
}

/// A time as whole loops and the rest.
struct LoopTime {
    LoopTime(double time, double durationSeconds, Playback playback) noexcept : seconds(std::isnan(time) ? 0 : time) {
        if (playback != Playback::Loop || !(durationSeconds > 0))
            return;
        // Times a count of events, this still fits.
        constexpr double mostLoops = 0x1p30;
        const double whole = std::fmax(-mostLoops, std::fmin(std::floor(seconds / durationSeconds), mostLoops));
        loops = static_cast<std::int64_t>(whole);
        seconds = std::fmax(0.0, std::fmin(seconds - whole * durationSeconds, durationSeconds));
    }

    std::int64_t loops = 0;
    double seconds;
};

} // namespace posepress::runtime::format
