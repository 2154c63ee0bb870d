#include "codec/pipeline/clips/outputs/reports.h"

#include "codec/analysis/heat_colours.h"
#include "codec/io/text.h"
#include "codec/pipeline/clips/other_measure.h"
#include "codec/pipeline/clips/result_warnings.h"

#include <QBuffer>
#include <QImage>

#include <algorithm>

namespace posepress {
namespace {

constexpr double coldestMm = 0.01;

constexpr std::string_view head = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
:root { color-scheme: dark }
body { background: #1e2024; color: #dcdee2; font: 14px/1.5 sans-serif; max-width: 1400px; margin: 2em auto; padding: 0 1em }
a { color: #8db8f5; text-decoration: none }
h2 { margin: 2em 0 0 }
table { border-collapse: collapse; font-size: 13px }
th, td { padding: 2px 8px; text-align: left; white-space: nowrap }
th, .muted { color: #9aa0aa; font-weight: normal }
tbody tr:nth-child(odd) { background: #26292e }
tr.over td { color: #fab070 }
.number { text-align: right; font-variant-numeric: tabular-nums }
.scroll { overflow-x: auto }
.map { display: grid; grid-template-columns: 13em 1fr; column-gap: 8px; font-size: 11px; line-height: 13px }
.rows div { height: 13px; overflow: hidden; text-align: right; text-overflow: ellipsis; white-space: nowrap }
.map img { width: 100%; image-rendering: pixelated }
.ends { display: flex; justify-content: space-between }
.legend { width: 420px; max-width: 100%; font-size: 12px }
</style>
)";

std::string escaped(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())).toHtmlEscaped().toStdString();
}

std::string heatmapUri(const ErrorMap& map) {
    constexpr int lastShade = 255;
    QImage image(static_cast<int>(map.frameCount), static_cast<int>(map.rowCount), QImage::Format_Indexed8);
    image.setColorCount(lastShade + 1);
    for (int shade = 0; shade <= lastShade; ++shade) {
        const auto [red, green, blue] = heatColour(static_cast<float>(shade) / lastShade);
        image.setColor(shade, qRgb(red, green, blue));
    }
    for (std::size_t row = 0; row < map.rowCount; ++row) {
        uchar* shades = image.scanLine(static_cast<int>(row));
        for (std::size_t frame = 0; frame < map.frameCount; ++frame)
            shades[frame] = static_cast<uchar>(heatOf(map.atMm(frame, row), coldestMm) * lastShade);
    }
    QBuffer png;
    image.save(&png, "PNG");
    return "data:image/png;base64," + png.data().toBase64().toStdString();
}

std::string legend() {
    std::string colours;
    std::string labels;
    double errorMm = coldestMm;
    for (const auto& [red, green, blue] : heatStops) {
        colours += ",rgb(" + std::to_string(red) + ',' + std::to_string(green) + ',' + std::to_string(blue) + ')';
        labels += "<span>" + shortNumber(errorMm) + " mm</span>";
        errorMm *= 10;
    }
    return R"(<div class="legend muted"><div style="height:10px;background:linear-gradient(90deg)" + colours +
           R"html()"></div><div class="ends">)html" + labels + "</div></div>\n";
}

std::string summary(const ReportData& data) {
    const std::vector<ClipFigures>& clips = data.analysis.pack.clips;
    const auto worst = std::ranges::max_element(clips, {}, [](const ClipFigures& clip) { return clip.error.maxMm; });
    const auto overCount =
        static_cast<std::size_t>(std::ranges::count(data.analysis.clips, true, &ClipAnalysis::isOverTolerance));
    return "<p>" + counted(clips.size(), "clip") + " in " + counted(data.analysis.pack.bytes.size(), "byte") +
           ". The largest " + std::string(nameOf(worst->measure)) + " error is " + shortNumber(worst->error.maxMm, 4) +
           " mm, in " + escaped(worst->name) + ". The largest " + std::string(nameOf(otherThan(worst->measure))) +
           " error is " + shortNumber(data.analysis.pack.worst(otherErrorMm), 4) +
           " mm. Over tolerance: " + counted(overCount, "clip") + ".</p>\n";
}

std::string clipTable(const ReportData& data) {
    const ReportTable table = reportTable(data);
    const auto attributes = [&](std::size_t column) {
        return table.columns[column].kind == CellKind::Number ? R"( class="number">)" : ">";
    };
    std::string html = R"(<div class="scroll"><table><thead><tr>)";
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        html.append("<th").append(attributes(column)).append(table.columns[column].title).append("</th>");
    html += "</tr></thead><tbody>\n";
    for (std::size_t place = 0; place < table.rows.size(); ++place) {
        html += data.analysis.clips[place].isOverTolerance ? R"(<tr class="over">)" : "<tr>";
        html +=
            R"(<td><a href="#clip)" + std::to_string(place) + "\">" + escaped(table.rows[place].front()) + "</a></td>";
        for (std::size_t column = 1; column < table.columns.size(); ++column)
            html.append("<td").append(attributes(column)).append(escaped(table.rows[place][column])).append("</td>");
        html += "</tr>\n";
    }
    return html + "</tbody></table></div>\n";
}

std::string clipSection(const ReportData& data, std::size_t place) {
    constexpr std::size_t rowPixels = 13;
    const Rig& rig = data.rigOf(place);
    const ClipFigures& figures = data.analysis.pack.clips[place];
    const ClipAnalysis& analysis = data.analysis.clips[place];
    std::string html = R"(<h2 id="clip)" + std::to_string(place) + "\">" + escaped(figures.name) + "</h2>\n<ul>";
    for (const auto& warning :
         {resamplingWarning(figures, data.plan.settingsOf(data.plan.clips[place])), shortfallWarning(rig, figures)}) {
        if (warning)
            html += "<li>Warning: " + escaped(*warning) + ".</li>\n";
    }
    for (const Problem& problem : analysis.problems) {
        if (!problem.matters())
            continue;
        const ProblemInfo& info = problemInfo(problem.kind);
        html += "<li>" + escaped(info.title) + ": " + escaped(rowName(rig, problem.row)) + ", " +
                shortNumber(problem.sizeMm, 3) + " mm at frame " + std::to_string(problem.playhead.frame) +
                R"(. <span class="muted">)" + escaped(info.advice) + "</span></li>\n";
    }
    html += R"(</ul><div class="map"><div class="rows muted">)";
    for (std::size_t row = 0; row < analysis.overview.rowCount; ++row)
        html += "<div>" + escaped(rowName(rig, row)) + "</div>";
    return html + R"(</div><img alt="The error of each bone over time" height=")" +
           std::to_string(analysis.overview.rowCount * rowPixels) + R"(" src=")" + heatmapUri(analysis.overview) +
           R"("><div></div><div class="ends muted"><span>Frame 0</span><span>)" +
           std::to_string(figures.frameCount - 1) + "</span></div></div>\n";
}

} // namespace

std::string htmlReport(const ReportData& data, std::string_view title) {
    std::string html(head);
    html += "<title>" + escaped(title) + "</title></head><body>\n<h1>" + escaped(title) + "</h1>\n" + summary(data) +
            clipTable(data);
    html += "<p>Each heatmap shows the " + std::string(nameOf(data.plan.shared.measure)) +
            " error of every bone over time, on this scale.</p>\n" + legend();
    for (std::size_t place = 0; place < data.plan.clips.size(); ++place)
        html += clipSection(data, place);
    return html + "</body></html>\n";
}

} // namespace posepress
