#pragma once

#include "codec/clip/clip.h"
#include "codec/clip/geometry.h"

#include <functional>
#include <numbers>

namespace posepress::samples {

using Eigen::Quaterniond;
using Eigen::Vector3d;

inline constexpr double tau = 2 * std::numbers::pi;
inline constexpr float sampleFps = 30;

/// Rises smoothly from 0 at `from` to 1 at `to`.
[[nodiscard]] double ease(double from, double to, double x);

/// Twists about Y, then bends about X, then about Z.
[[nodiscard]] Quaterniond turnDegrees(const Vector3d& angles);

/// An empty parent makes a root.
Bone& addBone(Rig& rig, const std::string& name, const std::string& parent, const Vector3d& offsetMetres);
[[nodiscard]] std::size_t boneIndex(const Rig& rig, const std::string& name);

/// A pose in the making. It starts at rest.
class Puppet {
public:
    explicit Puppet(const Rig& rig);

    [[nodiscard]] Transform& bone(const std::string& name) { return local_[boneIndex(rig_, name)]; }
    [[nodiscard]] Affine world(const std::string& name) const;
    [[nodiscard]] std::span<const Transform> local() const { return local_; }
    [[nodiscard]] std::span<float> weights() { return weights_; }

    void move(const std::string& name, const Vector3d& metres);
    /// Replaces the bone's local rotation.
    void turn(const std::string& name, const Vector3d& degrees);
    /// Gives the bone this rotation in object space.
    void orient(const std::string& name, const Quaterniond& rotation);

private:
    [[nodiscard]] Affine world(int bone) const;

    const Rig& rig_;
    std::vector<Transform> local_;
    std::vector<float> weights_;
};

/// Poses a puppet at each frame, given the share of the clip that has passed, from 0 to 1.
using Performance = std::function<void(Puppet&, double)>;

[[nodiscard]] Clip record(const Rig& rig, const std::string& name, std::size_t intervals, const Performance& perform);

/// The same, with the first pose again at the end, so that the clip closes exactly.
[[nodiscard]] Clip recordLoop(const Rig& rig, const std::string& name, std::size_t intervals,
                              const Performance& perform);

} // namespace posepress::samples
