#pragma once

#include <QObject>
#include <QPointer>

class QWidget;

namespace posepress {

/// Space and the arrows play and step a clip wherever the user has clicked. While this lives, a control that was
/// reached by keyboard gets those of them that it has a use for.
class KeyboardFocus : public QObject {
public:
    explicit KeyboardFocus(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPointer<QObject> reachedByKeyboard_;
    /// Qt also moves the focus as Tab does when a widget is hidden.
    bool wasLastKeyForFocus_ = false;
};

/// Gives the focus to the first control in it that Tab would stop at, if there is one.
void focusFirstControl(QWidget& panel);

} // namespace posepress
