#include "codec/clip/process/remove_event.h"

#include "codec/clip/process/events.h"
#include "codec/clip/process/step_support.h"

#include <algorithm>
#include <cmath>

namespace posepress {

std::optional<RemoveEvent> RemoveEvent::parse(std::string_view text) {
    const std::optional<AddEvent> event = AddEvent::parse(text);
    return event ? std::optional(RemoveEvent{event->clip, event->seconds, event->name}) : std::nullopt;
}

std::string RemoveEvent::text() const {
    return AddEvent{clip, seconds, name}.text();
}

void RemoveEvent::apply(Library& library) const {
    const std::size_t index = steps::requireClip(library, clip);
    SourceClip changed = library.source(index);
    const auto event = std::ranges::find_if(changed.events, [this](const ClipEvent& each) {
        return each.name == name && std::abs(each.seconds - seconds) <= slackSeconds;
    });
    if (event == changed.events.end())
        throw Error(steps::placeOf(library, index) + " has no event " + steps::quote(name) + " at " +
                    shortNumber(seconds) + " s");
    changed.events.erase(event);
    steps::replaceClip(library, index, std::move(changed));
}

} // namespace posepress
