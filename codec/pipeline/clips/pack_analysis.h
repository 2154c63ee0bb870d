#pragma once

#include "codec/analysis/blame.h"
#include "codec/analysis/byte_use.h"
#include "codec/analysis/problems.h"
#include "codec/analysis/tradeoff.h"
#include "codec/pipeline/clips/pack_plan.h"

namespace posepress {

/// Every measure of one clip, cut down to what a report keeps.
struct ClipAnalysis {
    bool isOverTolerance = false;
    std::vector<Problem> problems;
    /// For each row of the error map, over all frames. Skin errors are empty without a mesh.
    std::vector<float> worstTurnsDegrees;
    std::vector<float> worstSkinErrorsMm;
    /// For the bone and frame of the largest error; empty if that is a morph target's.
    std::vector<Blame> blames;
    ByteUse bytes;
    /// The error map with at most overviewFrames frames.
    ErrorMap overview;
};

inline constexpr std::size_t overviewFrames = 600;

struct PackAnalysis {
    CompressedPack pack;
    /// In the order of the plan's clips.
    std::vector<ClipAnalysis> clips;
};

[[nodiscard]] PackAnalysis analyzePack(const PackPlan& plan, ResultCache& cache, const Work& work = {});

/// For each of the plan's clips, size against error over the range of every codec.
[[nodiscard]] std::vector<std::vector<TradeoffPoint>> measureCurves(const PackPlan& plan, ResultCache& cache,
                                                                    const Work& work = {});

/// A map of at most `frameCount` frames. Each has the worst of those that it stands for, so that no spike is lost.
[[nodiscard]] ErrorMap shortened(const ErrorMap& map, std::size_t frameCount);

} // namespace posepress
