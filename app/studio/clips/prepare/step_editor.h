#pragma once

#include "app/document/common/job.h"
#include "codec/clip/process/recipe.h"

class QDialog;

namespace posepress {

class ClipDocument;

/// Opens the dialog that suits a step, and has the panes show the clip that it is about.
class StepEditor : public QObject {
    Q_OBJECT

public:
    StepEditor(ClipDocument& document, QWidget* parent);

    /// Its fields start from the current clip.
    void add(const StepKind& kind);
    /// `added` is called once the user has agreed.
    void add(const Step& step, std::function<void()> added = nullptr);
    void edit(std::size_t index);
    [[nodiscard]] bool isSettled() const { return !job_.isRunning(); }

private:
    /// For the steps that are one typed value.
    void askForText(const StepKind& kind, std::optional<std::size_t> replaced);
    void openDialog(std::size_t index, const std::optional<Step>& added, std::function<void()> accepted);
    void showClipOf(const Step& step, bool isNew);

    ClipDocument& document_;
    QWidget* owner_;
    /// Applies the steps ahead of the edited one.
    Job job_;
};

/// Adds the current clip's mirror image, under a name of its own.
[[nodiscard]] MirrorClip mirrorOfCurrent(const ClipDocument& document);
[[nodiscard]] SplitClip splitOfCurrent(const ClipDocument& document, double fromSeconds,
                                       std::optional<double> toSeconds);

} // namespace posepress
