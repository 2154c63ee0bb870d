#pragma once

class QAction;
class QWidget;

namespace posepress {

class PoseView;

/// The commands that move the view's camera as the mouse does. It is disabled without a view.
[[nodiscard]] QAction* makeCameraMenu(PoseView* view, QWidget* owner);

} // namespace posepress
