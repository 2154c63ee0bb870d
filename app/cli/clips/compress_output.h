#pragma once

#include "app/cli/clips/codec_options.h"
#include "codec/pipeline/clips/pack_analysis.h"

namespace posepress::cli {

/// A pack, what it was made from, and what was measured of it. Clips are in the order of the plan's.
struct CompressResult {
    PackPlan plan;
    /// Its clips are empty unless JSON or a report was asked for.
    PackAnalysis analysis;
    /// For each clip, the points of all codecs; empty unless asked for.
    std::vector<std::vector<TradeoffPoint>> curves;

    [[nodiscard]] const std::vector<ClipFigures>& clips() const { return analysis.pack.clips; }
    [[nodiscard]] const Asset& assetOf(std::size_t place) const { return plan.library->assetOf(plan.clips[place]); }
    [[nodiscard]] const std::string& worstBone(std::size_t place) const {
        return rowName(assetOf(place).rig, clips()[place].error.worstRow);
    }
};

void printClips(const CompressResult& result, const std::vector<std::string>& warnings,
                const std::filesystem::path& output, OutputFormat format);

/// "tolerance 0.3 mm", or "9/14/16/16 bits", for the chosen codec.
[[nodiscard]] std::string describeQuality(const CompressionSettings& settings);

} // namespace posepress::cli
