#include "codec/database/clusters.h"

#include <posepress/format/motion_symbols.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;
using Members = std::vector<Index>;

constexpr int meansRounds = 10;
constexpr int refiningRounds = 5;
constexpr double leastRoundGain = 0.01;
/// With more windows than this, fewer counts of clusters are tried, since each try takes seconds.
constexpr Index manyWindows = 10'000;
/// A window is only tried in the clusters nearest to it, so that time stays in proportion to the library.
constexpr std::size_t clustersTried = 5;
constexpr int mostClustersChosen = 64;

/// Costs are squared errors in squared steps, plus the price of bits.
struct Axis {
    PackedVector packed;
    float squares = 0;
    /// With its own bytes. Leaving it out costs its squares.
    float cost = 0;
    float meanMagnitude = 0;

    [[nodiscard]] bool pays() const { return cost < squares; }
};

struct Fit {
    Members members;
    PackedVector packedMean;
    VectorXf mean;
    /// By falling size.
    std::vector<Axis> axes;
    /// Those that pay, as columns.
    MatrixXf payingAxes;
    VectorXf payingMagnitudes;
    double cost = 0;
};

/// In steps, so that a unit of error costs the same in every window.
MatrixXf offsetsOf(const WindowPoints& points, const Members& members, const VectorXf& mean, float step) {
    return (points.coordinates(Eigen::all, members).colwise() - mean) *
           (points.rootWeights(members) / step).asDiagonal();
}

Axis weighAxis(std::span<const float> direction, const VectorXf& coefficients) {
    Axis axis;
    std::array<float, maxBitLength + 1> lengthCounts = {};
    float cost = 0;
    for (const float coefficient : coefficients) {
        const float magnitude = std::min(std::floor(std::abs(coefficient) + 0.4F), 1e9F);
        const std::uint32_t length = bitLength(static_cast<std::uint32_t>(magnitude));
        ++lengthCounts[length];
        cost += (std::abs(coefficient) - magnitude) * (std::abs(coefficient) - magnitude) +
                bitPrice * static_cast<float>(length);
        axis.meanMagnitude += magnitude / static_cast<float>(coefficients.size());
    }
    for (const float count : lengthCounts)
        cost += count > 0 ? bitPrice * count * std::log2(static_cast<float>(coefficients.size()) / count) : 0;

    axis.squares = coefficients.squaredNorm();
    // The more a vector carries, the finer it is stored.
    constexpr float coarsestStep = 0.1F;
    axis.packed = packVector(direction, std::min(1.3F / std::sqrt(axis.squares), coarsestStep));
    const auto size = std::ssize(direction);
    const float missed =
        (VectorXf::Map(direction.data(), size) - VectorXf::Map(axis.packed.values.data(), size)).squaredNorm();
    // Later vectors take up part of what this one misses.
    axis.cost = cost + axis.squares * missed * 0.6F + bitPrice * 8 * static_cast<float>(axis.packed.sizeBytes());
    return axis;
}

MatrixXf axesOf(const MatrixXf& offsets) {
    const bool isWide = offsets.cols() >= offsets.rows();
    const Index size = std::min(offsets.rows(), offsets.cols());
    MatrixXf scatter = MatrixXf::Zero(size, size);
    scatter.selfadjointView<Eigen::Lower>().rankUpdate(isWide ? offsets : MatrixXf(offsets.transpose()));
    if (isWide)
        return principalAxes(scatter);
    // With few windows the smaller problem among the windows has the same answer, up to rounding in its tail.
    MatrixXf axes = offsets * principalAxes(scatter);
    Index count = 0;
    const float least = size == 0 ? 0 : axes.col(0).norm() * 1e-4F;
    for (; count < size; ++count) {
        for (Index before = 0; before < count; ++before)
            axes.col(count) -= axes.col(before) * axes.col(before).dot(axes.col(count));
        if (!(axes.col(count).norm() > least))
            break;
        axes.col(count).normalize();
    }
    return axes.leftCols(count);
}

Fit fitCluster(const WindowPoints& points, Members members, float step) {
    Fit fit;
    const VectorXf weights = points.rootWeights(members).cwiseAbs2();
    fit.mean = MatrixXf(points.coordinates(Eigen::all, members)) * weights / weights.sum();
    fit.packedMean =
        packVector({fit.mean.data(), static_cast<std::size_t>(fit.mean.size())}, step / std::sqrt(weights.sum()));
    const double meanMissed = (fit.mean - VectorXf::Map(fit.packedMean.values.data(), fit.mean.size())).squaredNorm();
    const MatrixXf offsets = offsetsOf(points, members, fit.mean, step);
    const MatrixXf axes = axesOf(offsets);
    const MatrixXf coefficients = offsets.transpose() * axes;

    const auto share = static_cast<float>(members.size()) / static_cast<float>(points.coordinates.cols());
    fit.cost =
        meanMissed * weights.sum() / (step * step) + bitPrice * (8 * static_cast<float>(fit.packedMean.sizeBytes()) -
                                                                 static_cast<float>(members.size()) * std::log2(share));
    std::vector<Index> paying;
    std::vector<float> magnitudes;
    for (Index axis = 0; axis < axes.cols(); ++axis) {
        const Axis& weighed = fit.axes.emplace_back(
            weighAxis({&axes(0, axis), static_cast<std::size_t>(axes.rows())}, coefficients.col(axis)));
        fit.cost += std::min(weighed.cost, weighed.squares);
        if (weighed.pays()) {
            paying.push_back(axis);
            magnitudes.push_back(weighed.meanMagnitude);
        }
    }
    fit.payingAxes = axes(Eigen::all, paying);
    fit.payingMagnitudes = VectorXf::Map(magnitudes.data(), std::ssize(magnitudes));
    fit.members = std::move(members);
    return fit;
}

std::vector<Fit> fitClusters(const WindowPoints& points, std::span<const Index> labels, float step, const Work& work) {
    std::vector<Members> groups(static_cast<std::size_t>(std::ranges::max(labels)) + 1);
    for (std::size_t window = 0; window < labels.size(); ++window)
        groups[static_cast<std::size_t>(labels[window])].push_back(static_cast<Index>(window));
    std::erase_if(groups, [](const Members& members) { return members.empty(); });
    std::vector<Fit> fits(groups.size());
    parallelFor(fits.size(), work.quiet(),
                [&](std::size_t index, const Work&) { fits[index] = fitCluster(points, groups[index], step); });
    return fits;
}

double costOf(std::span<const Fit> fits) {
    return std::accumulate(fits.begin(), fits.end(), 0.0, [](double sum, const Fit& fit) { return sum + fit.cost; });
}

/// For each centre and window, their squared distance less the window's own square.
MatrixXf distancesTo(const MatrixXf& centres, const MatrixXf& coordinates) {
    MatrixXf distances = centres.transpose() * coordinates;
    return (distances * -2).colwise() + centres.colwise().squaredNorm().transpose();
}

/// k-means, from centres that are drawn far from each other.
std::vector<Index> groupByDistance(const MatrixXf& coordinates, Index count) {
    std::minstd_rand random;
    MatrixXf centres(coordinates.rows(), count);
    Eigen::VectorXd nearest = Eigen::VectorXd::Ones(coordinates.cols());
    for (Index centre = 0; centre < count; ++centre) {
        double left =
            nearest.sum() * static_cast<double>(random()) / (static_cast<double>(std::minstd_rand::max()) + 1);
        Index drawn = 0;
        while (drawn + 1 < nearest.size() && (left -= nearest[drawn]) >= 0)
            ++drawn;
        centres.col(centre) = coordinates.col(drawn);
        const Eigen::VectorXd distances = (coordinates.colwise() - centres.col(centre)).colwise().norm().cast<double>();
        nearest = centre == 0 ? distances : Eigen::VectorXd(nearest.cwiseMin(distances));
    }

    std::vector<Index> labels(static_cast<std::size_t>(coordinates.cols()));
    for (int round = 0; round < meansRounds; ++round) {
        const MatrixXf distances = distancesTo(centres, coordinates);
        VectorXf sizes = VectorXf::Zero(count);
        for (Index window = 0; window < coordinates.cols(); ++window) {
            Index& label = labels[static_cast<std::size_t>(window)];
            distances.col(window).minCoeff(&label);
            centres.col(label) += (coordinates.col(window) - centres.col(label)) / ++sizes[label];
        }
    }
    return labels;
}

/// What each of these windows would cost in the cluster, if its coefficients fell off geometrically.
VectorXf costsIn(const Fit& fit, const WindowPoints& points, const Members& windows, float step) {
    const MatrixXf offsets = offsetsOf(points, windows, fit.mean, step);
    const MatrixXf coefficients = fit.payingAxes.transpose() * offsets;
    const MatrixXf kept = fit.payingAxes * coefficients;
    const Eigen::ArrayXf usual = fit.payingMagnitudes.array() + 0.02F;
    const Eigen::ArrayXf bitsPerStep = (1 + 1 / usual).log2();
    const float leastBits = (1 + 2 * usual).log2().sum() - std::log2(static_cast<float>(fit.members.size()));

    VectorXf costs = (offsets - kept).colwise().squaredNorm();
    for (Index window = 0; window < costs.size(); ++window) {
        const Eigen::ArrayXf sizes = coefficients.col(window).array().abs();
        costs[window] += bitPrice * leastBits + sizes.square().min(1.0F / 12 + bitPrice * sizes * bitsPerStep).sum();
    }
    return costs;
}

/// Moves each window to the cluster that codes it best, which need not be the nearest.
std::vector<Index> groupByCost(const WindowPoints& points, std::span<const Fit> fits, float step, const Work& work) {
    MatrixXf means(points.coordinates.rows(), fits.size());
    for (std::size_t cluster = 0; cluster < fits.size(); ++cluster)
        means.col(static_cast<Index>(cluster)) = fits[cluster].mean;
    MatrixXf distances = distancesTo(means, points.coordinates);
    for (std::size_t cluster = 0; cluster < fits.size(); ++cluster)
        distances.row(static_cast<Index>(cluster))(fits[cluster].members).setConstant(-INFINITY);

    std::vector<Members> tried(fits.size());
    for (Index window = 0; window < distances.cols(); ++window) {
        for (std::size_t rank = 0; rank < std::min(clustersTried, fits.size()); ++rank) {
            Index cluster = 0;
            distances.col(window).minCoeff(&cluster);
            distances(cluster, window) = INFINITY;
            tried[static_cast<std::size_t>(cluster)].push_back(window);
        }
    }
    MatrixXf costs = MatrixXf::Constant(distances.rows(), distances.cols(), INFINITY);
    parallelFor(fits.size(), work.quiet(), [&](std::size_t cluster, const Work&) {
        costs.row(static_cast<Index>(cluster))(tried[cluster]) =
            costsIn(fits[cluster], points, tried[cluster], step).transpose();
    });
    std::vector<Index> labels(static_cast<std::size_t>(costs.cols()));
    for (Index window = 0; window < costs.cols(); ++window)
        costs.col(window).minCoeff(&labels[static_cast<std::size_t>(window)]);
    return labels;
}

void refine(const WindowPoints& points, float step, int rounds, const Work& work, std::vector<Fit>& fits) {
    for (int round = 0; round < rounds && fits.size() > 1; ++round) {
        std::vector<Fit> next = fitClusters(points, groupByCost(points, fits, step, work), step, work);
        const double gain = 1 - costOf(next) / costOf(fits);
        if (gain > 0)
            fits = std::move(next);
        if (!(gain > leastRoundGain))
            return;
    }
}

std::vector<Fit> chooseClusters(const WindowPoints& points, float step, std::optional<int> count, const Work& work) {
    const auto fitsFor = [&](int clusterCount) {
        const Index most = std::min<Index>(clusterCount, points.coordinates.cols());
        std::vector<Fit> fits = fitClusters(points, groupByDistance(points.coordinates, most), step, work);
        refine(points, step, 1, work, fits);
        return fits;
    };
    std::vector<Fit> best = fitsFor(count.value_or(1));
    const int factor = points.coordinates.cols() > manyWindows ? 4 : 2;
    for (int next = factor; !count && next <= mostClustersChosen; next *= factor) {
        if (work.progress)
            work.progress(std::log2(next) / 8);
        std::vector<Fit> fits = fitsFor(next);
        if (costOf(fits) >= costOf(best))
            break;
        best = std::move(fits);
    }
    refine(points, step, refiningRounds, work, best);
    return best;
}

/// The size up to which axes can be left out for no more than the allowance.
float leastWorthKeeping(std::span<const Fit> fits, double allowance) {
    std::vector<float> squares;
    for (const Fit& fit : fits)
        std::ranges::transform(fit.axes, std::back_inserter(squares), &Axis::squares);
    return largestAffordable(std::move(squares), allowance);
}

} // namespace

Clustering findClusters(const WindowPoints& points, float step, std::optional<int> count,
                        std::optional<double> truncatingSquares, const Work& work) {
    std::vector<Fit> fits = chooseClusters(points, step, count, work);
    const float leastSquares = leastWorthKeeping(fits, truncatingSquares.value_or(0) / (step * step));
    Clustering clustering;
    for (Fit& fit : fits) {
        Cluster& cluster = clustering.clusters.emplace_back();
        cluster.mean = std::move(fit.packedMean);
        cluster.windows = std::move(fit.members);
        for (Axis& axis : fit.axes) {
            if (truncatingSquares ? axis.squares > leastSquares : axis.pays())
                cluster.basis.push_back(std::move(axis.packed));
            else
                clustering.lostSquares += double{axis.squares} * step * step;
        }
    }
    return clustering;
}

} // namespace posepress::database
