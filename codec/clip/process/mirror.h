#pragma once

#include "codec/clip/process/sides.h"
#include "codec/clip/process/step.h"

namespace posepress {

/// Adds a clip.
struct MirrorClip {
    static constexpr StepInfo info{"mirror", "Mirror", "Add a clip with left and right swapped",
                                   "NAME=CLIP[;LEFT=RIGHT]...",
                                   "NAME=CLIP, and then any further pairs of bones as ;LEFT=RIGHT"};

    std::string name;
    ClipRef clip;
    /// Of bones or of morph targets. One that is paired with itself has no other side.
    std::vector<SidePair> pairs = {};
    /// Whether those that `pairs` does not name are paired as findSidePairs has them.
    bool pairsByName = true;

    static std::optional<MirrorClip> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) {
        visit("name", name);
        visit("clip", clip);
        visit("pairs", pairs);
        visit("pairs_by_name", pairsByName);
    }
    void apply(Library& library) const;
    bool operator==(const MirrorClip&) const = default;
};

} // namespace posepress
