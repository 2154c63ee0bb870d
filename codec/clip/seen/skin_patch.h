#pragma once

#include "codec/clip/geometry.h"

namespace posepress {

struct Influence {
    /// An index into Mesh::joints.
    std::uint16_t joint = 0;
    float weight = 0;
};

/// The difference between two skinning matrices of a joint. It is small, so floats are precise enough.
struct JointGap {
    /// By columns, with a last row of zeros that makes each a whole vector.
    Eigen::Matrix4f matrix;
    /// No distance grows by more than this.
    float stretch = 0;

    [[nodiscard]] Eigen::Vector4f at(const Eigen::Vector3f& point) const {
        return matrix.col(0) * point.x() + matrix.col(1) * point.y() + matrix.col(2) * point.z() + matrix.col(3);
    }
};

/// Vertices that have the same joints, in a tree of spheres. A sphere bounds the error of all that are in it, so the
/// search for the worst passes over most of them, and still finds it exactly.
class SkinPatch {
public:
    struct Point {
        Eigen::Vector3f position;
        std::span<const Influence> influences;
    };

    SkinPatch(std::size_t owner, std::vector<Point> points);

    /// The bone that weighs most on all of them.
    [[nodiscard]] std::size_t owner() const { return owner_; }
    [[nodiscard]] const std::vector<std::uint16_t>& joints() const { return joints_; }

    /// The error of the worst vertex, or `floorMetres` if that is more.
    [[nodiscard]] float worstMetres(std::span<const JointGap> gaps, float floorMetres) const;

private:
    using Lanes = Eigen::Array<float, 8, 1>;

    struct Node {
        Eigen::Vector3f centre;
        float radius = 0;
        /// The next node that is not below this one.
        std::uint32_t skip = 0;
        /// Into lanes_. Only a leaf has any.
        std::uint32_t firstLanes = 0;
        std::uint32_t endLanes = 0;
    };
    struct WeightRange {
        float middle, reach;
    };

    void addNode(std::span<Point> points);
    void addLanes(std::span<const Point> points);
    [[nodiscard]] float boundMetres(std::size_t node, std::span<const JointGap> gaps) const;
    [[nodiscard]] float leafMetres(const Node& leaf, std::span<const JointGap> gaps) const;

    std::size_t owner_;
    std::vector<std::uint16_t> joints_;
    /// Depth first.
    std::vector<Node> nodes_;
    /// For each node, one for each joint.
    std::vector<WeightRange> weightRanges_;
    /// For each eight vertices: x, y, z, and the weights of each joint.
    std::vector<Lanes> lanes_;
};

} // namespace posepress
