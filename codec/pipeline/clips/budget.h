#pragma once

#include "codec/pipeline/clips/pack_plan.h"

namespace posepress {

struct BudgetFit {
    /// The plan's shared settings with another tolerance, or other bits, for their codec.
    CompressionSettings shared;
    /// Of the whole pack. If it does not fit, these are the smallest that the codec can do.
    std::size_t bytes = 0;
    double maxErrorMm = 0;
    bool fits = false;
};

/// Finds the shared settings whose pack fits the budget with the least worst error by the codec. It keeps the codec,
/// and what bones and clips override. To fit one clip by its own bytes, give a plan of that clip with its settings as
/// the shared ones, and add packOverheadBytes to the budget.
[[nodiscard]] BudgetFit fitBudget(PackPlan plan, std::size_t budgetBytes, ResultCache& cache, const Work& work = {});

/// For a fit that does not fit: a sentence that gives the smallest size.
[[nodiscard]] std::string describeMiss(const BudgetFit& fit, std::size_t budgetBytes);

} // namespace posepress
