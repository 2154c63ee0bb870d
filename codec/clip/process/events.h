#pragma once

#include "codec/clip/process/foot_contacts.h"
#include "codec/clip/process/step.h"

namespace posepress {

struct AddEvent {
    static constexpr StepInfo info{"event", "Event", "Add a named event to a clip", "CLIP:SECONDS=NAME",
                                   "CLIP:SECONDS=NAME"};

    ClipRef clip;
    double seconds = 0;
    std::string name = {};

    static std::optional<AddEvent> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) {
        visit("clip", clip);
        visit("seconds", seconds, 0.0, latestStepSeconds);
        visit("name", name);
    }
    void apply(Library& library) const;
    bool operator==(const AddEvent&) const = default;
};

/// Adds what findFootContacts gives.
struct AddFootEvents {
    static constexpr StepInfo info{"foot-events", "Foot Contacts", "Add an event wherever a foot lands or lifts",
                                   "CLIP|*", "a clip's name, or * for all"};

    /// Empty for all.
    std::vector<ClipRef> clips = {};

    static std::optional<AddFootEvents> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) { visit("clips", clips); }
    void apply(Library& library) const;
    bool operator==(const AddFootEvents&) const = default;
};

} // namespace posepress
