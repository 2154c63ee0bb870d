#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

class QApplication;

namespace posepress {

/// Each is a file in resources/icons.
enum class Icon : std::uint8_t {
    Application,
    Bones,
    Close,
    CloseUp,
    Error,
    Export,
    FirstFrame,
    Follow,
    Frame,
    Ghost,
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
    Texture,
    Trails,
    Undo,
    Warning,
    Worst
};

[[nodiscard]] QIcon themeIcon(Icon icon);

/// Marks the selected bone. It is unlike every colour of the heat scale.
inline constexpr QColor selectionColor{255, 128, 235};

/// Marks a picture whose error is drawn larger than it is.
inline constexpr QColor exaggerationColor{255, 196, 60};

/// For the curves and bars of plots. From Okabe and Ito's palette, they stay apart with any colour blindness.
namespace series {
inline constexpr QColor orange{230, 159, 0};
inline constexpr QColor blue{86, 180, 233};
inline constexpr QColor green{0, 158, 115};
inline constexpr QColor red{213, 94, 0};
inline constexpr QColor pink{204, 121, 167};
inline constexpr QColor grey{187, 187, 187};
} // namespace series

/// For the labels of rulers, axes and legends.
[[nodiscard]] QFont smallFont(QFont font);

/// Sets the dark style, palette and style sheet. Widgets that paint themselves take their colours from the palette.
void applyTheme(QApplication& application);

} // namespace posepress
