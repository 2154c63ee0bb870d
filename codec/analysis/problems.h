#pragma once

#include "codec/analysis/decoding.h"
#include "codec/clip/error_map.h"

#include <string_view>

namespace posepress {

enum class ProblemKind : std::uint8_t { FootSlide, Jitter, LoopPop, BetweenFrames, Resampling, LargestError };

struct Problem {
    ProblemKind kind = ProblemKind::LargestError;
    /// A row of an error map: a bone, or a morph target counted after the bones.
    std::size_t row = 0;
    /// Where to look, among the original's frames.
    runtime::Playhead playhead = {};
    double sizeMm = 0;
    /// Whether it is as large as visibleErrorMm(), and whether it is an error that passes its bone's tolerance.
    bool isVisible = false;
    bool isOverTolerance = false;

    [[nodiscard]] bool matters() const { return isVisible || isOverTolerance; }
};

/// One pixel, when the character at rest fills a screen of 1080 lines.
[[nodiscard]] double visibleErrorMm(const Rig& rig, const Clip& clip);

/// The worst case of each kind of problem that the clip has, largest first. `errors` is the decoding's error map.
/// If a bone passes a finer tolerance of its own while the largest error passes none, it is listed as well.
[[nodiscard]] std::vector<Problem> findProblems(const Decoding& decoding, const ErrorMap& errors,
                                                const Work& work = {});

struct ProblemInfo {
    /// As in JSON and CSV: "foot_slide".
    std::string_view name;
    /// In an animator's words: "Foot slides while planted".
    std::string_view title;
    /// A sentence on what cures it.
    std::string_view advice;
};

[[nodiscard]] const ProblemInfo& problemInfo(ProblemKind kind);

} // namespace posepress
