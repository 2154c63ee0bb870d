#include "codec/skeletal/adaptive/links.h"

#include "codec/skeletal/adaptive/segment_shape.h"

#include <Eigen/LU>

#include <bit>
#include <numeric>

namespace posepress::adaptive {
namespace {

using namespace runtime::format;
using Eigen::VectorXf;

constexpr int mostLinksPerLane = 3;

/// Stands for what segments will store: each frame's distance from the line between its coarser neighbours. The
/// largest in a block sets the width of all in it.
class Bends {
public:
    explicit Bends(std::size_t frameCount) {
        constexpr std::size_t mostWindows = 32;
        const std::size_t span = frameCount - 1;
        const std::size_t allWindows = (span + maxSegmentFrames - 1) / maxSegmentFrames;
        const std::size_t windows = std::min(allWindows, mostWindows);
        scale_ = static_cast<float>(allWindows) / static_cast<float>(windows);
        for (std::size_t window = 0; window < windows; ++window) {
            const std::size_t index = window * allWindows / windows;
            addWindow(span * index / allWindows, span * (index + 1) / allWindows);
        }
        // The knots of a whole clip have one width.
        for (std::size_t knot = 0; knot <= windows; ++knot)
            samples_.push_back({span * knot / windows, 0, 0, 0, 0});
        blockEnds_.push_back(size());
    }

    [[nodiscard]] Eigen::Index size() const { return std::ssize(samples_); }

    /// In units of the lane's leeway.
    [[nodiscard]] VectorXf of(const LaneTrack& track, std::size_t lane) const {
        VectorXf bends(size());
        std::ranges::transform(samples_, bends.begin(), [&](const Sample& at) {
            return (track.source[at.frame][lane] - at.beforeShare * track.source[at.before][lane] -
                    at.afterShare * track.source[at.after][lane]) /
                   track.leeway[lane];
        });
        return bends;
    }

    /// Estimates the bits of a whole lane, and how much a squared unit in each bend adds to them.
    float bitsOf(const VectorXf& bends, float squaredNoise, VectorXf* weights = nullptr) const {
        // Bends below the leeway cost next to nothing.
        constexpr float leastPower = 0.5F;
        float bits = 0;
        Eigen::Index start = 0;
        for (const Eigen::Index end : blockEnds_) {
            const auto count = static_cast<float>(end - start);
            const float power = leastPower + squaredNoise + bends.segment(start, end - start).squaredNorm() / count;
            // A float's bits are nearly its logarithm.
            bits += count * 0x1p-24F *
                    static_cast<float>(std::bit_cast<std::int32_t>(power) - std::bit_cast<std::int32_t>(1.0F));
            if (weights != nullptr)
                weights->segment(start, end - start).setConstant(1 / power);
            start = end;
        }
        return bits * scale_;
    }

private:
    struct Sample {
        std::size_t frame, before, after;
        float beforeShare, afterShare;
    };

    void addWindow(std::size_t first, std::size_t last) {
        for (std::uint32_t level = 0; level < levelCount; ++level) {
            const std::size_t half = std::size_t{1} << level;
            for (std::size_t frame = first + half; frame < last; frame += 2 * half) {
                const std::size_t after = std::min(frame + half, last);
                const float share = static_cast<float>(half) / static_cast<float>(after - frame + half);
                samples_.push_back({frame, frame - half, after, 1 - share, share});
            }
            if ((level < coarseTier || level + 1 == levelCount) &&
                size() > (blockEnds_.empty() ? 0 : blockEnds_.back()))
                blockEnds_.push_back(size());
        }
    }

    std::vector<Sample> samples_;
    std::vector<Eigen::Index> blockEnds_;
    float scale_ = 1;
};

/// Greedy regression of each lane on those before it in its part.
class LinkFinder {
public:
    LinkFinder(ClipPlan& plan, const PartPlan& part) : plan_(plan), bends_(plan.original.frameCount) {
        for (const std::size_t index : part.tracks) {
            const LaneTrack& track = plan.laneTracks[index];
            linksLeft_ -= track.followers.size() * track.laneCount;
            for (std::size_t lane = 0; lane < track.laneCount; ++lane)
                lanes_.push_back({index, lane});
        }
        table_.resize(bends_.size(), std::ssize(lanes_));
        for (Eigen::Index column = 0; column < table_.cols(); ++column)
            table_.col(column) = bends_.of(trackAt(column), laneAt(column).lane);
        squares_ = table_.cwiseAbs2();
    }

    void run(const Work& work) {
        for (Eigen::Index column = 1; column < table_.cols(); ++column) {
            work.throwIfCancelled();
            Fit fit{.left = table_.col(column), .bits = bends_.bitsOf(table_.col(column), 0)};
            while (fit.count < mostLinksPerLane && linksLeft_ > 0 && improve(column, fit))
                --linksLeft_;
            adopt(column, fit);
        }
    }

private:
    struct Fit {
        int count = 0;
        std::array<Eigen::Index, mostLinksPerLane> sources{};
        /// Between lanes in units of their leeways.
        Eigen::Vector3f factors = Eigen::Vector3f::Zero();
        VectorXf left;
        float bits = 0;
    };

    /// What the rounding of a source passes on, in squared leeways.
    static constexpr float sourceNoise = 0.3F;

    [[nodiscard]] LaneIndex laneAt(Eigen::Index column) const { return lanes_[static_cast<std::size_t>(column)]; }
    [[nodiscard]] LaneTrack& trackAt(Eigen::Index column) const { return plan_.laneTracks[laneAt(column).track]; }
    [[nodiscard]] double leewayAt(Eigen::Index column) const { return trackAt(column).leeway[laneAt(column).lane]; }

    /// What a looping track stores must loop too.
    [[nodiscard]] bool mayLink(Eigen::Index column, Eigen::Index source) const {
        return plan_.closesLoop.empty() || !plan_.closesLoop[laneAt(column).track] ||
               plan_.closesLoop[laneAt(source).track];
    }

    /// Adds the source that saves most, if one pays for its link.
    bool improve(Eigen::Index column, Fit& fit) const {
        constexpr float linkBits = 48;
        VectorXf weights(bends_.size());
        bends_.bitsOf(fit.left, sourceNoise * fit.factors.squaredNorm(), &weights);
        const VectorXf weighted = weights.cwiseProduct(fit.left);
        const float noise = sourceNoise * weights.sum();
        VectorXf promise(column);
        for (Eigen::Index source = 0; source < column; ++source) {
            const float shared = table_.col(source).dot(weighted);
            const bool isTaken = std::count(fit.sources.begin(), fit.sources.begin() + fit.count, source) > 0;
            promise[source] =
                isTaken || !mayLink(column, source) ? 0 : shared * shared / (squares_.col(source).dot(weights) + noise);
        }
        std::optional<Fit> best;
        constexpr int candidates = 3;
        Eigen::Index source = 0;
        for (int tries = 0; tries < candidates && promise.maxCoeff(&source) > 0; ++tries) {
            promise[source] = 0;
            std::optional<Fit> trial = withSource(column, fit, source, weights);
            if (trial && trial->bits < (best ? best->bits : fit.bits - linkBits))
                best = std::move(trial);
        }
        if (best)
            fit = std::move(*best);
        return best.has_value();
    }

    /// Nothing if a factor is too large to store.
    [[nodiscard]] std::optional<Fit> withSource(Eigen::Index column, Fit fit, Eigen::Index source,
                                                VectorXf weights) const {
        fit.sources[static_cast<std::size_t>(fit.count++)] = source;
        const auto sourceAt = [&fit](int index) { return fit.sources[static_cast<std::size_t>(index)]; };
        // The second round weighs each block by what the first has left in it.
        for (int round = 0; round < 2; ++round) {
            Eigen::Matrix3d normal = Eigen::Matrix3d::Identity() * sourceNoise * weights.sum();
            Eigen::Vector3d aim = Eigen::Vector3d::Zero();
            for (int row = 0; row < fit.count; ++row) {
                aim[row] = table_.col(sourceAt(row)).cwiseProduct(weights).dot(table_.col(column));
                for (int other = 0; other <= row; ++other)
                    normal(other, row) = normal(row, other) +=
                        table_.col(sourceAt(row)).cwiseProduct(weights).dot(table_.col(sourceAt(other)));
            }
            const Eigen::Vector3d factors = normal.inverse() * aim;
            fit.left = table_.col(column);
            for (int index = 0; index < fit.count; ++index) {
                const double perLeeway = leewayAt(column) / leewayAt(sourceAt(index));
                const std::optional<std::int16_t> units = LaneLink::unitsOfFactor(factors[index] * perLeeway);
                if (!units)
                    return std::nullopt;
                fit.factors[index] = static_cast<float>(LaneLink::factorOfUnits(*units) / perLeeway);
                fit.left -= fit.factors[index] * table_.col(sourceAt(index));
            }
            fit.bits = bends_.bitsOf(fit.left, sourceNoise * fit.factors.squaredNorm(), &weights);
        }
        return fit;
    }

    void adopt(Eigen::Index column, const Fit& fit) {
        LaneTrack& track = trackAt(column);
        const std::size_t lane = laneAt(column).lane;
        for (int index = 0; index < fit.count; ++index) {
            const Eigen::Index source = fit.sources[static_cast<std::size_t>(index)];
            const LaneLink link{
                lane, laneAt(source),
                LaneLink::unitsOfFactor(fit.factors[index] * leewayAt(column) / leewayAt(source)).value_or(0)};
            if (track.links.empty())
                track.unlinked = track.source;
            track.links.push_back(link);
            for (std::size_t frame = 0; frame < track.source.size(); ++frame)
                track.unlinked[frame][lane] -= link.factor() * trackAt(source).source[frame][link.source.lane];
        }
    }

    ClipPlan& plan_;
    Bends bends_;
    std::vector<LaneIndex> lanes_;
    /// The bends of each lane, a column each.
    Eigen::MatrixXf table_;
    Eigen::MatrixXf squares_;
    std::size_t linksLeft_ = PartHeader::maxCount;
};

} // namespace

void findLinks(ClipPlan& plan, const Work& work) {
    if (plan.original.frameCount > 1)
        parallelFor(plan.parts.size(), work,
                    [&](std::size_t part, const Work& inner) { LinkFinder(plan, plan.parts[part]).run(inner); });
}

} // namespace posepress::adaptive
