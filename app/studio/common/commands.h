#pragma once

#include "widgets/theme.h"

#include <QAction>
#include <QToolButton>

#include <optional>

namespace posepress {

/// How a command shows in menus and toolbars.
struct Command {
    /// Never translated. It becomes the action's object name.
    const char* id;
    QString text;
    QList<QKeySequence> shortcuts = {};
    std::optional<Icon> icon = std::nullopt;
    /// Defaults to the text. The shortcut is added.
    QString toolTip = {};
};

[[nodiscard]] QAction* makeAction(const Command& command, QObject* owner);
[[nodiscard]] QAction* makeAction(const Command& command, QObject* owner, std::function<void()> triggered);
/// `toggled` hears the user and trigger(), but not setChecked().
[[nodiscard]] QAction* makeToggle(const Command& command, Qt::CheckState state, QObject* owner,
                                  std::function<void(bool)> toggled);

/// It keeps `isOn`, which must outlive it, and then calls `changed`.
[[nodiscard]] QAction* makeToggle(const Command& command, bool& isOn, QObject* owner, std::function<void()> changed);

/// A toolbar button that drops down the actions.
[[nodiscard]] QToolButton* makeMenuButton(const QString& text, const QList<QAction*>& actions);

} // namespace posepress
