#pragma once

#include <QPointF>

#include <functional>

class QAction;
class QWidget;

namespace posepress {

/// What the mouse does to a view's camera. Drags are in pane heights. A view leaves out what it cannot do.
struct CameraMoves {
    std::function<void(QPointF drag)> orbit = nullptr;
    std::function<void(QPointF drag)> pan = nullptr;
    std::function<void(int wheelSteps)> zoom = nullptr;
};

/// The same moves as commands with keys. It is disabled without any.
[[nodiscard]] QAction* makeCameraMenu(const CameraMoves& moves, QWidget* owner);

} // namespace posepress
