#pragma once

#include <QColor>
#include <QIcon>

class QApplication;

namespace posepress {

/// Each is a file in resources/icons.
enum class Icon : std::uint8_t {
    Application,
    Bones,
    Close,
    Error,
    Export,
    FirstFrame,
    Follow,
    Frame,
    Heat,
    Info,
    LastFrame,
    Loop,
    Mesh,
    NextFrame,
    Open,
    Pause,
    Play,
    PreviousFrame,
    Redo,
    Undo,
    Warning,
    Worst
};

[[nodiscard]] QIcon themeIcon(Icon icon);

/// Marks the selected bone. It is unlike every colour of the heat scale.
inline constexpr QColor selectionColor{115, 255, 230};

/// Sets the dark style, palette and style sheet. Widgets that paint themselves take their colours from the palette.
void applyTheme(QApplication& application);

} // namespace posepress
