#include "codec/pipeline/clips/outputs/outputs.h"

#include "codec/io/text.h"
#include "codec/pipeline/clips/outputs/decoded_glb.h"
#include "codec/pipeline/clips/outputs/reports.h"

namespace posepress {
namespace {

Bytes makeHtml(const ReportData& data, const std::filesystem::path& file, const Work& /*work*/) {
    const std::string text = htmlReport(data, "Compression report: " + storedName(file.stem().string()));
    return {text.begin(), text.end()};
}

Bytes makeCsv(const ReportData& data, const std::filesystem::path& /*file*/, const Work& /*work*/) {
    const std::string text = csvReport(data);
    return {text.begin(), text.end()};
}

} // namespace

std::span<const ClipOutput> clipOutputs() {
    using enum ClipOutput::Kind;
    static const ClipOutput table[]{
        {"--preview", {".glb"}, "Decoded GLB", "-decoded", Copy, decodedGlb},
        {"--report", {".html", ".htm"}, "Report as HTML", "-report", Report, makeHtml},
        {"--report", {".csv"}, "Report as CSV", "-report", Report, makeCsv},
    };
    return table;
}

OutputFile makeOutput(const ClipOutput& format, const ReportData& data, const std::filesystem::path& file,
                      const Work& work) {
    return {file, namingFile(file, [&] { return format.make(data, file, work); })};
}

} // namespace posepress
