#pragma once

#include "codec/pipeline/clips/outputs/report_table.h"

namespace posepress {

/// UTF-8 with a byte-order mark, which spreadsheets need to see that it is. Text that one would take for a formula, a
/// number, a date or a truth value gets an apostrophe in front.
[[nodiscard]] std::string csvReport(const ReportData& data);

} // namespace posepress
