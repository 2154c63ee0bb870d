#include "codec/pipeline/clips/outputs/reports.h"

#include "codec/io/text.h"

#include <algorithm>
#include <filesystem>

namespace posepress {
namespace {

std::string largestOf(std::span<const float> values) {
    return values.empty() ? "" : shortNumber(*std::max_element(values.begin(), values.end()), 4);
}

std::vector<std::pair<ReportColumn, std::string>> cellsOf(const ReportData& data, std::size_t place) {
    using enum CellKind;
    const std::size_t clip = data.plan.clips[place];
    const ClipFigures& figures = data.analysis.pack.clips[place];
    const ClipAnalysis& analysis = data.analysis.clips[place];
    const Problem* problem = analysis.problems.empty() ? nullptr : &analysis.problems.front();
    // A report is passed around, and the folders of its author are nobody's business.
    const std::string file = std::filesystem::path(data.plan.library->assetOf(clip).file).filename().string();
    return {
        {{"clip", "Clip", Text}, figures.name},
        {{"source", "Source", Text}, storedName(file)},
        {{"codec", "Codec", Text}, std::string(codecInfo(data.plan.settingsOf(clip).codec).name)},
        {{"frame_count", "Frames", Number}, std::to_string(figures.frameCount)},
        {{"bytes", "Bytes", Number}, std::to_string(figures.bytes)},
        {{"ratio", "Ratio", Number}, shortNumber(figures.ratio(), 4)},
        {{"max_error_mm", "Max, mm", Number}, shortNumber(figures.error.maxMm, 4)},
        {{"mean_error_mm", "Mean, mm", Number}, shortNumber(figures.error.meanMm, 4)},
        {{"p99_error_mm", "99%, mm", Number}, shortNumber(figures.error.percentile99Mm, 4)},
        {{"max_rotation_error_degrees", "Turn, °", Number}, largestOf(analysis.worstTurnsDegrees)},
        {{"max_skin_error_mm", "Skin, mm", Number}, largestOf(analysis.worstSkinErrorsMm)},
        {{"worst_bone", "Worst bone", Text}, rowName(data.rigOf(place), figures.error.worstRow)},
        {{"worst_frame", "At frame", Number}, std::to_string(figures.error.worstFrame)},
        {{"over_tolerance", "Over tolerance", Text}, analysis.isOverTolerance ? "yes" : "no"},
        {{"worst_problem", "Worst problem", Text},
         problem != nullptr ? std::string(problemInfo(problem->kind).title) : ""},
        {{"worst_problem_mm", "By, mm", Number}, problem != nullptr ? shortNumber(problem->sizeMm, 4) : ""},
        {{"measure", "Measure", Text}, std::string(nameOf(figures.measure))},
        {{"seen_error_mm", "Seen, mm", Number}, shortNumber(figures.seenErrorMm, 4)},
        {{"shell_error_mm", "Shell, mm", Number}, shortNumber(figures.shellErrorMm, 4)},
        {{"codec_error_mm", "Codec, mm", Number}, shortNumber(figures.codecErrorMm(), 4)},
        {{"resampling_error_mm", "Resampling, mm", Number},
         figures.resamplingErrorMm ? shortNumber(*figures.resamplingErrorMm, 4) : ""},
        {{"stored_frame_count", "Stored frames", Number}, std::to_string(figures.storedFrameCount)},
    };
}

} // namespace

ReportTable reportTable(const ReportData& data) {
    ReportTable table;
    for (std::size_t place = 0; place < data.plan.clips.size(); ++place) {
        std::vector<std::string>& row = table.rows.emplace_back();
        for (auto& [column, cell] : cellsOf(data, place)) {
            if (place == 0)
                table.columns.push_back(column);
            row.push_back(std::move(cell));
        }
    }
    return table;
}

} // namespace posepress
