#pragma once

#include "pack.h"

namespace posepress::runtime {

struct Event {
    std::string_view name;
    /// From the clip's start.
    double seconds = 0;
};

class EventRange;

/// A clip's named events, in order of time. A view: the pack's bytes must outlive it. It keeps no state and never
/// allocates.
class Events {
public:
    /// Checks the events, in time proportional to the clip's size. Do it once. A clip without events opens too. On
    /// failure this is unchanged.
    [[nodiscard]] Status open(const Pack& pack, std::uint32_t clipIndex) noexcept;

    [[nodiscard]] std::uint32_t count() const noexcept { return count_; }
    /// `index` must be below count().
    [[nodiscard]] Event operator[](std::uint32_t index) const noexcept;

    /// The events that are passed on the way from one time to another, earlier or later, in the order of passing.
    /// If each call starts where the one before ended, each event comes exactly once for each time that it is passed.
    /// One right at `fromSeconds` is in and one at `toSeconds` is not, but for the end at which a clamped clip stops.
    [[nodiscard]] EventRange between(double fromSeconds, double toSeconds,
                                     Playback playback = Playback::Clamp) const noexcept;

private:
    friend class CutoutAnimation;

    [[nodiscard]] std::int64_t countPassed(double seconds, Playback playback, bool isBackwards) const noexcept;

    const std::uint8_t* bytes_ = nullptr;
    std::uint32_t count_ = 0;
    double durationSeconds_ = 0;
};

/// For `for (const Event event : events.between(before, now))`.
class EventRange {
public:
    class Iterator {
    public:
        [[nodiscard]] Event operator*() const noexcept { return (*range_)[place_]; }
        Iterator& operator++() noexcept {
            ++place_;
            return *this;
        }
        [[nodiscard]] bool operator==(const Iterator& other) const noexcept { return place_ == other.place_; }
        [[nodiscard]] bool operator!=(const Iterator& other) const noexcept { return place_ != other.place_; }

    private:
        friend class EventRange;
        Iterator(const EventRange* range, std::uint64_t place) noexcept : range_(range), place_(place) {}

        const EventRange* range_;
        std::uint64_t place_;
    };

    [[nodiscard]] std::uint64_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    /// `place` must be below size().
    [[nodiscard]] Event operator[](std::uint64_t place) const noexcept { return events_[indexAt(place)]; }
    /// Which of all the events that is.
    [[nodiscard]] std::uint32_t indexAt(std::uint64_t place) const noexcept;
    [[nodiscard]] Iterator begin() const noexcept { return {this, 0}; }
    [[nodiscard]] Iterator end() const noexcept { return {this, size_}; }

private:
    friend class Events;

    Events events_;
    /// Counted through all loops.
    std::int64_t first_ = 0;
    std::uint64_t size_ = 0;
    bool isBackwards_ = false;
};

} // namespace posepress::runtime
