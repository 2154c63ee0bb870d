#include "widgets/keyboard_focus.h"

#include <QAbstractButton>
#include <QAbstractSlider>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QScrollArea>
#include <QTabBar>
#include <QTreeView>

namespace posepress {
namespace {

bool hasUseFor(const QObject& control, int key) {
    const auto* list = qobject_cast<const QAbstractItemView*>(&control);
    const auto* tree = qobject_cast<const QTreeView*>(&control);
    const bool isSlider = qobject_cast<const QAbstractSlider*>(&control) != nullptr;
    switch (key) {
    case Qt::Key_Space:
        return qobject_cast<const QAbstractButton*>(&control) || qobject_cast<const QComboBox*>(&control) ||
               (list && list->currentIndex().data(Qt::CheckStateRole).isValid());
    case Qt::Key_Left:
    case Qt::Key_Right:
        return isSlider || qobject_cast<const QTabBar*>(&control) || (tree && tree->rootIsDecorated());
    case Qt::Key_Home:
    case Qt::Key_End:
        return isSlider || list;
    default:
        return false;
    }
}

} // namespace

KeyboardFocus::KeyboardFocus(QObject* parent) : QObject(parent) {
    qApp->installEventFilter(this);
}

bool KeyboardFocus::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress) {
        reachedByKeyboard_.clear();
        wasLastKeyForFocus_ = false;
    } else if (event->type() == QEvent::FocusIn && watched->isWidgetType() && wasLastKeyForFocus_) {
        reachedByKeyboard_ = watched;
    } else if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = static_cast<QKeyEvent&>(*event);
        wasLastKeyForFocus_ = key.key() == Qt::Key_Tab || key.key() == Qt::Key_Backtab || key.key() == Qt::Key_F6;
        if (watched == reachedByKeyboard_ && key.modifiers() == Qt::NoModifier && hasUseFor(*watched, key.key())) {
            event->accept();
            return true;
        }
    }
    return false;
}

void focusFirstControl(QWidget& panel) {
    for (QWidget* next = panel.nextInFocusChain(); next != &panel; next = next->nextInFocusChain()) {
        if (panel.isAncestorOf(next) && next->isVisible() && next->isEnabled() &&
            (next->focusPolicy() & Qt::TabFocus) != 0 && !qobject_cast<QScrollArea*>(next))
            return next->setFocus(Qt::ShortcutFocusReason);
    }
}

} // namespace posepress
