#include "app/studio/clips/camera_menu.h"

#include "app/studio/common/commands.h"
#include "viewers/pose_view.h"

#include <QMenu>

namespace posepress {

QAction* makeCameraMenu(PoseView* view, QWidget* owner) {
    auto* menu = new QMenu(QMenu::tr("Move C&amera"), owner);
    menu->setEnabled(view != nullptr);
    const auto add = [&](const Command& command, const std::function<void(OrbitCamera&)>& move) {
        menu->addAction(makeAction(command, menu, [view, move] { view->moveCamera(move); }));
        menu->actions().back()->setEnabled(view != nullptr);
    };
    struct Direction {
        Qt::Key key;
        QString name;
        /// In pane heights, as the mouse would drag.
        QPointF drag;
    };
    constexpr double step = 0.075;
    const std::array directions{
        Direction{Qt::Key_Left, QMenu::tr("Left"), {step, 0}}, Direction{Qt::Key_Right, QMenu::tr("Right"), {-step, 0}},
        Direction{Qt::Key_Up, QMenu::tr("Up"), {0, step}}, Direction{Qt::Key_Down, QMenu::tr("Down"), {0, -step}}};
    for (const Direction& way : directions)
        add({"orbit", QMenu::tr("Orbit %1").arg(way.name), {Qt::ALT | way.key}},
            [drag = way.drag](OrbitCamera& camera) { camera.orbit(drag); });
    menu->addSeparator();
    for (const Direction& way : directions)
        add({"pan", QMenu::tr("Pan %1").arg(way.name), {Qt::ALT | Qt::SHIFT | way.key}},
            [drag = way.drag](OrbitCamera& camera) { camera.pan(drag); });
    menu->addSeparator();
    add({"zoomIn", QMenu::tr("Zoom In"), {Qt::Key_Plus, Qt::Key_Equal}}, [](OrbitCamera& camera) { camera.zoom(2); });
    add({"zoomOut", QMenu::tr("Zoom Out"), {Qt::Key_Minus}}, [](OrbitCamera& camera) { camera.zoom(-2); });
    return menu->menuAction();
}

} // namespace posepress
