#pragma once

#include "codec/pipeline/clips/outputs/report_table.h"

namespace posepress {

/// One page with its images inside, and no script.
[[nodiscard]] std::string htmlReport(const ReportData& data, std::string_view title);

} // namespace posepress
