#pragma once

#include "codec/clip/process/step.h"

namespace posepress {

struct MakeAdditive {
    static constexpr StepInfo info{
        "additive-to", "Additive", "Store clips as differences from a clip, from its pose at a time, or from :rest",
        "[CLIP=]BASE[:SECONDS]", "[CLIP=]BASE[:SECONDS], where the base is a clip's name or :rest"};

    /// The rest pose, if there is none.
    std::optional<ClipRef> reference = std::nullopt;
    /// With it, the reference is one pose. Without, it is the whole clip, which holds its end if it is the shorter.
    std::optional<double> poseSeconds = std::nullopt;
    /// Empty for all but the reference and those that are additive already.
    std::vector<ClipRef> clips = {};

    static std::optional<MakeAdditive> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) {
        visit("reference", reference);
        visit("seconds", poseSeconds, 0.0, latestStepSeconds);
        visit("clips", clips);
    }
    void apply(Library& library) const;
    bool operator==(const MakeAdditive&) const = default;
};

} // namespace posepress
