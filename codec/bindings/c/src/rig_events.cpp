#include "conversions.h"
#include "handles.h"
#include "passed_events.h"

using namespace posepress;
using namespace posepress::c_api;

namespace {

template <typename Action>
ppk_status withAnimation(const ppk_rig* rig, std::uint32_t animation, Action action) noexcept {
    return with(rig, [&](const Contents<ppk_rig>& open) {
        return ifValid({checkIndex(animation, open.rig.animationCount())},
                       [&] { return action(open.rig.animation(animation)); });
    });
}

} // namespace

ppk_status ppk_rig_get_event_count(const ppk_rig* rig, uint32_t animation, uint32_t* count) {
    return withAnimation(rig, animation, [&](const runtime::CutoutAnimation& played) {
        return ifValid({checkPointer(count)}, [&] { *count = played.events().count(); });
    });
}

ppk_status ppk_rig_get_event(const ppk_rig* rig, uint32_t animation, uint32_t index, ppk_rig_event* event) {
    return withAnimation(rig, animation, [&](const runtime::CutoutAnimation& played) {
        return ifValid({checkIndex(index, played.events().count()), checkPointer(event)}, [&] {
            const runtime::CutoutEvent& found = played.event(index);
            *event = {found.seconds,
                      textOf(found.name),
                      textOf(found.text),
                      textOf(found.audio),
                      storedValueOf(found.kind),
                      indexOf(found.bone),
                      indexOf(found.slot),
                      found.integer,
                      found.number,
                      found.volume,
                      found.balance};
        });
    });
}

ppk_status ppk_rig_events_between(const ppk_rig* rig, uint32_t animation, double from_seconds, double to_seconds,
                                  ppk_playback playback, uint32_t skipped, uint32_t* indices, uint32_t capacity,
                                  uint32_t* count) {
    return withAnimation(rig, animation, [&](const runtime::CutoutAnimation& played) {
        return listPassedEvents(played.events(), from_seconds, to_seconds, playback, skipped, indices, capacity, count,
                                [](std::uint32_t index) { return index; });
    });
}
