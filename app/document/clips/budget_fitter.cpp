#include "app/document/clips/budget_fitter.h"

#include "app/document/clips/project_edits.h"

namespace posepress {

BudgetFitter::BudgetFitter(ClipDocument& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &ClipDocument::opened, &job_, &Job::abandon);
    connect(&document, &ClipDocument::changed, this, [this] {
        if (job_.isRunning() && (document_.project() != project_ || document_.library() != library_.lock())) {
            job_.abandon();
            emit interrupted();
        }
    });
}

void BudgetFitter::fit(Budget budget) {
    document_.leaveProfile();
    project_ = document_.project();
    library_ = document_.library();
    const bool isForPack = budget.scope == Scope::AllClips;
    const PackPlan plan = isForPack
                              ? document_.plan()
                              : PackPlan{document_.library().get(), {document_.currentClip()}, document_.settings()};
    job_.start(
        tr("Fitting the budget"),
        [plan, budget, isForPack, cache = document_.cache(), keptAlive = document_.library()](const Work& work) {
            const std::size_t uncountedBytes = isForPack ? 0 : packOverheadBytes(*plan.library, plan.clips);
            BudgetFit fit = fitBudget(plan, budget.bytes + uncountedBytes, *cache, work);
            work.throwIfCancelled();
            fit.bytes -= uncountedBytes;
            return fit;
        },
        [this, budget, clip = document_.currentClip()](const BudgetFit& fit) {
            if (fit.fits)
                apply(budget, clip, fit);
            emit finished(budget, fit);
        });
}

void BudgetFitter::apply(Budget budget, std::size_t clip, const BudgetFit& fit) {
    document_.edit(tr("Fit to Budget"), [&](ClipProject& project) {
        if (budget.scope == Scope::ThisClip) {
            setClipSettings(project, *document_.library(), {{clip, fit.shared}});
        } else {
            project.settings = fit.shared;
            project.budgetBytes = budget.bytes;
        }
    });
}

} // namespace posepress
