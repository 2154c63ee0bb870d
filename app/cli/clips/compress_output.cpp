#include "app/cli/clips/compress_output.h"

#include "app/cli/common/clip_heading.h"
#include "app/cli/common/console.h"
#include "app/cli/common/json_or_null.h"
#include "codec/io/clips/compression_json.h"
#include "codec/pipeline/clips/other_measure.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>

namespace posepress::cli {
namespace {

struct Totals {
    std::size_t rawBytes = 0;
    double ratio = 0;
    double maxErrorMm = 0;
};

Totals totalsOf(const CompressedPack& pack) {
    Totals totals;
    totals.maxErrorMm = pack.maxErrorMm();
    for (const ClipFigures& clip : pack.clips)
        totals.rawBytes += clip.rawBytes;
    totals.ratio = static_cast<double>(totals.rawBytes) / static_cast<double>(pack.bytes.size());
    return totals;
}

ClipHeading headingOf(const ClipFigures& clip) {
    return {clip.name, clip.frameCount, clip.fps, clip.durationSeconds};
}

Json largestOf(std::span<const float> values) {
    return values.empty() ? Json() : Json(*std::max_element(values.begin(), values.end()));
}

/// The same keys for one clip and for a whole pack.
Json measuresJson(const CompressedPack& pack) {
    std::size_t storedFrameCount = 0;
    for (const ClipFigures& clip : pack.clips)
        storedFrameCount += clip.storedFrameCount;
    const std::optional<double> resamplingMm = pack.worst(&ClipFigures::resamplingErrorMm);
    return {{"measure", nameOf(pack.clips.front().measure)},
            {"seen_error_mm", pack.worst(&ClipFigures::seenErrorMm)},
            {"shell_error_mm", pack.worst(&ClipFigures::shellErrorMm)},
            {"codec_error_mm", pack.worst(&ClipFigures::codecErrorMm)},
            {"resampling_error_mm", jsonOrNull(resamplingMm)},
            {"stored_frame_count", storedFrameCount}};
}

void addRows(const Rig& rig, const ClipFigures& figures, const ClipAnalysis& analysis, Json& clip) {
    clip["bones"] = clip["morph_targets"] = Json::array();
    for (std::size_t row = 0; row < figures.worstErrorsMm.size(); ++row) {
        const RowBytes& bytes = analysis.bytes.rows[row];
        Json json{
            {"name", rowName(rig, row)},
            {"max_error_mm", figures.worstErrorsMm[row]},
            {"max_skin_error_mm", analysis.worstSkinErrorsMm.empty() ? Json() : Json(analysis.worstSkinErrorsMm[row])}};
        if (row < rig.bones.size()) {
            json["max_rotation_error_degrees"] = analysis.worstTurnsDegrees[row];
            json["bytes"] = {{"rotation", bytes.rotation}, {"translation", bytes.translation}, {"scale", bytes.scale}};
        } else {
            json["bytes"] = {{"weight", bytes.weight}};
        }
        clip[row < rig.bones.size() ? "bones" : "morph_targets"].push_back(std::move(json));
    }
}

void addAnalysis(const Rig& rig, const ClipAnalysis& analysis, Json& clip) {
    clip["over_tolerance"] = analysis.isOverTolerance;
    clip["max_rotation_error_degrees"] = largestOf(analysis.worstTurnsDegrees);
    clip["max_skin_error_mm"] = largestOf(analysis.worstSkinErrorsMm);
    clip["overhead_bytes"] = analysis.bytes.overhead;
    clip["problems"] = clip["worst_error_causes"] = Json::array();
    for (const Problem& problem : analysis.problems) {
        clip["problems"].push_back({{"kind", problemInfo(problem.kind).name},
                                    {"title", problemInfo(problem.kind).title},
                                    {"bone", rowName(rig, problem.row)},
                                    {"frame", problem.playhead.frame + double{problem.playhead.blend}},
                                    {"size_mm", problem.sizeMm},
                                    {"visible", problem.isVisible},
                                    {"over_tolerance", problem.isOverTolerance}});
    }
    for (const Blame& blame : analysis.blames)
        clip["worst_error_causes"].push_back(
            {{"bone", rowName(rig, blame.row)}, {"share_mm", blame.shareMm}, {"moves_mm", blame.movesMm}});
}

Json pointJson(const TradeoffPoint& point) {
    const CodecInfo& codec = codecInfo(point.settings.codec);
    Json json{{"codec", codec.name}, {"bytes", point.bytes}, {"max_error_mm", point.maxErrorMm}};
    if (codec.usesTolerance)
        json["tolerance_mm"] = point.settings.toleranceMm;
    if (codec.bits != nullptr)
        json["bits"] = toJson(point.settings)["bits"][std::string(codec.name)];
    return json;
}

Json clipJson(const CompressResult& result, std::size_t place) {
    const ClipFigures& clip = result.clips()[place];
    Json json = headingOf(clip).json({{"source", result.assetOf(place).file},
                                      {"codec", codecInfo(result.plan.settingsOf(result.plan.clips[place]).codec).name},
                                      {"bytes", clip.bytes},
                                      {"raw_bytes", clip.rawBytes},
                                      {"moving_raw_bytes", clip.movingRawBytes},
                                      {"ratio", clip.ratio()},
                                      {"moving_ratio", clip.movingRatio()},
                                      {"max_error_mm", clip.error.maxMm},
                                      {"mean_error_mm", clip.error.meanMm},
                                      {"p99_error_mm", clip.error.percentile99Mm},
                                      {"worst_bone", result.worstBone(place)},
                                      {"worst_frame", clip.error.worstFrame},
                                      {"encode_seconds", clip.encodeSeconds}});
    json.update(measuresJson({{}, {clip}}));
    addAnalysis(result.assetOf(place).rig, result.analysis.clips[place], json);
    addRows(result.assetOf(place).rig, clip, result.analysis.clips[place], json);
    if (!result.curves.empty()) {
        for (const TradeoffPoint& point : result.curves[place])
            json["curves"].push_back(pointJson(point));
    }
    return json;
}

void printJson(const CompressResult& result, const std::vector<std::string>& warnings,
               const std::filesystem::path& output) {
    Json clips = Json::array();
    for (std::size_t place = 0; place < result.clips().size(); ++place)
        clips.push_back(clipJson(result, place));
    const Totals totals = totalsOf(result.analysis.pack);
    Json json{{"output", output.string()},
              {"codec", codecInfo(result.plan.shared.codec).name},
              {"bytes", result.analysis.pack.bytes.size()},
              {"raw_bytes", totals.rawBytes},
              {"ratio", totals.ratio},
              {"max_error_mm", totals.maxErrorMm}};
    json.update(measuresJson(result.analysis.pack));
    json.update({{"shell_cm", result.plan.shared.shellCm},
                 {"compression", toJson(result.plan.shared)},
                 {"warnings", warnings},
                 {"clips", clips}});
    print(json);
}

std::string columnTitleOf(Measure measure) {
    return std::string(titleOf(measure)) + " mm";
}

void printCurves(const CompressResult& result) {
    Table table({{"Clip", Align::Left},
                 {"Codec", Align::Left},
                 {"Settings", Align::Left},
                 {"Bytes"},
                 {columnTitleOf(result.plan.shared.measure)}});
    for (std::size_t place = 0; place < result.curves.size(); ++place) {
        for (const TradeoffPoint& point : result.curves[place])
            table.addRow({result.clips()[place].name, std::string(codecInfo(point.settings.codec).name),
                          describeQuality(point.settings), std::to_string(point.bytes),
                          withDecimals(point.maxErrorMm, 4)});
    }
    table.print();
    std::cout << '\n';
}

void printTable(const CompressResult& result, const std::filesystem::path& output) {
    if (!result.curves.empty())
        printCurves(result);
    const Measure measure = result.plan.shared.measure;
    const bool hasForcedRate = result.analysis.pack.worst(&ClipFigures::resamplingErrorMm).has_value();
    std::vector<Table::Column> columns{{"Bytes"},   {"Ratio"},  {columnTitleOf(measure)},
                                       {"Mean mm"}, {"99% mm"}, {columnTitleOf(otherThan(measure))}};
    if (hasForcedRate)
        columns.insert(columns.end(), {{"Codec mm"}, {"Resampling mm"}});
    columns.push_back({"Worst at", Align::Left});
    Table table = ClipHeading::table(columns);
    for (std::size_t place = 0; place < result.clips().size(); ++place) {
        const ClipFigures& clip = result.clips()[place];
        std::vector<std::string> cells{std::to_string(clip.bytes), withDecimals(clip.ratio(), 1)};
        for (const double mm : {clip.error.maxMm, clip.error.meanMm, clip.error.percentile99Mm, otherErrorMm(clip)})
            cells.push_back(withDecimals(mm, 4));
        if (hasForcedRate)
            cells.insert(cells.end(),
                         {withDecimals(clip.codecErrorMm(), 4), withDecimals(clip.resamplingErrorMm.value_or(0), 4)});
        cells.push_back(
            clip.error.maxMm > 0 ? result.worstBone(place) + ", frame " + std::to_string(clip.error.worstFrame) : "");
        table.addRow(headingOf(clip).row(cells));
    }
    table.print();
    const Totals totals = totalsOf(result.analysis.pack);
    std::cout << "\nWrote " << output.string() << ": " << counted(result.clips().size(), "clip") << ", "
              << codecInfo(result.plan.shared.codec).name << " (" << describeQuality(result.plan.shared) << "), "
              << counted(result.analysis.pack.bytes.size(), "byte") << ", ratio " << withDecimals(totals.ratio, 1)
              << ", worst error " << withDecimals(totals.maxErrorMm, 4) << " mm by the " << nameOf(measure)
              << " measure (" << nameOf(otherThan(measure)) << ": "
              << withDecimals(result.analysis.pack.worst(otherErrorMm), 4) << " mm)\n";
}

} // namespace

void printClips(const CompressResult& result, const std::vector<std::string>& warnings,
                const std::filesystem::path& output, OutputFormat format) {
    if (format == OutputFormat::Json)
        printJson(result, warnings, output);
    else
        printTable(result, output);
}

std::string describeQuality(const CompressionSettings& settings) {
    const CodecInfo& codec = codecInfo(settings.codec);
    if (codec.usesTolerance)
        return "tolerance " + shortNumber(settings.toleranceMm) + " mm";
    if (codec.bits == nullptr)
        return "floats";
    const BitBudget& bits = settings.*codec.bits;
    std::string text;
    for (const BitsFlag& flag : bitsFlags)
        text += (text.empty() ? "" : "/") + std::to_string(bits.*flag.bits);
    return text + " bits" +
           (bits.finerBones > 0 ? ", +1 on " + counted(static_cast<std::size_t>(bits.finerBones), "bone") : "");
}

} // namespace posepress::cli
