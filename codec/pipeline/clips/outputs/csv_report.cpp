#include "codec/pipeline/clips/outputs/reports.h"

#include <QRegularExpression>

namespace posepress {
namespace {

/// A spreadsheet converts even a quoted cell, in the language that it is set to.
bool wouldNotStayText(std::string_view text) {
    static const QRegularExpression converted(
        // A formula, an error value, or the mark that a spreadsheet would take off.
        R"(^\s*(?:[=+\-@#'].*)"
        R"(|true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|vero|falso|waar|onwaar)"
        // Digits among nothing but signs, months and times of day.
        R"(|(?=.*\d)(?:[\d\s.,:/%+\-()\p{Sc}]|(?:[et]|[ap]m?|)"
        R"((?:jan|f[eé][bv]|m[aä]r|mrz|mrt|a[pbv]r|ma[yig]|mei|ju[nli]|a[uo][gû]|ago|se[pt]|o[ckut]t|nov|d[eéi][cz]|ene|gen|giu|lug))"
        R"((?:uary?|ruary?|ch|z|il|e|i|y|ust|t|tember|ober|ember|v|vier|r|rier|s|n|l|llet|embre|obre)?)(?!\p{L}))++)\s*$)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption |
            QRegularExpression::UseUnicodePropertiesOption);
    return converted.match(QString::fromUtf8(QByteArrayView(text))).hasMatch();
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
