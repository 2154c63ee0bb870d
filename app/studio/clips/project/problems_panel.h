#pragma once

#include "codec/analysis/problems.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;

namespace posepress {

class ClipDocument;
class ProblemList;
class ProjectSurvey;

struct ClipProblem {
    std::size_t clip = 0;
    Problem problem;
};

/// The problems that could be seen or pass a tolerance: of all clips or of the current one, of one kind or of all,
/// largest first.
class ProblemsPanel : public QWidget {
    Q_OBJECT

public:
    ProblemsPanel(const ClipDocument& document, const ProjectSurvey& survey, QWidget* parent = nullptr);

signals:
    void problemChosen(posepress::ClipProblem problem);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void rankProblems();
    void showProblems();
    [[nodiscard]] QString nothingText() const;

    const ClipDocument& document_;
    const ProjectSurvey& survey_;
    std::vector<ClipProblem> ranked_;
    QCheckBox* onlyThisClip_;
    QComboBox* kind_;
    QLabel* note_;
    ProblemList* list_;
    QLabel* nothing_;
};

} // namespace posepress
