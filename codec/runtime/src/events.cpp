#include <posepress/events.h>
#include <posepress/format/bytes.h>
#include <posepress/format/clip_extras.h>

namespace posepress::runtime {
namespace {

double secondsOfEvent(const std::uint8_t* events, std::uint32_t index) noexcept {
    return format::load<double>(events + index * format::eventBytes);
}

std::uint32_t nameEndOfEvent(const std::uint8_t* events, std::uint32_t index) noexcept {
    return format::load<std::uint32_t>(events + index * format::eventBytes + sizeof(double));
}

bool areEventsInOrder(const std::uint8_t* events, std::uint32_t count, std::uint64_t nameBytes) noexcept {
    double seconds = 0;
    std::uint32_t nameEnd = 0;
    for (std::uint32_t index = 0; index < count; ++index) {
        if (!(secondsOfEvent(events, index) >= seconds) || nameEndOfEvent(events, index) < nameEnd)
            return false;
        seconds = secondsOfEvent(events, index);
        nameEnd = nameEndOfEvent(events, index);
    }
    return std::isfinite(seconds) && nameEnd == nameBytes;
}

} // namespace

Status Events::open(const Pack& pack, std::uint32_t clipIndex) noexcept {
    format::Bytes entry;
    if (const Status status = findExtra(pack, format::EntryKind::Events, clipIndex, entry); status != Status::Ok)
        return status;
    Events opened;
    if (entry.data != nullptr) {
        format::Cursor cursor(entry.data, entry.size);
        if (!cursor.read(opened.count_))
            return Status::Malformed;
        opened.bytes_ = cursor.take(std::uint64_t{opened.count_} * format::eventBytes);
        if (opened.bytes_ == nullptr || !areEventsInOrder(opened.bytes_, opened.count_, cursor.left()))
            return Status::Malformed;
        if (const Status status = format::findDuration(pack, clipIndex, opened.durationSeconds_); status != Status::Ok)
            return status;
    }
    *this = opened;
    return Status::Ok;
}

Event Events::operator[](std::uint32_t index) const noexcept {
    const std::uint32_t nameStart = index == 0 ? 0 : nameEndOfEvent(bytes_, index - 1);
    const auto* names = reinterpret_cast<const char*>(bytes_ + count_ * format::eventBytes);
    return {{names + nameStart, nameEndOfEvent(bytes_, index) - nameStart},
            std::fmin(secondsOfEvent(bytes_, index), durationSeconds_)};
}

/// A range is the difference of two such counts, which is why ranges that meet neither miss nor repeat an event.
std::int64_t Events::countPassed(double seconds, Playback playback, bool isBackwards) const noexcept {
    const format::LoopTime time(seconds, durationSeconds_, playback);
    if (playback == Playback::Clamp && durationSeconds_ > 0 &&
        (isBackwards ? time.seconds <= 0 : time.seconds >= durationSeconds_))
        return isBackwards ? 0 : count_;
    std::uint32_t low = 0;
    for (std::uint32_t high = count_; low < high;) {
        const std::uint32_t middle = low + (high - low) / 2;
        const double own = (*this)[middle].seconds;
        if (isBackwards ? own <= time.seconds : own < time.seconds)
            low = middle + 1;
        else
            high = middle;
    }
    return time.loops * count_ + low;
}

EventRange Events::between(double fromSeconds, double toSeconds, Playback playback) const noexcept {
    EventRange range;
    if (std::isnan(fromSeconds) || std::isnan(toSeconds))
        return range;
    range.events_ = *this;
    range.isBackwards_ = toSeconds < fromSeconds;
    const std::int64_t from = countPassed(fromSeconds, playback, range.isBackwards_);
    const std::int64_t to = countPassed(toSeconds, playback, range.isBackwards_);
    const std::int64_t size = range.isBackwards_ ? from - to : to - from;
    range.first_ = range.isBackwards_ ? from - 1 : from;
    range.size_ = size > 0 ? static_cast<std::uint64_t>(size) : 0;
    return range;
}

std::uint32_t EventRange::indexAt(std::uint64_t place) const noexcept {
    const auto steps = static_cast<std::int64_t>(place);
    const std::int64_t count = events_.count();
    const std::int64_t index = (isBackwards_ ? first_ - steps : first_ + steps) % count;
    return static_cast<std::uint32_t>(index < 0 ? index + count : index);
}

} // namespace posepress::runtime
