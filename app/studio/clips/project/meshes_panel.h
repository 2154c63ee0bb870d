#pragma once

#include "codec/clip/submeshes.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;
class QListWidget;

namespace posepress {

class CharacterPanes;
class ClipDocument;

/// The parts of the current clip's mesh, to be hidden. Hiding changes the project only while hidden parts are left out
/// of the error.
class MeshesPanel : public QWidget {
    Q_OBJECT

public:
    MeshesPanel(ClipDocument& document, CharacterPanes& panes, QWidget* parent = nullptr);

    /// "5 of 15 meshes hidden". Empty if none is.
    [[nodiscard]] QString summary() const;

private:
    /// As the recipe has them, which the library may not have caught up with.
    [[nodiscard]] SubmeshNames ignored() const;
    [[nodiscard]] SubmeshNames unticked() const;
    void showMeshes();
    void applyFilter();
    void applyTicks(bool leavesOut);

    ClipDocument& document_;
    CharacterPanes& panes_;
    QLineEdit* filter_;
    QListWidget* list_;
    QCheckBox* leavesOut_;
    QLabel* note_;
};

} // namespace posepress
