#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace posepress {

class BudgetFitter;
class ClipDocument;
class ProjectSurvey;

/// The size of the pack against its budget, and the commands that fit it.
class BudgetBar : public QWidget {
    Q_OBJECT

public:
    BudgetBar(ClipDocument& document, const ProjectSurvey& survey, BudgetFitter& fitter, QWidget* parent = nullptr);

    [[nodiscard]] QAction* fitAction() const { return fitAction_; }

private:
    void askForBudget();
    [[nodiscard]] QString totalText() const;
    void showTotal();

    ClipDocument& document_;
    const ProjectSurvey& survey_;
    BudgetFitter& fitter_;
    QAction* fitAction_;
    QLabel* total_;
    QLabel* excess_;
    QPushButton* fitAgain_;
};

} // namespace posepress
