#include "codec/skeletal/adaptive/rounding.h"

#include <posepress/format/adaptive.h>

#include <algorithm>
#include <bit>

namespace posepress::adaptive {
namespace {

using namespace runtime::format;

/// Not a number counts as the lowest multiple, which then fails its target.
float nearestMultiple(float units, float limit) {
    const float clamped = std::min(limit, std::max(-limit, units));
    const auto whole = static_cast<std::int32_t>(clamped);
    return std::min(limit, static_cast<float>((whole - (clamped < 0 ? 1 : 0)) | 1));
}

/// What is left of a covariance once one lane is known.
Eigen::Matrix3f given(const Eigen::Matrix3f& spread, Eigen::Index lane) {
    return spread - spread.col(lane) * (spread.row(lane) / spread(lane, lane));
}

} // namespace

void Grid::setUnit(std::size_t lane, std::int32_t unitCode) {
    units[lane] = unitOfCode(unitCode);
    perUnit[lane] = 1 / units[lane];
}

std::int32_t unitCodeBelow(float unit) {
    const float inRange = std::min(unitOfCode(255), std::max(unitOfCode(0), unit));
    return static_cast<std::int32_t>((std::bit_cast<std::uint32_t>(inRange) - unitBias) >> unitCodeShift);
}

std::uint32_t widthFor(float largestMultiple) {
    return static_cast<std::uint32_t>(std::bit_width(static_cast<std::uint32_t>(largestMultiple)));
}

RoundingPlan planRounding(std::span<const Target> targets, std::size_t laneCount) {
    Eigen::Matrix3f mean = Eigen::Matrix3f::Zero();
    for (const Target& target : targets)
        mean += target.spread();
    RoundingPlan plan;
    for (std::size_t turn = 0; turn + 1 < laneCount; ++turn) {
        auto* const next = plan.order.begin() + turn;
        std::iter_swap(next, std::max_element(next, plan.order.begin() + laneCount,
                                              [&](int a, int b) { return mean(a, a) < mean(b, b); }));
        mean = given(mean, *next);
    }

    // The spread adds up all points, while only the worst counts, and the searches only go finer from here.
    constexpr float hopefulness = 2.4F;
    LaneValues curvatures{};
    for (const Target& target : targets) {
        Eigen::Matrix3f spread = target.spread();
        for (std::size_t turn = 0; turn < laneCount; ++turn) {
            const std::uint8_t lane = plan.order[turn];
            curvatures[lane] += 1 / spread(lane, lane);
            spread = given(spread, lane);
        }
    }
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        const float meanCurvature = curvatures[lane] / static_cast<float>(targets.size());
        plan.unitCodes[lane] = unitCodeBelow(hopefulness / std::sqrt(meanCurvature * static_cast<float>(laneCount)));
    }
    return plan;
}

Rounder::Rounder(const Target& target, const LaneOrder& order, std::size_t laneCount)
    : target_(&target), laneCount_(laneCount) {
    const Eigen::Matrix3f& spread = target.spread();
    for (std::size_t front = 0; front < laneCount; ++front) {
        LaneOrder lanes = order;
        std::rotate(lanes.begin(), lanes.begin() + front, lanes.begin() + front + 1);
        const auto [first, second, third] = lanes;
        const float secondByFirst = spread(second, first) / spread(first, first);
        const float thirdByFirst = spread(third, first) / spread(first, first);
        const float thirdBySecond = (spread(third, second) - thirdByFirst * spread(first, second)) /
                                    (spread(second, second) - secondByFirst * spread(first, second));
        sequences_[front] = {lanes, secondByFirst, thirdByFirst, thirdBySecond};
    }
}

bool Rounder::round(const LaneValues& wanted, const Grid& grid, LaneValues& multiples) const {
    // A lane that is held back by its width cannot make up for others, so they make up for it.
    std::size_t front = 0;
    float worstOverreach = 0;
    for (std::size_t turn = 0; turn < laneCount_; ++turn) {
        const std::uint8_t lane = sequences_[0].lanes[turn];
        const float overreach = std::abs(wanted[lane]) * grid.perUnit[lane] - grid.limits[lane];
        if (overreach > worstOverreach) {
            worstOverreach = overreach;
            front = turn;
        }
    }
    const Sequence& sequence = sequences_[front];

    // If the nearest multiples fail, each lane in turn tries the one on the other side.
    for (std::size_t attempt = 0; attempt <= laneCount_; ++attempt) {
        LaneValues offset{};
        const auto roundLane = [&](std::size_t turn, float aim) {
            const std::uint8_t lane = sequence.lanes[turn];
            const float units = (wanted[lane] + aim) * grid.perUnit[lane];
            float multiple = nearestMultiple(units, grid.limits[lane]);
            if (attempt == turn + 1)
                multiple =
                    std::clamp(multiple + (units > multiple ? 2.0F : -2.0F), -grid.limits[lane], grid.limits[lane]);
            multiples[lane] = multiple;
            offset[lane] = multiple * grid.units[lane] - wanted[lane];
            return offset[lane] - aim;
        };
        const float firstMiss = roundLane(0, 0);
        if (laneCount_ > 1) {
            const float secondMiss = roundLane(1, sequence.secondByFirst * firstMiss);
            if (laneCount_ > 2)
                roundLane(2, sequence.thirdByFirst * firstMiss + sequence.thirdBySecond * secondMiss);
        }
        if (target_->accepts(offset))
            return true;
    }
    return false;
}

} // namespace posepress::adaptive
