#pragma once

#include "arguments.h"
#include "conversions.h"

#include <posepress/events.h>

#include <algorithm>

namespace posepress::c_api {

/// What the calls that list the events between two times share. `itemOf` gets the index of each among all the events.
template <typename Item, typename ItemOf>
ppk_status listPassedEvents(const runtime::Events& events, double fromSeconds, double toSeconds, ppk_playback playback,
                            std::uint32_t skipped, Item* items, std::uint32_t capacity, std::uint32_t* count,
                            ItemOf itemOf) noexcept {
    const ppk_status times = firstFailure({checkTime(fromSeconds, playback), checkTime(toSeconds, playback)});
    return ifValid({times, checkArray(items, capacity), checkPointer(count)}, [&] {
        const runtime::EventRange passed = events.between(fromSeconds, toSeconds, playbackOf(playback));
        const std::uint64_t left = passed.size() - std::min<std::uint64_t>(skipped, passed.size());
        for (std::uint32_t place = 0; place < left && place < capacity; ++place)
            items[place] = itemOf(passed.indexAt(std::uint64_t{skipped} + place));
        *count = static_cast<std::uint32_t>(std::min<std::uint64_t>(left, UINT32_MAX));
        return checkThat(left <= capacity, PPK_TOO_SMALL);
    });
}

} // namespace posepress::c_api
