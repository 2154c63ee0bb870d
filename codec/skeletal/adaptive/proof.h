#pragma once

#include "codec/skeletal/adaptive/goal.h"
#include "codec/skeletal/framing.h"
#include "codec/skeletal/seen_judge.h"

namespace posepress::adaptive {

/// Of the tolerance, what frames may miss of the source's curves.
inline constexpr double followingShare = 0.35;

/// What the decoded bytes are held to. A view of all that it is given.
struct Promise {
    const Rig& rig;
    /// At its fixed rate, whichever frames are stored.
    const Clip& clip;
    /// For each row of an error map.
    std::span<const double> limitsMm;
    std::span<const double> shellDistancesMetres;
    /// Null for the shell measure.
    const SeenJudge* judge;
};

struct Outcome {
    EncodedTracks tracks;
    /// The largest error as a share of its limit. Above 1 only if plain floats miss the limit too.
    double worstShare;
};

/// Encodes and decodes, with more and more care, until the promise holds.
[[nodiscard]] Outcome encodeUntilKept(const Promise& promise, const Framing& framing, Goal goal, const Work& work);

} // namespace posepress::adaptive
