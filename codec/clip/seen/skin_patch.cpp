#include "codec/clip/seen/skin_patch.h"

#include <algorithm>

namespace posepress {

SkinPatch::SkinPatch(std::size_t owner, std::vector<Point> points) : owner_(owner) {
    std::ranges::transform(points.front().influences, std::back_inserter(joints_), &Influence::joint);
    // Hard edges and seams of textures repeat a vertex several times.
    const auto placeOf = [](const Point& point) {
        return std::tuple(point.position.x(), point.position.y(), point.position.z());
    };
    std::ranges::stable_sort(points, {}, placeOf);
    const auto isSame = [](const Point& a, const Point& b) {
        return a.position == b.position &&
               std::ranges::equal(a.influences, b.influences, {}, &Influence::weight, &Influence::weight);
    };
    points.erase(std::unique(points.begin(), points.end(), isSame), points.end());
    addNode(points);
}

void SkinPatch::addNode(std::span<Point> points) {
    Eigen::AlignedBox3f box;
    for (const Point& point : points)
        box.extend(point.position);
    Node node{box.center()};
    for (const Point& point : points)
        node.radius = std::max(node.radius, (point.position - node.centre).norm());
    for (std::size_t slot = 0; slot < joints_.size(); ++slot) {
        const auto weightOf = [slot](const Point& point) { return point.influences[slot].weight; };
        const auto [low, high] = std::ranges::minmax(points, {}, weightOf);
        weightRanges_.push_back({(weightOf(high) + weightOf(low)) / 2, (weightOf(high) - weightOf(low)) / 2});
    }

    const std::size_t index = nodes_.size();
    nodes_.push_back(node);
    constexpr std::size_t laneCount = Lanes::SizeAtCompileTime;
    if (points.size() <= 4 * laneCount) {
        node.firstLanes = static_cast<std::uint32_t>(lanes_.size());
        addLanes(points);
        node.endLanes = static_cast<std::uint32_t>(lanes_.size());
    } else {
        Eigen::Index axis = 0;
        box.sizes().maxCoeff(&axis);
        const std::size_t half = points.size() / (2 * laneCount) * laneCount;
        std::nth_element(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(half), points.end(),
                         [axis](const Point& a, const Point& b) { return a.position[axis] < b.position[axis]; });
        addNode(points.first(half));
        addNode(points.subspan(half));
    }
    node.skip = static_cast<std::uint32_t>(nodes_.size());
    nodes_[index] = node;
}

void SkinPatch::addLanes(std::span<const Point> points) {
    for (std::size_t index = 0; index < points.size(); ++index) {
        const auto lane = static_cast<Eigen::Index>(index % Lanes::SizeAtCompileTime);
        // Lanes without a vertex have no weight, and so no error.
        if (lane == 0)
            lanes_.resize(lanes_.size() + 3 + joints_.size(), Lanes::Zero());
        Lanes* block = &lanes_[lanes_.size() - 3 - joints_.size()];
        for (int axis = 0; axis < 3; ++axis)
            block[axis][lane] = points[index].position[axis];
        for (std::size_t slot = 0; slot < joints_.size(); ++slot)
            block[3 + slot][lane] = points[index].influences[slot].weight;
    }
}

float SkinPatch::boundMetres(std::size_t node, std::span<const JointGap> gaps) const {
    // Weights add up to 1, so a change in them moves the error only by how far the joints' errors differ.
    const WeightRange* weights = &weightRanges_[node * joints_.size()];
    const Eigen::Vector3f& centre = nodes_[node].centre;
    const Eigen::Vector4f first = gaps[joints_[0]].at(centre);
    Eigen::Vector4f middle = first;
    float stretch = gaps[joints_[0]].stretch;
    float slack = 0;
    for (std::size_t slot = 1; slot < joints_.size(); ++slot) {
        const Eigen::Vector4f difference = gaps[joints_[slot]].at(centre) - first;
        middle += weights[slot].middle * difference;
        slack += weights[slot].reach * difference.norm();
        stretch = std::max(stretch, gaps[joints_[slot]].stretch);
    }
    return middle.norm() + slack + stretch * nodes_[node].radius;
}

float SkinPatch::leafMetres(const Node& leaf, std::span<const JointGap> gaps) const {
    Lanes squared = Lanes::Zero();
    for (std::size_t first = leaf.firstLanes; first < leaf.endLanes; first += 3 + joints_.size()) {
        const Lanes* block = &lanes_[first];
        Lanes x = Lanes::Zero();
        Lanes y = Lanes::Zero();
        Lanes z = Lanes::Zero();
        for (std::size_t slot = 0; slot < joints_.size(); ++slot) {
            const Eigen::Matrix4f& gap = gaps[joints_[slot]].matrix;
            const auto along = [&](int axis) {
                return block[3 + slot] *
                       (gap(axis, 0) * block[0] + gap(axis, 1) * block[1] + gap(axis, 2) * block[2] + gap(axis, 3));
            };
            x += along(0);
            y += along(1);
            z += along(2);
        }
        squared = squared.max(x * x + y * y + z * z);
    }
    return std::sqrt(squared.maxCoeff());
}

float SkinPatch::worstMetres(std::span<const JointGap> gaps, float floorMetres) const {
    for (std::size_t index = 0; index < nodes_.size();) {
        const Node& node = nodes_[index];
        if (boundMetres(index, gaps) <= floorMetres) {
            index = node.skip;
            continue;
        }
        if (node.endLanes > node.firstLanes)
            floorMetres = std::max(floorMetres, leafMetres(node, gaps));
        ++index;
    }
    return floorMetres;
}

} // namespace posepress
