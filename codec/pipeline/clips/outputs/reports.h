#pragma once

#include "codec/pipeline/clips/pack_analysis.h"

namespace posepress {

/// What a report is made from.
struct ReportData {
    const PackPlan& plan;
    const PackAnalysis& analysis;

    [[nodiscard]] const Rig& rigOf(std::size_t place) const { return plan.library->assetOf(plan.clips[place]).rig; }
};

enum class CellKind : std::uint8_t { Text, Number };

struct ReportColumn {
    std::string_view key;
    std::string_view title;
    CellKind kind;
};

/// A row for each clip. Cells are not escaped yet.
struct ReportTable {
    std::vector<ReportColumn> columns;
    std::vector<std::vector<std::string>> rows;
};

[[nodiscard]] ReportTable reportTable(const ReportData& data);

/// UTF-8 with a byte-order mark, which spreadsheets need to see that it is. Text that one would take for a formula, a
/// number, a date or a truth value gets an apostrophe in front.
[[nodiscard]] std::string csvReport(const ReportData& data);

/// One page with its images inside, and no script.
[[nodiscard]] std::string htmlReport(const ReportData& data, std::string_view title);

} // namespace posepress
