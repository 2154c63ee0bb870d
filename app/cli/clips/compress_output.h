#pragma once

#include "app/cli/clips/compress_options.h"
#include "codec/analysis/pack_analysis.h"
#include "codec/analysis/tradeoff.h"

namespace posepress::cli {

/// A pack, what it was made from, and what was measured of it. Clips are in the order of the recipe's.
struct CompressResult {
    PackPlan recipe;
    /// Its clips are empty unless JSON or a report was asked for.
    PackAnalysis analysis;
    /// For each clip, the points of all codecs; empty unless asked for.
    std::vector<std::vector<TradeoffPoint>> curves;
    std::vector<std::string> warnings;

    [[nodiscard]] const std::vector<ClipFigures>& clips() const { return analysis.pack.clips; }
    [[nodiscard]] const Asset& assetOf(std::size_t place) const { return recipe.library->assetOf(recipe.clips[place]); }
    [[nodiscard]] const std::string& worstBone(std::size_t place) const {
        return rowName(assetOf(place).rig, clips()[place].error.worstRow);
    }
};

void printResult(const CompressResult& result, const std::filesystem::path& output, OutputFormat format);

/// "tolerance 0.3 mm", or "9/14/16/16 bits", for the chosen codec.
[[nodiscard]] std::string describeQuality(const CompressionSettings& settings);

} // namespace posepress::cli
