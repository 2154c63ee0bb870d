#include "codec/skeletal/adaptive/knot_solver.h"

#include "codec/skeletal/adaptive/rounding.h"

namespace posepress::adaptive {
namespace {

/// A lane that its links explain needs no knots.
void dropIdleLanes(std::span<const Rounder> rounders, std::span<const Target> targets, Grid grid, std::size_t laneCount,
                   TrackKnots& knots) {
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        Grid without = grid;
        without.setWidth(lane, 0);
        std::vector<LaneValues> multiples(targets.size());
        std::size_t knot = 0;
        while (knot < targets.size() && rounders[knot].round(targets[knot].best(), without, multiples[knot]))
            ++knot;
        if (knot == targets.size()) {
            grid = without;
            knots.multiples = std::move(multiples);
        }
    }
}

} // namespace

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
        if (knot == targets.size()) {
            dropIdleLanes(rounders, targets, grid, laneCount, knots);
            return knots;
        }
    }
    return std::nullopt;
}

} // namespace posepress::adaptive
