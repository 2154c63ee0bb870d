#pragma once

#include "codec/io/clips/clip_project.h"

#include <QDialog>

class QLabel;

namespace posepress {

class ClipDocument;

/// Edits one step of the recipe. Each change goes to the document at once, so the panes preview it. Together they are
/// one undo step, and Cancel takes them back.
class StepDialog : public QDialog {
    Q_OBJECT

public:
    /// `before` is what the steps ahead of `index` give. With `added`, that step is first put in there.
    StepDialog(ClipDocument& document, std::size_t index, const std::optional<Step>& added,
               std::shared_ptr<const Library> before, QWidget* parent);

    /// It waits for the step to be applied, and stays open if that fails.
    void done(int result) override;

signals:
    void stepChanged(const posepress::Step& step);

private:
    void apply(const ClipProject& wanted);
    void applyStep();
    void showOutcome();
    [[nodiscard]] QString cause() const;

    ClipDocument& document_;
    std::size_t index_;
    bool isNew_;
    ClipProject original_;
    Step step_;
    QLabel* fault_;
    bool isAccepting_ = false;
};

} // namespace posepress
