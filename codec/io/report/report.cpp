#include "codec/io/report/report.h"

#include "codec/core/error.h"
#include "codec/io/files.h"
#include "codec/io/pack_export.h"
#include "codec/io/report/csv_report.h"
#include "codec/io/report/html_report.h"
#include "codec/io/text.h"

namespace posepress {
namespace {

ReportFormat requiredFormatOf(const std::filesystem::path& file) {
    const std::optional<ReportFormat> format = reportFormatOf(file);
    if (!format)
        throw Error(file.string() + ": the name of a report must end in .csv or .html");
    return *format;
}

} // namespace

std::optional<ReportFormat> reportFormatOf(const std::filesystem::path& file) {
    const std::string extension = lowerCaseExtension(file);
    if (extension == ".csv")
        return ReportFormat::Csv;
    if (extension == ".html" || extension == ".htm")
        return ReportFormat::Html;
    return std::nullopt;
}

void writeReport(const PackPlan& recipe, const PackAnalysis& analysis, const std::filesystem::path& file) {
    const ReportData data{recipe, analysis};
    const std::string text = requiredFormatOf(file) == ReportFormat::Csv
                                 ? csvReport(data)
                                 : htmlReport(data, "Compression report: " + toUtf8(file.stem().string()));
    writeFile(file, asBytes(text));
}

void exportReport(const Project& project, const Library& library, const std::filesystem::path& file, const Work& work) {
    requiredFormatOf(file);
    refuseToOverwriteSources(project, file);
    const PackPlan recipe = recipeOf(project, library);
    const PackAnalysis analysis = analyzePack(recipe, work);
    work.throwIfCancelled();
    writeReport(recipe, analysis, file);
}

} // namespace posepress
