#include "codec/database/window_coder.h"

#include "codec/database/clusters.h"

#include <algorithm>

namespace posepress::database {

using namespace runtime::format::motion;

using Eigen::Index;
using Eigen::VectorXf;

struct WindowCoder::Points : WindowPoints {
    std::vector<std::vector<Index>> members;
    /// What each window's symbols start with.
    std::vector<Symbols> headings;
};

namespace {

/// Below a half, so that values lean towards zero, where they cost fewer bits.
constexpr float roundingShare = 0.38F;

auto mapped(const PackedVector& vector) {
    return VectorXf::Map(vector.values.data(), std::ssize(vector.values));
}

std::uint8_t spreadOf(double meanMagnitude) {
    return static_cast<std::uint8_t>(std::clamp(std::round(32 + 4 * std::log2(meanMagnitude + 1e-6)), 0.0, 95.0));
}

} // namespace

WindowCoder::WindowCoder(std::span<const Window* const> windows, const TrainingRules& rules, const Work& work)
    : points_(std::make_unique<Points>()) {
    PoseAxes axes = findPoseAxes(windows, {rules.quantizingSquares, rules.truncatingSquares});
    work.throwIfCancelled();
    const auto leftSquares =
        rules.truncatingSquares ? std::optional(*rules.truncatingSquares - axes.lostSquares) : std::nullopt;
    Clustering clustering = findClusters(axes.points, axes.step, rules.clusterCount, leftSquares, work);

    usualStep_ = axes.step;
    bases_.axisCounts = axes.axisCounts;
    bases_.lostSquares = axes.lostSquares + clustering.lostSquares;
    bases_.vectors.push_back(std::move(axes.mean));
    std::ranges::move(axes.axes, std::back_inserter(bases_.vectors));
    static_cast<WindowPoints&>(*points_) = std::move(axes.points);
    points_->headings.resize(windows.size());
    for (Cluster& cluster : clustering.clusters) {
        for (const Index index : cluster.windows) {
            const Window& window = *windows[static_cast<std::size_t>(index)];
            points_->headings[static_cast<std::size_t>(index)] = {
                {ClusterContext, static_cast<std::int32_t>(bases_.clusterEnds.size())},
                {HeadingContext, window.heading},
                {PlaceContext, window.x},
                {PlaceContext, window.z}};
        }
        points_->members.push_back(std::move(cluster.windows));
        bases_.vectors.push_back(std::move(cluster.mean));
        std::ranges::move(cluster.basis, std::back_inserter(bases_.vectors));
        bases_.clusterEnds.push_back(static_cast<std::uint32_t>(bases_.vectors.size()));
    }
}

WindowCoder::~WindowCoder() = default;

CodedWindows WindowCoder::code(float step, const Work& work) const {
    CodedWindows coded{step, std::vector<std::uint8_t>(bases_.vectors.size()), points_->headings};
    parallelFor(bases_.clusterEnds.size(), work.quiet(), [&](std::size_t cluster, const Work&) {
        const std::size_t mean = cluster == 0 ? 1U + bases_.axisCounts[0] : bases_.clusterEnds[cluster - 1];
        const auto basis = std::span(bases_.vectors).subspan(mean + 1, bases_.clusterEnds[cluster] - mean - 1);
        const std::vector<Index>& members = points_->members[cluster];
        std::vector<float> squaredLengths;
        for (const PackedVector& vector : basis)
            squaredLengths.push_back(std::max(mapped(vector).squaredNorm(), 1e-12F));

        std::vector<std::int32_t> coefficients;
        std::vector<double> magnitudes(basis.size());
        for (const Index window : members) {
            // Each vector codes what the stored ones before it have left, rounding and all.
            VectorXf left = (points_->coordinates.col(window) - mapped(bases_.vectors[mean])) *
                            (points_->rootWeights[window] / step);
            for (std::size_t vector = 0; vector < basis.size(); ++vector) {
                const float wanted = left.dot(mapped(basis[vector])) / squaredLengths[vector];
                const std::int32_t coefficient =
                    toSymbol(std::copysign(std::floor(std::abs(wanted) + roundingShare), wanted));
                if (coefficient != 0)
                    left -= mapped(basis[vector]) * static_cast<float>(coefficient);
                coefficients.push_back(coefficient);
                magnitudes[vector] += magnitudeOf(coefficient);
            }
        }
        for (std::size_t vector = 0; vector < basis.size(); ++vector)
            coded.spreads[mean + 1 + vector] = spreadOf(magnitudes[vector] / static_cast<double>(members.size()));

        auto coefficient = coefficients.begin();
        for (const Index window : members) {
            CoefficientModel model;
            for (std::size_t vector = 0; vector < basis.size(); ++vector, ++coefficient) {
                coded.symbols[static_cast<std::size_t>(window)].push_back(
                    {model.contextOf(coded.spreads[mean + 1 + vector]), *coefficient});
                model.note(*coefficient);
            }
        }
    });
    return coded;
}

} // namespace posepress::database
