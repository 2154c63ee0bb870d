#include "codec/io/report/csv_report.h"

namespace posepress {
namespace {

bool wouldNotStayText(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos)
        return false;
    const bool isFormula = std::string_view("=+-@").find(text[first]) != std::string_view::npos;
    const bool isNumeric = text.find_first_not_of("0123456789 .,:/%+-eE") == std::string_view::npos &&
                           text.find_first_of("0123456789") != std::string_view::npos;
    return isFormula || isNumeric;
}

std::string textCell(std::string_view text) {
    std::string cell = wouldNotStayText(text) ? "\"'" : "\"";
    for (const char character : text)
        cell.append(character == '"' ? 2 : 1, character);
    return cell + '"';
}

} // namespace

std::string csvReport(const ReportData& data) {
    const ReportTable table = reportTable(data);
    const auto separatorAfter = [&](std::size_t column) { return column + 1 < table.columns.size() ? "," : "\r\n"; };
    std::string csv = "\xEF\xBB\xBF";
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        csv.append(table.columns[column].key).append(separatorAfter(column));
    for (const std::vector<std::string>& row : table.rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            csv.append(table.columns[column].kind == CellKind::Text ? textCell(row[column]) : row[column])
                .append(separatorAfter(column));
    }
    return csv;
}

} // namespace posepress
