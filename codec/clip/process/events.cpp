#include "codec/clip/process/events.h"

#include "codec/clip/process/step_support.h"

namespace posepress {
namespace {

/// Of two at one time, the one that was added first comes first.
void addEvents(Library& library, std::size_t clip, std::span<const ClipEvent> events) {
    SourceClip source = library.source(clip);
    for (const ClipEvent& event : events) {
        if (std::ranges::count(source.events, event) == 0)
            source.events.insert(std::ranges::upper_bound(source.events, event.seconds, {}, &ClipEvent::seconds),
                                 event);
    }
    steps::replaceClip(library, clip, std::move(source));
}

} // namespace

void AddEvent::apply(Library& library) const {
    const std::size_t index = steps::requireClip(library, clip);
    if (name.empty())
        throw Error("an event needs a name");
    addEvents(library, index, std::array{ClipEvent{name, steps::requireTime(library, index, seconds)}});
}

void AddFootEvents::apply(Library& library) const {
    for (const std::size_t clip : steps::requireClips(library, clips)) {
        const Asset& asset = library.assetOf(clip);
        if (findFeet(asset.rig).empty())
            throw Error(asset.file + ": its skeleton has no feet, by their names or by its shape");
        const std::vector<ClipEvent> contacts = findFootContacts(asset.rig, library.source(clip));
        if (!contacts.empty())
            addEvents(library, clip, contacts);
        else if (!clips.empty())
            library.addWarning(steps::placeOf(library, clip) + ": no foot lands or lifts in it");
    }
}

} // namespace posepress
