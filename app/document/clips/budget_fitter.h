#pragma once

#include "app/document/clips/clip_document.h"
#include "codec/pipeline/clips/budget.h"

namespace posepress {

struct Budget {
    /// The whole pack, or the current clip's own bytes.
    Scope scope = Scope::AllClips;
    std::size_t bytes = 0;
};

/// Finds the settings that fit a document to a budget, off the UI thread, and applies them as one undo step.
class BudgetFitter : public QObject {
    Q_OBJECT

public:
    explicit BudgetFitter(ClipDocument& document, QObject* parent = nullptr);

    /// The project remembers the budget of its pack, once that is met.
    void fit(Budget budget);
    [[nodiscard]] Job& job() { return job_; }

signals:
    /// The fit's bytes count what the budget does. If it does not fit, nothing has changed.
    void finished(posepress::Budget budget, const posepress::BudgetFit& fit);
    /// The project has changed under a fit, whose result would have undone that change.
    void interrupted();

private:
    void apply(Budget budget, std::size_t clip, const BudgetFit& fit);

    ClipDocument& document_;
    /// What the running fit started from.
    ClipProject project_;
    std::weak_ptr<const Library> library_;
    Job job_;
};

} // namespace posepress
