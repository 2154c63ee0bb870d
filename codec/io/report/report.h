#pragma once

#include "codec/analysis/pack_analysis.h"
#include "codec/io/project.h"

namespace posepress {

enum class ReportFormat : std::uint8_t { Csv, Html };

/// By the extension, in any case: .csv, or .html and .htm. Nothing for another.
[[nodiscard]] std::optional<ReportFormat> reportFormatOf(const std::filesystem::path& file);

/// Compresses and analyses the project's clips, and writes a report in the format of the file's extension: a table with
/// a row for each clip, or one self-contained page that also has the heatmaps. It is written atomically, and never over
/// a source. Throws Error, naming the file and the cause.
void exportReport(const Project& project, const Library& library, const std::filesystem::path& file,
                  const Work& work = {});

/// The same for a pack that is analysed already. It does not check what it overwrites.
void writeReport(const PackPlan& recipe, const PackAnalysis& analysis, const std::filesystem::path& file);

} // namespace posepress
