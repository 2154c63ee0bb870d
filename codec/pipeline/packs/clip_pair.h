#pragma once

#include "codec/pipeline/packs/pack_diff.h"

namespace posepress {

/// The clips of one name, as a player sees them: applied to their base, and on one skeleton. The diff must outlive it.
class ClipPair {
public:
    ClipPair(const PackDiff& diff, const ClipMatch& match);

    /// The reference, unless only the candidate has the clip.
    [[nodiscard]] const ClipSet& side() const { return side_; }
    [[nodiscard]] const ClipFacts& facts() const { return side_.clips()[clip_]; }
    [[nodiscard]] const Rig& rig() const { return side_.rigOf(clip_); }
    /// That side's frames, without poses. They go on to the end of the longer clip, while the shorter holds its end.
    [[nodiscard]] const Clip& frames() const { return frames_; }

    [[nodiscard]] const PosePlayer& player() const { return first_.player; }
    /// Empty unless both sides have the clip.
    [[nodiscard]] const PosePlayer& otherPlayer() const { return second_.player; }
    /// The root motion that both have. If they differ in it, this is empty, and each one's poses travel.
    [[nodiscard]] const RootPlayer& rootPlayer() const { return root_; }

    /// The seen error between the two, which both sides must have.
    [[nodiscard]] ErrorMap measure(const Work& work) const;

private:
    /// The rows that have no error of their own to show, though those below them may.
    [[nodiscard]] std::vector<bool> unseenRows() const;

    const ClipSet& side_;
    std::size_t clip_;
    Clip frames_;
    Playing first_;
    Playing second_;
    RootPlayer root_;
    std::vector<bool> isUnmatched_;
    /// The first in place. Only set if the poses travel.
    PosePlayer inPlace_;
};

/// For each of the diff's clips. Nothing for one that only one side has.
using DiffErrors = std::vector<std::optional<ErrorSummary>>;
[[nodiscard]] DiffErrors measureDiff(const PackDiff& diff, const Work& work);
/// The clip with the largest error, if any was measured.
[[nodiscard]] std::optional<std::size_t> worstClipOf(const DiffErrors& errors);

} // namespace posepress
