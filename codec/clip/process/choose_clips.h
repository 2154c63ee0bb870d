#pragma once

#include "codec/clip/process/step.h"
#include "codec/core/text.h"

#include <algorithm>

namespace posepress {

/// The other clips stay in the library, to be looked at and chosen later.
struct ChooseClips {
    static constexpr StepInfo info{"clip",   "Clips in the Pack", "Take only this clip", "NAME",
                                   "a name", Stage::Choosing};

    std::vector<ClipRef> clips;

    static std::optional<ChooseClips> parse(std::string_view text) { return ChooseClips{{{std::string(text)}}}; }
    [[nodiscard]] std::string text() const {
        std::vector<std::string> names(clips.size());
        std::ranges::transform(clips, names.begin(), &ClipRef::name);
        return listed(names);
    }
    void visitFields(auto& visit) { visit("clips", clips); }
    void merge(const ChooseClips& more) { clips.insert(clips.end(), more.clips.begin(), more.clips.end()); }
    void apply(Library& library) const {
        std::vector<bool> isChosen(library.clipCount(), clips.empty());
        for (const ClipRef& clip : clips)
            isChosen[library.require(clip)] = true;
        for (std::size_t clip = 0; clip < isChosen.size(); ++clip) {
            if (!isChosen[clip])
                library.leaveOutOfPack(clip);
        }
    }
    bool operator==(const ChooseClips&) const = default;
};

} // namespace posepress
