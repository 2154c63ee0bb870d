#include "codec/skeletal/adaptive/knot_solver.h"

#include "codec/skeletal/adaptive/rounding.h"

namespace posepress::adaptive {

std::optional<TrackKnots> solveKnots(std::span<const Target> targets, std::size_t laneCount,
                                     const LaneValues& largestUnits) {
    const RoundingPlan plan = planRounding(targets, laneCount);
    std::vector<Rounder> rounders;
    rounders.reserve(targets.size());
    for (const Target& target : targets)
        rounders.emplace_back(target, plan.order, laneCount);

    constexpr std::int32_t mostRefinement = 48;
    TrackKnots knots{{}, std::vector<LaneValues>(targets.size())};
    for (std::int32_t refinement = 0; refinement <= mostRefinement; ++refinement) {
        Grid grid;
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            knots.unitCodes[lane] = std::clamp(plan.unitCodes[lane] - refinement, 0, unitCodeBelow(largestUnits[lane]));
            grid.setUnit(lane, knots.unitCodes[lane]);
            grid.setWidth(lane, runtime::format::maxFieldBits);
        }
        std::size_t knot = 0;
        while (knot < targets.size() && rounders[knot].round(targets[knot].best(), grid, knots.multiples[knot]))
            ++knot;
        if (knot == targets.size())
            return knots;
    }
    return std::nullopt;
}

} // namespace posepress::adaptive
