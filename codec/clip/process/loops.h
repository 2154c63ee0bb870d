#pragma once

#include "codec/clip/process/step.h"

namespace posepress {

/// Spreads the gap between the last pose and the first over the whole clip, and marks it as looping. Root motion stays.
struct CloseLoop {
    static constexpr StepInfo info{"close-loop", "Close Loop", "Make a clip end as it begins, and mark it as looping",
                                   "CLIP", "a clip's name"};

    ClipRef clip;

    static std::optional<CloseLoop> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) { visit("clip", clip); }
    void apply(Library& library) const;
    bool operator==(const CloseLoop&) const = default;
};

struct MarkLooping {
    static constexpr StepInfo info{"loop", "Mark as Looping", "Mark a clip as looping in the pack", "CLIP",
                                   "a clip's name"};

    ClipRef clip;

    static std::optional<MarkLooping> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) { visit("clip", clip); }
    void apply(Library& library) const;
    bool operator==(const MarkLooping&) const = default;
};

} // namespace posepress
