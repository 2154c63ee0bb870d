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
    project_ = document_.project();
    library_ = document_.library();
    const bool isForPack = budget.scope == Scope::AllClips;
    PackPlan recipe{document_.library().get(), {document_.currentClip()}, document_.settings(), {}, project_.fps};
    if (isForPack)
        recipe = {recipe.library, document_.packClips(), project_.settings, project_.clipOverrides, project_.fps};

    job_.start(
        tr("Fitting the budget"),
        [recipe, budget, isForPack, keptAlive = document_.library()](const Work& work) {
            const std::size_t uncountedBytes = isForPack ? 0 : packOverheadBytes(recipe);
            BudgetFit fit = fitBudget(recipe, budget.bytes + uncountedBytes, work);
            work.throwIfCancelled();
            fit.bytes -= uncountedBytes;
            return fit;
        },
        [this, budget, clip = document_.currentClipName()](const BudgetFit& fit) {
            if (fit.fits)
                apply(budget, clip, fit);
            emit finished(budget, fit);
        });
}

void BudgetFitter::apply(Budget budget, const std::string& clip, const BudgetFit& fit) {
    document_.editProject(tr("Fit to Budget"), [&](Project& project) {
        if (budget.scope == Scope::ThisClip) {
            setClipSettings(project, clip, fit.shared);
        } else {
            project.settings = fit.shared;
            project.budgetBytes = budget.bytes;
        }
    });
}

} // namespace posepress
