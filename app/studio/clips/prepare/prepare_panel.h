#pragma once

#include "app/studio/common/settings_form.h"

class QAbstractButton;
class QLineEdit;

namespace posepress {

class ClipRange;
class Preparation;
class PrepareCommands;

/// What the current clip is like after the recipe, with a control for each thing about it that a step can change.
class PreparePanel : public SettingsForm {
    Q_OBJECT

public:
    /// `travelling` is the viewer's toggle.
    PreparePanel(Preparation& preparation, ClipRange& range, const PrepareCommands& commands, QAction* travelling);

    void beginRenaming();

private:
    void addName(const PrepareCommands& commands);
    void addRange(const PrepareCommands& commands);
    void addRootMotion(QAction* travelling);
    void addAdditive();
    /// The first takes the room that is left.
    void addControls(const QString& label, std::initializer_list<QWidget*> controls);
    /// `show` runs whenever the library is that of the recipe.
    void follow(const std::function<void()>& show);

    Preparation& preparation_;
    ClipRange& range_;
    QLineEdit* name_;
};

} // namespace posepress
