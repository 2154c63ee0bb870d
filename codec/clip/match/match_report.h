#pragma once

#include "codec/clip/match/bone_frames.h"

#include <utility>

namespace posepress {

/// How one rig was matched to another, for a warning. Each list has names.
struct MatchReport {
    std::size_t matchedCount = 0;
    /// A bone's own name, and that of its match.
    std::vector<std::pair<std::string, std::string>> renamed;
    std::vector<std::string> extraBones;
    std::vector<std::string> lackedBones;
    std::vector<std::string> extraMorphs = {};
    std::vector<std::string> lackedMorphs = {};

    [[nodiscard]] bool isExact() const;
    /// "20 bones match; 'a:Hips' is taken for 'Hips'; it lacks the bone 'Head_end'".
    [[nodiscard]] std::string text() const;
};

[[nodiscard]] MatchReport reportOf(const Rig& rig, const Rig& other, const BoneMatches& matches);

/// "at 100 times the scale and with other axes". Empty for a fit that changes no bone of the skeleton.
[[nodiscard]] std::string describeFit(const FrameFit& fit);

} // namespace posepress
