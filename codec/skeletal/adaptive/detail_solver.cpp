#include "codec/skeletal/adaptive/detail_solver.h"

#include "codec/skeletal/adaptive/lane_codes.h"
#include "codec/skeletal/adaptive/rounding.h"

#include <algorithm>

namespace posepress::adaptive {
namespace {

using namespace runtime::format;

using NodeValues = std::array<LaneValues, maxSegmentFrames>;
using LaneWidths = std::array<std::uint8_t, maxLanes>;

constexpr std::size_t failed = std::numeric_limits<std::size_t>::max();

LaneValues knotLine(const SegmentShape& shape, const SegmentEnds& ends, std::uint32_t frame) {
    LaneValues lanes{};
    for (std::size_t lane = 0; lane < maxLanes; ++lane) {
        lanes[lane] = betweenKnots(ends.firstMultiples[lane], ends.lastMultiples[lane], frame, shape.frames()) *
                      unitOfCode(ends.knotUnitCodes[lane]);
    }
    return lanes;
}

LaneValues predictedMultiples(const Node& node, std::span<const LaneValues> multiples) {
    LaneValues sum{};
    for (const Node::Ancestor& ancestor : std::span(node.ancestors).first(node.ancestorCount)) {
        for (std::size_t lane = 0; lane < maxLanes; ++lane)
            sum[lane] += multiples[ancestor.node][lane] * ancestor.weight;
    }
    return sum;
}

/// The nearest offset below that a segment can store, or else the lowest.
std::int32_t storableOffset(std::int32_t offset) {
    return *(std::upper_bound(std::begin(unitOffsetOfCode) + 1, std::end(unitOffsetOfCode), offset) - 1);
}

class DetailSearch {
public:
    DetailSearch(const SegmentShape& shape, const SegmentEnds& ends, std::span<const Target> targets,
                 std::size_t laneCount)
        : shape_(shape), ends_(ends), laneCount_(laneCount), plan_(planRounding(targets, laneCount)) {
        for (std::size_t node = 0; node < targets.size(); ++node) {
            rounders_[node] = Rounder(targets[node], plan_.order, laneCount);
            const LaneValues line = knotLine(shape, ends, shape.nodes()[node].frame);
            for (std::size_t lane = 0; lane < maxLanes; ++lane)
                offLine_[node][lane] = targets[node].best()[lane] - line[lane];
        }
    }

    std::optional<TrackDetails> run() {
        // Units finer than the coarsest that pass can still be cheaper: widths are whole bits, and exact coarse
        // levels may leave nothing for the fine ones to store.
        constexpr int mostRefinement = 48;
        constexpr int furtherTries = 2;
        int lastRefinement = mostRefinement;
        for (int refinement = 0; refinement <= lastRefinement; ++refinement) {
            const LaneIntegers& codes = plan_.unitCodes;
            tryUnits({codes[0] - refinement, codes[1] - refinement, codes[2] - refinement});
            if (bestBits_ != failed)
                lastRefinement = std::min(lastRefinement, refinement + furtherTries);
        }
        if (bestBits_ == failed)
            return std::nullopt;

        // Lanes share the room that the targets leave, so one may gain a bit while the others lose none.
        constexpr int mostRounds = 3;
        for (int round = 0; round < mostRounds; ++round) {
            const std::size_t bitsBefore = bestBits_;
            for (std::size_t lane = 0; lane < laneCount_; ++lane) {
                for (const int change : {4, 3, 2, 1, -1, -2}) {
                    LaneIntegers codes = best_.unitCodes;
                    codes[lane] += change;
                    tryUnits(codes);
                }
            }
            if (bestBits_ == bitsBefore)
                break;
        }
        return std::move(best_);
    }

private:
    void tryUnits(LaneIntegers codes) {
        for (std::size_t lane = 0; lane < maxLanes; ++lane) {
            const std::int32_t knotCode = ends_.knotUnitCodes[lane];
            codes[lane] = lane < laneCount_ ? knotCode + storableOffset(codes[lane] - knotCode) : 0;
            grid_.setUnit(lane, codes[lane]);
        }
        if (bestBits_ == 0 || std::find(tried_.begin(), tried_.end(), codes) != tried_.end())
            return;
        tried_.push_back(codes);

        // The codes may give a coarse tier bits that it does not need. Its details cannot then be zero.
        leastCoarse_ = {};
        while (!tryWidths(codes)) {
        }
    }

    /// False if it has raised one of the least widths, and is to be called again.
    bool tryWidths(const LaneIntegers& unitCodes) {
        std::array<LaneWidths, tierCount> widths{};
        std::size_t bits = 0;
        for (std::size_t tier = tierCount; tier-- > 0;) {
            if (!fitTier(tier, widths[tier]))
                return true;
            for (const std::uint8_t width : widths[tier])
                bits += width * (shape_.tierEnd(tier) - shape_.tierBegin(tier));
            if (bits >= bestBits_)
                return true;
        }
        std::array<LaneCodes, maxLanes> codes{};
        bool holds = true;
        bits = 0;
        for (std::size_t lane = 0; lane < laneCount_; ++lane) {
            codes[lane] = cheapestCodes(shape_, {widths[0][lane], widths[1][lane], widths[2][lane], widths[3][lane]},
                                        unitCodes[lane] - ends_.knotUnitCodes[lane]);
            bits += detailBits(shape_, codes[lane]);
            if (shape_.tierEnd(coarseTier) > 0 && widths[coarseTier][lane] == 0 && codes[lane].width(coarseTier) > 0) {
                leastCoarse_[lane] = 1;
                holds = false;
            }
        }
        if (bits >= bestBits_)
            return true;
        if (holds) {
            bestBits_ = bits;
            best_.unitCodes = unitCodes;
            best_.codes = codes;
            best_.multiples.assign(multiples_.begin(), multiples_.begin() + shape_.nodes().size());
        }
        return holds;
    }

    /// Rounds a tier with all the bits it wants, then takes bits away for as long as the targets still accept it.
    bool fitTier(std::size_t tier, LaneWidths& widths) {
        const std::size_t begin = shape_.tierBegin(tier);
        const std::size_t end = shape_.tierEnd(tier);
        if (begin == end)
            return true;
        for (std::size_t lane = 0; lane < laneCount_; ++lane)
            grid_.setWidth(lane, maxFieldBits);
        for (std::size_t node = begin; node < end; ++node) {
            predict(node);
            if (!rounders_[node].round(wanted_[node], grid_, multiples_[node]))
                return false;
        }
        for (std::size_t lane = 0; lane < laneCount_; ++lane) {
            widths[lane] = static_cast<std::uint8_t>(widthFor(std::abs(multiples_[widestNode(tier, lane)][lane])));
            grid_.setWidth(lane, widths[lane]);
        }
        for (std::size_t turn = 0; turn < laneCount_; ++turn) {
            const std::size_t lane = plan_.order[turn];
            while (widths[lane] > (tier == coarseTier ? leastCoarse_[lane] : 0) &&
                   narrow(tier, lane, widths[lane] - 1U))
                --widths[lane];
            grid_.setWidth(lane, widths[lane]);
        }
        return true;
    }

    /// Leaves the multiples as they were unless the whole tier fits the new width.
    bool narrow(std::size_t tier, std::size_t lane, std::uint32_t width) {
        // A detail this many units past the limit is out of reach of any target.
        constexpr float hopelessUnits = 6;
        grid_.setWidth(lane, width);
        const std::size_t widest = widestNode(tier, lane);
        LaneValues trial{};
        if (std::abs(multiples_[widest][lane]) > grid_.limits[lane] + hopelessUnits ||
            !rounders_[widest].round(wanted_[widest], grid_, trial))
            return false;

        const auto begin = static_cast<std::ptrdiff_t>(shape_.tierBegin(tier));
        const auto end = static_cast<std::ptrdiff_t>(shape_.tierEnd(tier));
        std::copy(multiples_.begin() + begin, multiples_.begin() + end, saved_.begin() + begin);
        // Only in the coarse tier do nodes predict each other.
        const bool isLinked = tier == coarseTier;
        for (std::size_t node = shape_.tierBegin(tier); node < shape_.tierEnd(tier); ++node) {
            if (isLinked)
                predict(node);
            else if (std::abs(multiples_[node][lane]) <= grid_.limits[lane])
                continue;
            if (!rounders_[node].round(wanted_[node], grid_, multiples_[node])) {
                std::copy(saved_.begin() + begin, saved_.begin() + end, multiples_.begin() + begin);
                return false;
            }
        }
        return true;
    }

    void predict(std::size_t node) {
        const LaneValues predicted = predictedMultiples(shape_.nodes()[node], multiples_);
        for (std::size_t lane = 0; lane < maxLanes; ++lane)
            wanted_[node][lane] = offLine_[node][lane] - predicted[lane] * grid_.units[lane];
    }

    std::size_t widestNode(std::size_t tier, std::size_t lane) const {
        std::size_t widest = shape_.tierBegin(tier);
        for (std::size_t node = widest + 1; node < shape_.tierEnd(tier); ++node)
            widest = std::abs(multiples_[node][lane]) > std::abs(multiples_[widest][lane]) ? node : widest;
        return widest;
    }

    const SegmentShape& shape_;
    const SegmentEnds& ends_;
    std::size_t laneCount_;
    RoundingPlan plan_;
    std::array<Rounder, maxSegmentFrames> rounders_;
    /// How far each node's best lanes are from the line between the knots.
    NodeValues offLine_{};

    Grid grid_;
    LaneWidths leastCoarse_{};
    NodeValues wanted_{};
    NodeValues multiples_{};
    NodeValues saved_{};

    std::vector<LaneIntegers> tried_;
    TrackDetails best_;
    std::size_t bestBits_ = failed;
};

} // namespace

std::optional<TrackDetails> solveDetails(const SegmentShape& shape, const SegmentEnds& ends,
                                         std::span<const Target> targets, std::size_t laneCount) {
    if (targets.empty()) {
        const LaneCodes none = cheapestCodes(shape, {}, 0);
        return TrackDetails{ends.knotUnitCodes, {none, none, none}, {}};
    }
    return DetailSearch(shape, ends, targets, laneCount).run();
}

LaneValues decodeNode(const SegmentShape& shape, const SegmentEnds& ends, const TrackDetails& details,
                      std::size_t node) {
    LaneValues lanes = knotLine(shape, ends, shape.nodes()[node].frame);
    const LaneValues predicted = predictedMultiples(shape.nodes()[node], details.multiples);
    for (std::size_t lane = 0; lane < maxLanes; ++lane)
        lanes[lane] += (predicted[lane] + details.multiples[node][lane]) * unitOfCode(details.unitCodes[lane]);
    return lanes;
}

} // namespace posepress::adaptive
