#pragma once

#include "codec/skeletal/adaptive/target.h"

namespace posepress::adaptive {

using LaneOrder = std::array<std::uint8_t, maxLanes>;

/// The odd multiples of a unit that each lane can store.
struct Grid {
    LaneValues units{};
    LaneValues perUnit{};
    /// The largest multiple: 2^width - 1, so zero for a lane without bits.
    LaneValues limits{};

    void setUnit(std::size_t lane, std::int32_t unitCode);
    void setWidth(std::size_t lane, std::uint32_t bits) { limits[lane] = static_cast<float>((1U << bits) - 1); }
};

/// How a track's lanes are best rounded over some frames.
struct RoundingPlan {
    /// The lane that matters least goes first, so that the finer ones can make up for its rounding.
    LaneOrder order{0, 1, 2};
    /// The codes of units so coarse that rounding seldom meets all the targets.
    LaneIntegers unitCodes{};
};

[[nodiscard]] RoundingPlan planRounding(std::span<const Target> targets, std::size_t laneCount);

/// The code of the largest unit up to `unit`, within the range of codes.
[[nodiscard]] std::int32_t unitCodeBelow(float unit);

/// Finds multiples on a grid that one target accepts. Each lane is rounded in turn, aiming at what best makes up for
/// the lanes before it, which is Babai's nearest-plane method.
class Rounder {
public:
    Rounder() = default;
    Rounder(const Target& target, const LaneOrder& order, std::size_t laneCount);

    /// `wanted` is what the multiples are to add up to: the target's best lanes less what is predicted.
    [[nodiscard]] bool round(const LaneValues& wanted, const Grid& grid, LaneValues& multiples) const;

private:
    /// How far the later lanes should move for an error in the earlier ones.
    struct Sequence {
        LaneOrder lanes;
        float secondByFirst, thirdByFirst, thirdBySecond;
    };

    const Target* target_ = nullptr;
    std::size_t laneCount_ = 0;
    /// The planned order, and that order with each other lane moved to the front.
    std::array<Sequence, maxLanes> sequences_{};
};

/// The fewest bits whose odd multiples reach this size.
[[nodiscard]] std::uint32_t widthFor(float largestMultiple);

} // namespace posepress::adaptive
