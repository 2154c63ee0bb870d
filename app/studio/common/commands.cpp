#include "app/studio/common/commands.h"

namespace posepress {

QAction* makeAction(const Command& command, QObject* owner) {
    auto* action = new QAction(command.text, owner);
    action->setObjectName(command.id);
    action->setShortcuts(command.shortcuts);
    if (command.icon)
        action->setIcon(themeIcon(*command.icon));

    QString toolTip = command.toolTip.isEmpty() ? action->iconText() : command.toolTip;
    if (!action->shortcut().isEmpty())
        toolTip += " (" + action->shortcut().toString(QKeySequence::NativeText) + ')';
    action->setToolTip(toolTip);
    return action;
}

QAction* makeAction(const Command& command, QObject* owner, std::function<void()> triggered) {
    QAction* action = makeAction(command, owner);
    QObject::connect(action, &QAction::triggered, owner, std::move(triggered));
    return action;
}

QAction* makeToggle(const Command& command, Qt::CheckState state, QObject* owner, std::function<void(bool)> toggled) {
    QAction* action = makeAction(command, owner);
    action->setCheckable(true);
    action->setChecked(state == Qt::Checked);
    // An icon would take the place of the check mark.
    action->setIconVisibleInMenu(false);
    QObject::connect(action, &QAction::triggered, owner, std::move(toggled));
    return action;
}

QAction* makeToggle(const Command& command, bool& isOn, QObject* owner, std::function<void()> changed) {
    return makeToggle(command, isOn ? Qt::Checked : Qt::Unchecked, owner,
                      [&isOn, changed = std::move(changed)](bool on) {
                          isOn = on;
                          changed();
                      });
}

QToolButton* makeMenuButton(const QString& text, const QList<QAction*>& actions) {
    auto* button = new QToolButton;
    button->setObjectName("menuButton");
    button->setText(text);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::NoFocus);
    button->addActions(actions);
    return button;
}

} // namespace posepress
