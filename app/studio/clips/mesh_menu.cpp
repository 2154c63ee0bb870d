#include "app/studio/clips/mesh_menu.h"

#include "app/studio/clips/character_panes.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/text.h"

#include <QMenu>

namespace posepress {

QAction* makeMeshMenu(CharacterPanes& panes, std::function<const Mesh*()> mesh) {
    auto* menu = new QMenu(QMenu::tr("Me&shes"), &panes);
    menu->setObjectName("meshMenu");
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &panes, mesh = std::move(mesh)] {
        SubmeshNames names;
        if (const Mesh* shown = mesh())
            std::ranges::transform(shown->submeshes, std::inserter(names, names.end()), &Submesh::name);
        menu->clear();
        for (const std::string& name : names) {
            const auto show = [&panes, name](bool isShown) {
                SubmeshNames hidden = panes.hiddenMeshes();
                if (isShown)
                    hidden.erase(name);
                else
                    hidden.insert(name);
                panes.setHiddenMeshes(std::move(hidden));
            };
            menu->addAction(makeToggle({"showSubmesh", plainButtonText(toQString(name))},
                                       panes.hiddenMeshes().contains(name) ? Qt::Unchecked : Qt::Checked, menu, show));
        }
        if (names.empty())
            menu->addAction(QMenu::tr("There is no mesh"))->setEnabled(false);
    });
    return menu->menuAction();
}

} // namespace posepress
