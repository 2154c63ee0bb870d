#pragma once

#include "codec/clip/curve_edits.h"
#include "codec/clip/geometry.h"

/// Makes one curve of what several give together. It has keys where they have, and is cubic if it bends between those.
namespace posepress {

/// How far a baked curve may be from the truth, in metres, radians and shares of a scale or weight.
inline constexpr double bakingPrecision = 1e-6;

/// They differ only at a cut or a step.
enum class KeySide : std::uint8_t { Before, After };

/// Plays one track of a clip, which must outlive it.
class TrackReader {
public:
    TrackReader(const Rig& rig, const SourceClip& clip, Track track);

    [[nodiscard]] CurveValue at(double seconds, KeySide side);
    [[nodiscard]] bool moves() const { return moving_ != nullptr; }
    void addKeyTimes(std::vector<double>& times) const;

private:
    const Curve* moving_ = nullptr;
    std::optional<CurvePlayer> player_;
    CurveValue still_;
};

/// A Transform in doubles.
struct ExactTransform {
    Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
    Eigen::Vector3d translation = Eigen::Vector3d::Zero();
    Eigen::Vector3d scale = Eigen::Vector3d::Ones();

    [[nodiscard]] static ExactTransform of(const Transform& transform);
    [[nodiscard]] Transform rounded() const;
    [[nodiscard]] Affine affine() const;
    [[nodiscard]] CurveValue channel(Channel channel) const;
    /// An uneven scale shears a turned child, which no transform can hold. That is left out, and `shear` is raised to
    /// it.
    [[nodiscard]] ExactTransform times(const ExactTransform& child, double* shear = nullptr) const;
};

[[nodiscard]] inline CurveValue valueOf(const Eigen::Quaterniond& q) {
    return {q.x(), q.y(), q.z(), q.w()};
}
[[nodiscard]] inline CurveValue valueOf(const Eigen::Vector3d& v) {
    return {v.x(), v.y(), v.z(), 0};
}
[[nodiscard]] inline Eigen::Quaterniond rotationOfValue(const CurveValue& value) {
    return {value[3], value[0], value[1], value[2]};
}
[[nodiscard]] inline Eigen::Vector3d vectorOfValue(const CurveValue& value) {
    return {value[0], value[1], value[2]};
}

/// Plays a bone's three tracks.
class BoneReader {
public:
    BoneReader(const Rig& rig, const SourceClip& clip, std::size_t bone);

    [[nodiscard]] ExactTransform at(double seconds, KeySide side = KeySide::After);
    void addKeyTimes(std::vector<double>& times) const;

private:
    std::array<TrackReader, 3> tracks_;
};

/// Plays a line of bones, each the parent of the next, as one transform.
class ChainReader {
public:
    ChainReader(const Rig& rig, const SourceClip& clip, std::span<const std::size_t> bones);

    /// `above` times each bone's transform. `shear` is as in ExactTransform::times.
    [[nodiscard]] ExactTransform at(double seconds, KeySide side, ExactTransform above = {}, double* shear = nullptr);
    /// Those of all the bones, from distinctTimes.
    [[nodiscard]] std::span<const double> keyTimes() const { return keyTimes_; }

private:
    std::vector<BoneReader> bones_;
    std::vector<double> keyTimes_;
};

/// In order, from 0 to the end, and each once.
[[nodiscard]] std::vector<double> distinctTimes(std::vector<double> times, double durationSeconds);

/// bakingPrecision in the units of each track, which a scaled parent changes.
class TrackPrecisions {
public:
    explicit TrackPrecisions(const Rig& rig);
    [[nodiscard]] double of(Track track) const;

private:
    std::vector<std::array<double, 3>> bones_;
};

/// `valueAt` must be smooth between the times, which are from distinctTimes.
[[nodiscard]] Curve bakeCurve(Track track, std::span<const double> times, double precision,
                              const std::function<CurveValue(double, KeySide)>& valueAt);

/// Leaves out a curve that only holds the rest pose.
void addUnlessAtRest(Curve curve, const Rig& rig, double precision, std::vector<Curve>& curves);

} // namespace posepress
