#pragma once

#include "codec/analysis/decoding.h"
#include "codec/clip/additive.h"
#include "codec/clip/seen/pose_gap.h"
#include "codec/clip/shell.h"
#include "codec/skeletal/overrides.h"

namespace posepress {

/// The local transforms and the morph weights at one of the original's frames.
inline void loadLocalPoses(const Decoding& decoding, std::size_t frame, PosePair& poses) {
    const Clip& clip = decoding.original;
    std::ranges::copy(clip.pose(frame), poses.original.begin());
    std::ranges::copy(std::span(clip.weights).subspan(frame * clip.morphCount, clip.morphCount),
                      poses.originalWeights.begin());
    const runtime::Playhead playhead = decoding.decodedAt(frame);
    decoding.decoded.samplePose(playhead, poses.decoded.data());
    decoding.decoded.sampleWeights(playhead, poses.decodedWeights.data());
    if (clip.origin.base) {
        const PosePlayer applyBase = baseApplier(decoding.rig, clip);
        applyBase(clip.frameSeconds(frame), poses.original, poses.originalWeights);
        applyBase(clip.frameSeconds(frame), poses.decoded, poses.decodedWeights);
    }
}

/// The same, and object space too.
inline void loadPoses(const Decoding& decoding, std::size_t frame, PosePair& poses) {
    loadLocalPoses(decoding, frame, poses);
    poses.findWorld(decoding.rig);
}

/// The same at any time, with the original as `wanted` plays it.
inline void loadPosesAt(const Decoding& decoding, const PosePlayer& wanted, double seconds, PosePair& poses) {
    wanted(seconds, poses.original, poses.originalWeights);
    playerOf(decoding.decoded)(seconds, poses.decoded, poses.decodedWeights);
    const PosePlayer applyBase = baseApplier(decoding.rig, decoding.original);
    applyBase(seconds, poses.original, poses.originalWeights);
    applyBase(seconds, poses.decoded, poses.decodedWeights);
    poses.findWorld(decoding.rig);
}

[[nodiscard]] inline std::vector<Shell> shellsOf(const Decoding& decoding) {
    return shells(decoding.rig, shellDistancesMetres(decoding.rig, decoding.settings));
}

} // namespace posepress
