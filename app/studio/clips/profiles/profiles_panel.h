#pragma once

#include "codec/io/clips/profile.h"

#include <QWidget>

class QAction;
class QLabel;
class QPushButton;

namespace posepress {

class ClipDocument;
class DocumentFiles;
class ProfileSurvey;
class ProfileTable;
struct Command;

/// The table that compares a project's profiles, with the commands that edit them and show one in the panes.
class ProfilesPanel : public QWidget {
    Q_OBJECT

public:
    ProfilesPanel(ClipDocument& document, ProfileSurvey& survey, const DocumentFiles& files, QWidget* parent = nullptr);

private:
    /// The command is also in the table's context menu.
    QPushButton* makeButton(const Command& command, const std::function<void()>& act);
    /// Nothing for the project's own row.
    [[nodiscard]] std::optional<std::size_t> currentProfile() const;
    [[nodiscard]] std::string unusedName(const QString& wanted) const;
    /// `replaced` is nothing for a new profile.
    void openDialog(const QString& title, const Profile& start, std::optional<std::size_t> replaced);
    void editCurrent();
    void duplicateCurrent();
    void removeCurrent();
    /// The current row's profile, or the project for one that has no result.
    void showCurrentInPanes();
    void showRows();
    void updateButtons();

    ClipDocument& document_;
    ProfileSurvey& survey_;
    const DocumentFiles& files_;
    ProfileTable* table_;
    QLabel* hint_;
    QPushButton* edit_;
    QPushButton* duplicate_;
    QPushButton* remove_;
    QPushButton* show_;
    QPushButton* resume_;
};

} // namespace posepress
