#include "codec/database/pose_axes.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include <algorithm>
#include <numeric>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;

constexpr std::size_t windowsPerBatch = 256;
constexpr Index mostAxes = 256;

/// Calls `use(firstWindow, terms)` with four columns for each window of a batch, less the mean.
template <typename Use>
void forEachBatch(std::span<const Window* const> windows, const VectorXf& mean, Use use) {
    for (std::size_t first = 0; first < windows.size(); first += windowsPerBatch) {
        const std::size_t count = std::min(windowsPerBatch, windows.size() - first);
        MatrixXf terms(mean.size(), count * orders);
        for (std::size_t window = 0; window < count; ++window) {
            const auto column = static_cast<Index>(window * orders);
            std::ranges::copy(windows[first + window]->terms, &terms(0, column));
            terms.col(column) -= mean;
        }
        use(static_cast<Index>(first), terms);
    }
}

void weigh(MatrixXf& terms, Index firstWindow, const VectorXf& rootWeights) {
    for (Index column = 0; column < terms.cols(); ++column)
        terms.col(column) *= rootWeights[firstWindow + column / orders];
}

VectorXf meanPose(std::span<const Window* const> windows) {
    const auto valueCount = static_cast<Index>(windows.front()->terms.size() / orders);
    Eigen::VectorXd sum = Eigen::VectorXd::Zero(valueCount);
    double weight = 0;
    for (const Window* window : windows) {
        sum += VectorXf::Map(window->terms.data(), valueCount).cast<double>() * window->weight();
        weight += window->weight();
    }
    return (sum / weight).cast<float>();
}

/// The step at which rounding the values, and zeroing the small ones, would cost this much.
float stepFor(const MatrixXf& values, double squares) {
    constexpr float errorPerSquaredStep = 0.11F;
    // One window's worth at most, or a library that barely moves would get an endless step.
    double high = std::sqrt(squares / (static_cast<double>(values.cols()) / orders) / errorPerSquaredStep);
    double low = high * 1e-3;
    for (int halving = 0; halving < 14; ++halving) {
        const double step = std::sqrt(low * high);
        const float most = static_cast<float>(step * step) * errorPerSquaredStep;
        (values.array().square().min(most).cast<double>().sum() > squares ? high : low) = step;
    }
    return static_cast<float>(low);
}

/// For each term, the axes up to the last that carries enough. Higher terms never get more than lower ones.
std::array<std::uint16_t, orders> chooseAxisCounts(const MatrixXf& squares, float leastSquares) {
    std::array<std::uint16_t, orders> counts = {};
    Index count = 0;
    for (Index order = orders; order-- > 0;) {
        for (Index axis = count; axis < std::min(squares.rows(), mostAxes); ++axis)
            count = squares(axis, order) > leastSquares ? axis + 1 : count;
        counts[static_cast<std::size_t>(order)] = static_cast<std::uint16_t>(count);
    }
    return counts;
}

void projectWindows(std::span<const Window* const> windows, PoseAxes& found) {
    const VectorXf mean = VectorXf::Map(found.mean.values.data(), std::ssize(found.mean.values));
    MatrixXf axes(mean.size(), found.axes.size());
    for (std::size_t axis = 0; axis < found.axes.size(); ++axis)
        std::ranges::copy(found.axes[axis].values, &axes(0, static_cast<Index>(axis)));
    // The stored axes are not quite at right angles, so each term needs a least-squares solve over its own.
    const MatrixXf gram = axes.transpose() * axes;
    std::array<MatrixXf, orders> solvers;
    for (std::size_t order = 0; order < orders; ++order) {
        const Index count = found.axisCounts[order];
        solvers[order] =
            MatrixXf(gram.topLeftCorner(count, count)).ldlt().solve(MatrixXf(axes.leftCols(count).transpose()));
    }

    WindowPoints& points = found.points;
    points.coordinates.resize(std::accumulate(found.axisCounts.begin(), found.axisCounts.end(), 0),
                              std::ssize(windows));
    forEachBatch(windows, mean, [&](Index first, const MatrixXf& terms) {
        const Index count = terms.cols() / orders;
        for (Index order = 0, row = 0; order < orders; row += found.axisCounts[static_cast<std::size_t>(order++)]) {
            const MatrixXf term = terms(Eigen::all, Eigen::seqN(order, count, orders));
            const MatrixXf coordinates = solvers[static_cast<std::size_t>(order)] * term;
            points.coordinates.block(row, first, coordinates.rows(), count) = coordinates;
            const MatrixXf kept = axes.leftCols(coordinates.rows()) * coordinates;
            found.lostSquares += ((term - kept) * points.rootWeights.segment(first, count).asDiagonal()).squaredNorm();
        }
    });
}

} // namespace

MatrixXf principalAxes(const MatrixXf& scatter) {
    if (scatter.size() == 0)
        return scatter;
    return Eigen::SelfAdjointEigenSolver<MatrixXf>(scatter).eigenvectors().rowwise().reverse();
}

float largestAffordable(std::vector<float> squares, double allowance) {
    std::ranges::sort(squares);
    float largest = 0;
    for (auto value = squares.begin(); value != squares.end() && (allowance -= *value) >= 0; ++value)
        largest = *value;
    return largest;
}

PoseAxes findPoseAxes(std::span<const Window* const> windows, const ErrorAllowance& allowance) {
    PoseAxes found;
    VectorXf& rootWeights = found.points.rootWeights;
    rootWeights.resize(std::ssize(windows));
    std::ranges::transform(windows, rootWeights.begin(),
                           [](const Window* window) { return std::sqrt(window->weight()); });

    const VectorXf mean = meanPose(windows);
    MatrixXf scatter = MatrixXf::Zero(mean.size(), mean.size());
    forEachBatch(windows, mean, [&](Index first, MatrixXf& terms) {
        weigh(terms, first, rootWeights);
        scatter.selfadjointView<Eigen::Lower>().rankUpdate(terms);
    });
    const MatrixXf axes = principalAxes(scatter);

    MatrixXf along(mean.size(), windows.size() * orders);
    MatrixXf squares = MatrixXf::Zero(mean.size(), orders);
    forEachBatch(windows, mean, [&](Index first, MatrixXf& terms) {
        weigh(terms, first, rootWeights);
        along.middleCols(first * orders, terms.cols()).noalias() = axes.transpose() * terms;
    });
    for (Index column = 0; column < along.cols(); ++column)
        squares.col(column % orders) += along.col(column).cwiseAbs2();
    found.step = stepFor(along, allowance.quantizing);
    along = {};

    const float squaredStep = found.step * found.step;
    // Too little to be coded in most windows, or to pay for storing the axis.
    const float unpaid =
        squaredStep * (0.03F * static_cast<float>(windows.size()) + 0.5F * bitPrice * static_cast<float>(mean.size()));
    found.axisCounts = chooseAxisCounts(
        squares, allowance.truncating
                     ? largestAffordable({squares.data(), squares.data() + squares.size()}, *allowance.truncating / 2)
                     : unpaid);

    found.mean = packVector({mean.data(), static_cast<std::size_t>(mean.size())}, found.step / rootWeights.norm());
    const float coarsest = 0.5F / std::sqrt(static_cast<float>(mean.size()));
    for (Index axis = 0; axis < found.axisCounts[0]; ++axis) {
        // The more an axis carries, the finer it is stored. The clusters make up for part of its rounding.
        const float step = 1.5F * found.step / std::sqrt(squares.row(axis).sum());
        found.axes.push_back(
            packVector({&axes(0, axis), static_cast<std::size_t>(mean.size())}, std::min(step, coarsest)));
    }
    projectWindows(windows, found);
    return found;
}

} // namespace posepress::database
