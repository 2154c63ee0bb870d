#include "app/studio/clips/profiles/profiles_panel.h"

#include "app/studio/clips/profiles/profile_dialog.h"
#include "app/studio/clips/profiles/profile_table.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/document_files.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"

#include <QPushButton>

namespace posepress {

ProfilesPanel::ProfilesPanel(ClipDocument& document, ProfileSurvey& survey, const DocumentFiles& files, QWidget* parent)
    : QWidget(parent), document_(document), survey_(survey), files_(files), table_(new ProfileTable),
      hint_(plainLabel(tr("Add profiles to ship these clips in other ways too: for PC, mobile or far away."),
                       TextStyle::Muted)),
      resume_(new QPushButton(tr("Resume Measuring"))) {
    table_->setContextMenuPolicy(Qt::ActionsContextMenu);
    hint_->setAlignment(Qt::AlignCenter);
    hint_->setWordWrap(true);
    hint_->setAttribute(Qt::WA_TransparentForMouseEvents);
    stackIn(table_->viewport(), {hint_})->layout()->setContentsMargins(0, fontMetrics().height(), 0, 0);

    QPushButton* add = makeButton({"addProfile", tr("Add…"), {Qt::Key_Insert}},
                                  [this] { openDialog(tr("Add Profile"), {unusedName(tr("mobile"))}, std::nullopt); });
    edit_ = makeButton({"editProfile", tr("Edit…"), {Qt::Key_Return}, {}, tr("Rename or change the profile")},
                       [this] { editCurrent(); });
    duplicate_ = makeButton({"duplicateProfile", tr("Duplicate…")}, [this] { duplicateCurrent(); });
    remove_ = makeButton({"removeProfile", tr("Remove"), {Qt::Key_Delete}}, [this] { removeCurrent(); });
    show_ = makeButton(
        {"showProfile", tr("Show in Panes"), {}, {}, tr("Play and inspect the clips as this profile has them")},
        [this] { document_.shownProfile() ? document_.leaveProfile() : showCurrentInPanes(); });
    show_->setCheckable(true);
    resume_->setObjectName("resumeProfiles");
    auto* gap = new QWidget;
    QWidget* buttons = rowOf({add, edit_, duplicate_, remove_, gap, resume_, show_}, gap, {4, 3, 4, 3});
    buttons->layout()->setSpacing(3);
    buttons->setStyleSheet("QPushButton { padding: 2px 9px; }"
                           "QPushButton:checked { background: palette(highlight); color: palette(highlighted-text); }");
    stackIn(this, {table_, buttons}, table_);

    connect(resume_, &QPushButton::clicked, &survey, &ProfileSurvey::resume);
    connect(&survey, &ProfileSurvey::changed, this, &ProfilesPanel::showRows);
    connect(&document, &Document::changed, this, &ProfilesPanel::updateButtons);
    connect(table_, &QTreeWidget::itemDoubleClicked, edit_, &QPushButton::click);
    connect(table_, &QTreeWidget::currentItemChanged, this, [this] {
        if (document_.shownProfile())
            showCurrentInPanes();
        updateButtons();
    });
    updateButtons();
}

QPushButton* ProfilesPanel::makeButton(const Command& command, const std::function<void()>& act) {
    auto* button = new QPushButton(command.text);
    QAction* action = makeAction(command, button, [button] { button->click(); });
    action->setShortcutContext(Qt::WidgetShortcut);
    table_->addAction(action);
    button->setObjectName(command.id);
    button->setToolTip(action->toolTip());
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, act);
    return button;
}

std::optional<std::size_t> ProfilesPanel::currentProfile() const {
    const std::size_t row = table_->currentRow();
    return row > 0 && row <= document_.project().profiles.size() ? std::optional(row - 1) : std::nullopt;
}

std::string ProfilesPanel::unusedName(const QString& wanted) const {
    std::string name = wanted.toStdString();
    for (int number = 2; findProfile(document_.project().profiles, name) != nullptr; ++number)
        name = wanted.toStdString() + "-" + std::to_string(number);
    return name;
}

void ProfilesPanel::openDialog(const QString& title, const Profile& start, std::optional<std::size_t> replaced) {
    if (!document_.isOpen())
        return;
    ClipProject rest = document_.project();
    if (replaced)
        rest.profiles.erase(rest.profiles.begin() + static_cast<std::ptrdiff_t>(*replaced));
    const Path home = Path(canonicalPath(absolute(files_.homePath()).parent_path())) /
                      (files_.exportName().toStdString() + ".posepress.json");
    auto* dialog = new ProfileDialog(start, std::move(rest), document_.source()->library, home, window());
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(&document_, &Document::opened, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [this, dialog, title, replaced] {
        const std::size_t place = replaced.value_or(document_.project().profiles.size());
        document_.edit(title, [&](ClipProject& project) {
            project.profiles.resize(std::max(project.profiles.size(), place + 1));
            project.profiles[place] = dialog->profile();
        });
        table_->setCurrentRow(place + 1);
    });
    dialog->open();
}

void ProfilesPanel::editCurrent() {
    if (const std::optional<std::size_t> place = currentProfile())
        openDialog(tr("Edit Profile"), document_.project().profiles[*place], place);
}

void ProfilesPanel::duplicateCurrent() {
    const std::optional<std::size_t> place = currentProfile();
    if (!place)
        return;
    Profile copy = document_.project().profiles[*place];
    copy.name = unusedName(toQString(copy.name));
    // Two profiles cannot write one file.
    for (auto& [output, path] : copy.outputs)
        path.reset();
    openDialog(tr("Duplicate Profile"), copy, std::nullopt);
}

void ProfilesPanel::removeCurrent() {
    if (const std::optional<std::size_t> place = currentProfile())
        document_.edit(tr("Remove Profile"), [offset = static_cast<std::ptrdiff_t>(*place)](ClipProject& project) {
            project.profiles.erase(project.profiles.begin() + offset);
        });
}

void ProfilesPanel::showCurrentInPanes() {
    const ProfileSurvey::Row& row = survey_.rows().at(table_->currentRow());
    if (currentProfile() && row.isUpToDate && row.outcome && row.outcome->built)
        document_.showProfile(row.profile.name, row.outcome->built);
    else
        document_.leaveProfile();
}

void ProfilesPanel::showRows() {
    table_->showRows(document_.project(), survey_.rows());
    updateButtons();
}

void ProfilesPanel::updateButtons() {
    const std::vector<ProfileSurvey::Row>& rows = survey_.rows();
    const bool isProfile = currentProfile() && table_->currentRow() < rows.size();
    const ProfileSurvey::Row* row = isProfile ? &rows[table_->currentRow()] : nullptr;
    for (QPushButton* button : {edit_, duplicate_, remove_})
        button->setEnabled(isProfile);
    show_->setChecked(document_.shownProfile().has_value());
    show_->setEnabled(show_->isChecked() || (row != nullptr && row->isUpToDate && row->outcome && row->outcome->built));
    resume_->setVisible(survey_.isPaused());
    hint_->setVisible(document_.project().profiles.empty());
    for (QAction* action : table_->actions())
        action->setEnabled(static_cast<QWidget*>(action->parent())->isEnabled());
}

} // namespace posepress
