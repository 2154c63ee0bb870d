#pragma once

#include <QLabel>

namespace posepress {

enum class TextStyle : std::uint8_t { Normal, Muted, Strong, Heading, Title };

/// A label that never reads its text as HTML.
[[nodiscard]] QLabel* plainLabel(const QString& text, TextStyle style = TextStyle::Normal);

} // namespace posepress
