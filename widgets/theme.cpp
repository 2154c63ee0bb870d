#include "widgets/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

#include <array>

namespace posepress {
namespace {

constexpr std::array iconFiles{"posepress", "bones",      "close", "close-up", "error", "export",         "first-frame",
                               "follow",    "frame",      "ghost", "heat",     "info",  "last-frame",     "loop",
                               "mesh",      "next-frame", "open",  "pause",    "play",  "previous-frame", "redo",
                               "texture",   "trails",     "undo",  "warning",  "worst"};
static_assert(iconFiles.size() == static_cast<std::size_t>(Icon::Worst) + 1, "One file for each icon, in its order");

QPalette darkPalette() {
    constexpr std::pair<QPalette::ColorRole, QRgb> colors[] = {{QPalette::Shadow, 0x121317},
                                                               {QPalette::Base, 0x1c1e23},
                                                               {QPalette::Dark, 0x202227},
                                                               {QPalette::AlternateBase, 0x212329},
                                                               {QPalette::Mid, 0x25282e},
                                                               {QPalette::Window, 0x292c33},
                                                               {QPalette::Button, 0x383c46},
                                                               {QPalette::Light, 0x474c58},
                                                               {QPalette::Midlight, 0x69707f},
                                                               {QPalette::PlaceholderText, 0x9aa1af},
                                                               {QPalette::Text, 0xd9dce3},
                                                               {QPalette::WindowText, 0xd9dce3},
                                                               {QPalette::ButtonText, 0xd9dce3},
                                                               {QPalette::ToolTipText, 0xd9dce3},
                                                               {QPalette::ToolTipBase, 0x121317},
                                                               {QPalette::Highlight, 0x3a6fb8},
                                                               {QPalette::HighlightedText, 0xffffff},
                                                               {QPalette::Link, 0x6ea8f0}};

    QPalette palette;
    for (const auto& [role, color] : colors)
        palette.setColor(role, QColor(color));
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, palette.color(QPalette::Midlight));
    // Otherwise disabled text is etched with it.
    palette.setColor(QPalette::Disabled, QPalette::Light, Qt::transparent);
    return palette;
}

} // namespace

QIcon themeIcon(Icon icon) {
    return QIcon(QString(":/icons/%1.svg").arg(iconFiles.at(static_cast<std::size_t>(icon))));
}

QFont smallFont(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

void applyTheme(QApplication& application) {
    QApplication::setStyle("Fusion");
    QApplication::setPalette(darkPalette());
    QApplication::setWindowIcon(themeIcon(Icon::Application));
    if (QFile styleSheet(":/theme.qss"); styleSheet.open(QFile::ReadOnly))
        application.setStyleSheet(styleSheet.readAll());
}

} // namespace posepress
