#pragma once

#include "codec/clip/process/step.h"

namespace posepress {

/// For an event that no step adds by itself: a foot contact, or one that came with a split or a mirror.
struct RemoveEvent {
    static constexpr StepInfo info{"remove-event", "Remove Event", "Remove one event from a clip", "CLIP:SECONDS=NAME",
                                   "CLIP:SECONDS=NAME"};
    /// Times are shown and typed to a thousandth of a second.
    static constexpr double slackSeconds = 0.0006;

    ClipRef clip;
    double seconds = 0;
    std::string name = {};

    static std::optional<RemoveEvent> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) {
        visit("clip", clip);
        visit("seconds", seconds, 0.0, latestStepSeconds);
        visit("name", name);
    }
    void apply(Library& library) const;
    bool operator==(const RemoveEvent&) const = default;
};

} // namespace posepress
