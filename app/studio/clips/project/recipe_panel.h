#pragma once

#include <QWidget>

class QListWidget;
class QPushButton;

namespace posepress {

class ClipDocument;
struct StepKind;

/// Lists, adds and removes the steps of a recipe. It is made from the table of steps, and knows none of them.
class RecipePanel : public QWidget {
    Q_OBJECT

public:
    explicit RecipePanel(ClipDocument& document, QWidget* parent = nullptr);

private:
    void askForStep(const StepKind& kind);
    void showSteps();

    ClipDocument& document_;
    QListWidget* list_;
    QPushButton* remove_;
};

} // namespace posepress
