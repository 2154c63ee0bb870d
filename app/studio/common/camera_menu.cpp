#include "app/studio/common/camera_menu.h"

#include "app/studio/common/commands.h"

#include <QMenu>

namespace posepress {
namespace {

void addDrags(QMenu& menu, const char* id, const QString& verb, Qt::KeyboardModifiers modifiers,
              const std::function<void(QPointF)>& move) {
    struct Direction {
        Qt::Key key;
        QString name;
        QPointF drag;
    };
    constexpr double step = 0.075;
    const std::array directions{
        Direction{Qt::Key_Left, QMenu::tr("Left"), {step, 0}}, Direction{Qt::Key_Right, QMenu::tr("Right"), {-step, 0}},
        Direction{Qt::Key_Up, QMenu::tr("Up"), {0, step}}, Direction{Qt::Key_Down, QMenu::tr("Down"), {0, -step}}};
    for (const Direction& way : directions)
        menu.addAction(makeAction({id, verb.arg(way.name), {modifiers | way.key}}, &menu,
                                  [move, drag = way.drag] { move(drag); }));
    menu.addSeparator();
}

} // namespace

QAction* makeCameraMenu(const CameraMoves& moves, QWidget* owner) {
    auto* menu = new QMenu(QMenu::tr("Move C&amera"), owner);
    if (moves.orbit)
        addDrags(*menu, "orbit", QMenu::tr("Orbit %1"), Qt::AltModifier, moves.orbit);
    if (moves.pan)
        addDrags(*menu, "pan", QMenu::tr("Pan %1"), Qt::AltModifier | Qt::ShiftModifier, moves.pan);
    if (moves.zoom) {
        menu->addAction(makeAction({"zoomIn", QMenu::tr("Zoom In"), {Qt::Key_Plus, Qt::Key_Equal}}, menu,
                                   [zoom = moves.zoom] { zoom(2); }));
        menu->addAction(
            makeAction({"zoomOut", QMenu::tr("Zoom Out"), {Qt::Key_Minus}}, menu, [zoom = moves.zoom] { zoom(-2); }));
    }
    menu->setEnabled(!menu->isEmpty());
    return menu->menuAction();
}

} // namespace posepress
