#include "widgets/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <span>

namespace posepress {
namespace {

constexpr int maxDecimals = 6;

/// Each unit is a thousand of the one before.
QString inLargestUnit(double value, std::span<const char* const> units) {
    std::size_t unit = 0;
    for (; value >= 999.5 && unit + 1 < units.size(); ++unit)
        value /= 1000;
    return (unit == 0 ? QString::number(value, 'f', 0) : formatNumber(value)) + ' ' + units[unit];
}

} // namespace

QString formatNumber(double value) {
    if (value == 0 || !std::isfinite(value))
        return QString::number(value);
    // Rounded first, or 9.996 would come out as 10.00.
    const double rounded = QString::number(std::abs(value), 'e', 2).toDouble();
    const int decimals = 2 - static_cast<int>(std::floor(std::log10(rounded)));
    if (rounded < std::pow(10.0, -maxDecimals))
        return '<' + QString::number(std::pow(10.0, -maxDecimals), 'f', maxDecimals);
    return QString::number(value, 'f', std::clamp(decimals, 0, maxDecimals));
}

QString formatMm(double mm) {
    return formatNumber(mm) + " mm";
}

QString formatBytes(std::size_t bytes) {
    constexpr const char* units[] = {"B", "KB", "MB", "GB"};
    return inLargestUnit(static_cast<double>(bytes), units);
}

QString formatRatio(double ratio) {
    return (ratio < 1 ? QString::number(ratio, 'f', 2) : formatNumber(ratio)) + "×";
}

QString formatDuration(double seconds) {
    constexpr const char* units[] = {"ns", "µs", "ms", "s"};
    return inLargestUnit(seconds * 1e9, units);
}

QString plainToolTip(const QString& text) {
    // Short lines stay whole. Qt would otherwise wrap them into a narrow column.
    const char* wrapping = text.size() > 100 ? "pre-wrap" : "pre";
    return QString("<p style='white-space:%1'>%2</p>").arg(wrapping, text.toHtmlEscaped());
}

QString plainButtonText(QString text) {
    return text.replace('&', "&&");
}

QString commonNamespace(const QStringList& names) {
    const QString middle = names.value(names.size() / 2);
    const QString start = middle.left(std::max(middle.lastIndexOf(':'), middle.lastIndexOf('|')) + 1);
    const auto count = std::ranges::count_if(names, [&](const QString& name) { return name.startsWith(start); });
    return 2 * count > names.size() && start != middle ? start : QString();
}

QString breakable(QString name) {
    static const QRegularExpression seam("(?<=[_:|./])|(?<=\\p{Ll})(?=\\p{Lu})");
    constexpr QChar zeroWidthSpace(0x200B);
    return name.replace(seam, zeroWidthSpace);
}

QString formatPx(double px) {
    return formatNumber(px) + " px";
}

QString formatCount(std::size_t count, const QString& one, const QString& many) {
    return QString("%L1 ").arg(count) + (count == 1 ? one : many);
}

} // namespace posepress
