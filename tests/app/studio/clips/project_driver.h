#pragma once

#include "app/document/clips/project_survey.h"
#include "tests/app/studio/studio_driver.h"

class QTreeWidget;

namespace posepress::testing {

/// Also works the panels that edit a project.
class ProjectDriver : public StudioDriver {
public:
    /// Waits until every clip has been measured.
    [[nodiscard]] const ProjectSurvey& survey() const;
    [[nodiscard]] QTreeWidget& clipTable() const;
    /// The cells of one column, from the top.
    [[nodiscard]] QStringList clipColumn(int column) const;
    [[nodiscard]] QString label(const QString& name) const;
    /// What the named banner says. Empty while it is hidden.
    [[nodiscard]] QString notice(const QString& name) const;

    /// These wait until the window has settled.
    void showPanel(const QString& id) const;
    void click(const QString& buttonName) const;
    void clickClip(const QString& name) const;
    void clickClipHeading(int column) const;
    void clickBone(const QString& name, Qt::KeyboardModifiers modifiers = {}) const;
    /// In the first group.
    void clickProblem(int rank) const;
    /// Into the number beside the named slider.
    void type(const QString& sliderName, const QString& text) const;
    /// Through the dialog.
    void fit(Scope scope, std::size_t bytes) const;

    /// The pack that the command line makes from a settings file.
    [[nodiscard]] QByteArray compressWith(const QString& settingsFile) const;
};

} // namespace posepress::testing
