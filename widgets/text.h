#pragma once

#include <QStringList>

namespace posepress {

/// Three significant digits, without an exponent: "0.0123", "1.20", "457", "12345".
[[nodiscard]] QString formatNumber(double value);
[[nodiscard]] QString formatMm(double mm);
[[nodiscard]] QString formatPx(double px);
/// A kilobyte is 1000 bytes.
[[nodiscard]] QString formatBytes(std::size_t bytes);
[[nodiscard]] QString formatRatio(double ratio);
/// In the unit that suits it, from nanoseconds to seconds.
[[nodiscard]] QString formatDuration(double seconds);

/// Qt takes any tooltip that looks like HTML for HTML. This shows the text as it is.
[[nodiscard]] QString plainToolTip(const QString& text);
/// Keeps an ampersand in a button or menu item from turning into a mnemonic.
[[nodiscard]] QString plainButtonText(QString text);

/// What more than half of the names start with, up to a colon or bar: "mixamorig:". Empty for none.
[[nodiscard]] QString commonNamespace(const QStringList& names);
/// Lets a line break within a name, after its underscores and the like.
[[nodiscard]] QString breakable(QString name);

/// "1 frame", "1,200 frames".
[[nodiscard]] QString formatCount(std::size_t count, const QString& one, const QString& many);

} // namespace posepress
