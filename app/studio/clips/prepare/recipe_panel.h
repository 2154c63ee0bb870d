#pragma once

#include <QWidget>

class QListWidget;
class QPushButton;

namespace posepress {

class ClipDocument;
class StepEditor;

/// Lists the steps of a recipe in their order, to be added, edited, moved and removed. It is made from the table of
/// steps, and knows none of them.
class RecipePanel : public QWidget {
    Q_OBJECT

public:
    RecipePanel(ClipDocument& document, StepEditor& editor, QWidget* parent = nullptr);

    /// Selects the first step that cannot apply.
    void goToFault();

private:
    [[nodiscard]] QPushButton* makeAddButton();
    [[nodiscard]] QPushButton* makeButton(const char* id, const QString& text, const QKeySequence& key,
                                          const std::function<void(std::size_t)>& act);
    void swapSteps(std::size_t selected, std::size_t other);
    void showSteps();
    void updateButtons();

    ClipDocument& document_;
    StepEditor& editor_;
    QListWidget* list_;
    QPushButton* edit_ = nullptr;
    QPushButton* up_ = nullptr;
    QPushButton* down_ = nullptr;
    QPushButton* remove_ = nullptr;
};

/// Why a step cannot apply, for where the step itself is in sight. Empty if it can, or while that is not known.
[[nodiscard]] QString causeOfFault(const ClipDocument& document, std::size_t step);

} // namespace posepress
