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

} // namespace posepress
