#pragma once

#include "codec/clip/input_limits.h"
#include "codec/clip/process/step.h"
#include "codec/core/text.h"

namespace posepress {

struct SetRate {
    static constexpr StepInfo info{"fps",
                                   "Sample Rate",
                                   "Sample at this rate instead of each clip's own",
                                   "X",
                                   "a number from 0.001 to 10000",
                                   Stage::Sampling,
                                   false};

    double fps = 30;

    static std::optional<SetRate> parse(std::string_view text) {
        const double fps = parseNumber(text).value_or(0);
        return fps >= limits::minFps && fps <= limits::maxFps ? std::optional(SetRate{fps}) : std::nullopt;
    }
    [[nodiscard]] std::string text() const { return shortNumber(fps) + " fps"; }
    void visitFields(auto& visit) { visit("fps", fps, limits::minFps, limits::maxFps); }
    void apply(Library& library) const {
        for (std::size_t clip = 0; clip < library.clipCount(); ++clip)
            library.setFps(clip, fps);
    }
    bool operator==(const SetRate&) const = default;
};

} // namespace posepress
