#include "codec/clip/seen/outline.h"

#include <Eigen/Cholesky>

namespace posepress {
namespace {

using Eigen::Vector3f;
using Directions = Eigen::Matrix<float, 3, 98, Eigen::RowMajor>;

/// Towards each point of whole numbers on a cube of side four.
const Directions& directions() {
    static const Directions all = [] {
        Directions made;
        Eigen::Index count = 0;
        for (int index = 0; index < 125; ++index) {
            const Eigen::Vector3i point(index % 5 - 2, index / 5 % 5 - 2, index / 25 - 2);
            if (point.cwiseAbs().maxCoeff() == 2)
                made.col(count++) = point.cast<float>().normalized();
        }
        return made;
    }();
    return all;
}

/// The points that reach furthest in some direction, once they are turned by `toRound`.
std::vector<Vector3f> extremesOf(std::span<const Vector3f> cloud, const Eigen::Matrix3f& toRound) {
    const Directions turned = toRound.transpose().lazyProduct(directions());
    std::array<std::size_t, Directions::ColsAtCompileTime> winners{};
    Eigen::Array<float, 1, Directions::ColsAtCompileTime> best;
    best.setConstant(-HUGE_VALF);
    for (std::size_t index = 0; index < cloud.size(); ++index) {
        const Vector3f& point = cloud[index];
        const decltype(best) reach = point.x() * turned.row(0) + point.y() * turned.row(1) + point.z() * turned.row(2);
        if (!((reach - best).maxCoeff() > 0))
            continue;
        for (Eigen::Index direction = 0; direction < best.size(); ++direction) {
            if (reach[direction] > best[direction])
                winners[static_cast<std::size_t>(direction)] = index;
        }
        best = best.max(reach);
    }
    std::ranges::sort(winners);
    std::vector<Vector3f> extremes;
    std::transform(winners.begin(), std::unique(winners.begin(), winners.end()), std::back_inserter(extremes),
                   [&](std::size_t index) { return cloud[index]; });
    return extremes;
}

} // namespace

Outline::Outline(std::span<const Vector3f> cloud, double grain) : toRound_(Eigen::Matrix3f::Identity()) {
    reach_.setConstant(-HUGE_VALF);
    if (cloud.empty())
        return;
    Eigen::Matrix3d spread = Eigen::Matrix3d::Zero();
    const std::vector<Vector3f> rough = extremesOf(cloud, toRound_);
    for (const Vector3f& point : rough)
        spread += point.cast<double>() * point.cast<double>().transpose() * (2.0 / static_cast<double>(rough.size()));
    spread += Eigen::Matrix3d::Identity() * std::max(grain * grain, 1e-6 * spread.trace());
    const Eigen::Matrix3d fromRound = spread.llt().matrixL();
    toRound_ = fromRound.inverse().cast<float>();

    const std::vector<Vector3f> extremes = extremesOf(cloud, toRound_);
    std::vector<Row> reaches;
    Row wanted = reach_;
    for (const Vector3f& point : extremes)
        wanted = wanted.max(reaches.emplace_back(reachOf(point)));

    // Take the point that sticks out furthest, until the rest stick out little. Then push those taken out to them.
    constexpr std::size_t mostPoints = 9;
    constexpr float nearEnough = 0.2F;
    std::vector<Vector3f> taken;
    Eigen::Index direction = 0;
    for (wanted.maxCoeff(&direction);
         taken.empty() || (taken.size() < mostPoints && (wanted - reach_).maxCoeff(&direction) > nearEnough);) {
        const auto best = std::ranges::max_element(reaches, {}, [&](const Row& reach) { return reach[direction]; });
        taken.push_back(extremes[static_cast<std::size_t>(best - reaches.begin())]);
        reach_ = reach_.max(*best);
    }
    for (int pushes = 0; pushes < 200 && (wanted - reach_).maxCoeff(&direction) > 0.01F; ++pushes) {
        const Vector3f along = directions().col(direction);
        Vector3f& nearest =
            *std::ranges::max_element(taken, {}, [&](const Vector3f& point) { return along.dot(toRound_ * point); });
        nearest += fromRound.cast<float>() * along * (wanted[direction] - reach_[direction]);
        reach_.setConstant(-HUGE_VALF);
        for (const Vector3f& point : taken)
            reach_ = reach_.max(reachOf(point));
    }
    for (const Vector3f& point : taken)
        points_.emplace_back(point.cast<double>());
}

bool Outline::holds(const Eigen::Vector3d& point) const {
    return (reachOf(point.cast<float>()) <= reach_).all();
}

Outline::Row Outline::reachOf(const Vector3f& point) const {
    const Vector3f round = toRound_ * point;
    return round.x() * directions().row(0) + round.y() * directions().row(1) + round.z() * directions().row(2);
}

} // namespace posepress
