#pragma once

#include <QString>

class QFont;
class QPalette;

namespace posepress {

/// A page of Markdown as HTML for a QTextBrowser, in the palette's colours. Headings have the anchors that GitHub gives
/// them, which is what the manual's links name.
[[nodiscard]] QString manualHtml(const QString& markdown, const QFont& font, const QPalette& palette);

} // namespace posepress
