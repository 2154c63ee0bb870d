#pragma once

#include <QCoreApplication>
#include <QWheelEvent>
#include <QWidget>

namespace posepress::testing {

/// Positive steps turn it away from the user. Qt Test has no wheel of its own.
inline void turnWheel(QWidget& widget, QPoint place, int steps, Qt::KeyboardModifiers modifiers = {}) {
    QWheelEvent event(place, widget.mapToGlobal(place), {}, {0, steps * QWheelEvent::DefaultDeltasPerStep},
                      Qt::NoButton, modifiers, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&widget, &event);
}

} // namespace posepress::testing
