#pragma once

#include "codec/io/clips/clip_project.h"

#include <QDialog>

class QCheckBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace posepress {

/// Edits one profile. It cannot be accepted while the profile could not be saved beside the others.
class ProfileDialog : public QDialog {
    Q_OBJECT

public:
    /// `rest` is the project without this profile, and `library` its clips. Paths are relative to `settingsFile`.
    ProfileDialog(Profile start, ClipProject rest, const Library& library, std::filesystem::path settingsFile,
                  QWidget* parent);

    [[nodiscard]] const Profile& profile() const { return profile_; }

private:
    void addName();
    void addOverrides(const Library& library);
    /// The value counts while its box is checked. Both call `take`.
    void addOverride(const char* id, const QString& label, QDoubleSpinBox* number, bool isOwn,
                     const std::function<void(std::optional<double>)>& take);
    void addOutput(ProfileOutput output);
    [[nodiscard]] QWidget* makeBones(const Library& library);
    [[nodiscard]] QString fault() const;
    void showState();

    Profile profile_;
    ClipProject rest_;
    std::filesystem::path settingsFile_;
    QFormLayout* form_;
    std::map<ProfileOutput, QLineEdit*> paths_;
    QLabel* fault_;
    QPushButton* accept_ = nullptr;
};

} // namespace posepress
