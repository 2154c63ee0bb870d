#include <posepress/format/bytes.h>
#include <posepress/format/clip_extras.h>
#include <posepress/root_motion.h>

namespace posepress::runtime {
namespace {

using RootPlace = RootMotion::Key;

/// `second` is in the space of `first`.
RootPlace followedBy(const RootPlace& first, const RootPlace& second) noexcept {
    const double sine = std::sin(first.headingRadians);
    const double cosine = std::cos(first.headingRadians);
    return {0, first.x + cosine * second.x + sine * second.z, first.y + second.y,
            first.z - sine * second.x + cosine * second.z, first.headingRadians + second.headingRadians};
}

RootPlace seenFrom(const RootPlace& from, const RootPlace& to) noexcept {
    return followedBy({0, 0, 0, 0, -from.headingRadians},
                      {0, to.x - from.x, to.y - from.y, to.z - from.z, to.headingRadians});
}

RootPlace repeatedMove(RootPlace move, std::int64_t count) noexcept {
    if (count < 0)
        move = seenFrom(move, {});
    RootPlace total;
    for (auto left = static_cast<std::uint64_t>(count < 0 ? -count : count); left > 0; left >>= 1U) {
        if ((left & 1U) != 0)
            total = followedBy(total, move);
        move = followedBy(move, move);
    }
    return total;
}

Transform transformOfPlace(const RootPlace& place) noexcept {
    const double half = place.headingRadians / 2;
    return {{0, static_cast<float>(std::sin(half)), 0, static_cast<float>(std::cos(half))},
            {static_cast<float>(place.x), static_cast<float>(place.y), static_cast<float>(place.z)}};
}

} // namespace

Status RootMotion::open(const Pack& pack, std::uint32_t clipIndex) noexcept {
    format::Bytes entry;
    if (const Status status = findExtra(pack, format::EntryKind::RootMotion, clipIndex, entry); status != Status::Ok)
        return status;
    RootMotion opened;
    if (entry.data != nullptr) {
        if (entry.size < format::rootKeysStart)
            return Status::Malformed;
        opened.bytes_ = entry.data;
        opened.keyCount_ = format::load<std::uint32_t>(entry.data);
        for (std::uint32_t number = 0; number < format::rootFieldCount; ++number) {
            const std::uint8_t bits = entry.data[format::rootSizesStart + number];
            if (bits > format::mostRootFieldBits)
                return Status::Malformed;
            opened.firstBits_[number + 1] = static_cast<std::uint16_t>(opened.firstBits_[number] + bits);
        }
        const std::uint64_t keyBits = opened.firstBits_[format::rootFieldCount];
        if (opened.keyCount_ == 0 || (keyBits == 0 && opened.keyCount_ > 1) ||
            format::bytesForBits(keyBits * opened.keyCount_) != entry.size - format::rootKeysStart)
            return Status::Malformed;
        for (std::uint32_t index = 1; index < opened.keyCount_; ++index) {
            if (opened.field(index, 0) < opened.field(index - 1, 0))
                return Status::Malformed;
        }
        if (const Status status = format::findDuration(pack, clipIndex, opened.durationSeconds_); status != Status::Ok)
            return status;
    }
    *this = opened;
    return Status::Ok;
}

double RootMotion::field(std::uint32_t index, std::uint32_t number) const noexcept {
    const std::uint64_t firstBit = std::uint64_t{index} * firstBits_[format::rootFieldCount] + firstBits_[number];
    // The padding at a pack's end allows for eight bytes.
    const std::uint64_t window =
        format::load<std::uint64_t>(bytes_ + format::rootKeysStart + (firstBit >> 3U)) >> (firstBit & 7U);
    const std::uint64_t stored = window & ((std::uint64_t{1} << bytes_[format::rootSizesStart + number]) - 1);
    const auto least = format::load<std::int64_t>(bytes_ + format::rootLeastValuesStart, number);
    return (static_cast<double>(least) + static_cast<double>(stored)) * format::rootFieldUnits[number];
}

RootMotion::Key RootMotion::key(std::uint32_t index) const noexcept {
    return {field(index, 0), field(index, 1), field(index, 2), field(index, 3), field(index, 4)};
}

RootMotion::Key RootMotion::within(double seconds) const noexcept {
    if (keyCount_ == 0)
        return {};
    if (seconds >= durationSeconds_)
        return key(keyCount_ - 1);
    // As for a clip's frames, a time that a float has rounded to just before a cut is on it.
    const double reachedSeconds = seconds + std::fabs(seconds) * 0x1p-23 + format::rootFieldUnits[0];
    std::uint32_t low = 0;
    for (std::uint32_t high = keyCount_; high - low > 1;) {
        const std::uint32_t middle = low + (high - low) / 2;
        (field(middle, 0) <= reachedSeconds ? low : high) = middle;
    }
    if (low > 0 && seconds < field(low, 0) && field(low - 1, 0) < field(low, 0))
        --low;
    const Key from = key(low);
    if (low + 1 == keyCount_ || seconds <= from.seconds)
        return from;
    const Key to = key(low + 1);
    const double share = (seconds - from.seconds) / (to.seconds - from.seconds);
    const auto mix = [share](double start, double end) { return start + (end - start) * share; };
    return {seconds, mix(from.x, to.x), mix(from.y, to.y), mix(from.z, to.z),
            mix(from.headingRadians, to.headingRadians)};
}

Transform RootMotion::at(double seconds, Playback playback) const noexcept {
    const format::LoopTime time(seconds, durationSeconds_, playback);
    if (time.loops == 0)
        return transformOfPlace(within(time.seconds));
    const Key start = within(0);
    const Key loopStart = followedBy(start, repeatedMove(seenFrom(start, within(durationSeconds_)), time.loops));
    return transformOfPlace(followedBy(loopStart, seenFrom(start, within(time.seconds))));
}

Transform RootMotion::between(double fromSeconds, double toSeconds, Playback playback) const noexcept {
    const format::LoopTime from(fromSeconds, durationSeconds_, playback);
    const format::LoopTime to(toSeconds, durationSeconds_, playback);
    if (from.loops == to.loops)
        return transformOfPlace(seenFrom(within(from.seconds), within(to.seconds)));
    const Key start = within(0);
    const Key loops = repeatedMove(seenFrom(start, within(durationSeconds_)), to.loops - from.loops);
    return transformOfPlace(
        followedBy(followedBy(seenFrom(within(from.seconds), start), loops), seenFrom(start, within(to.seconds))));
}

} // namespace posepress::runtime
