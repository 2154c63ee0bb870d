#pragma once

#include "codec/clip/geometry.h"
#include "codec/skeletal/adaptive/lane_track.h"

namespace posepress::adaptive {

/// The track with the fewest lanes, and the cheapest references, that stays within `allowedRadians` of the samples,
/// if there is one with at most two lanes.
[[nodiscard]] std::optional<LaneTrack> fitConstrainedRotation(Track track, std::span<const TrackValue> samples,
                                                              double allowedRadians);

/// A track with three lanes, which can hold any rotation. A small turn w of the bone has an error of about
/// sqrt(w' * stiffness * w) tolerances, which decides the cheapest axes.
[[nodiscard]] LaneTrack fitFreeRotation(Track track, std::span<const TrackValue> samples,
                                        const Eigen::Matrix3d& stiffness);

/// The error that each of a rotation's lanes may have, near its references.
[[nodiscard]] LaneValues rotationLeeway(const LaneTrack& track, const Eigen::Matrix3d& stiffness);

[[nodiscard]] Eigen::Quaterniond toUnitQuaternion(const Reference& reference);

/// The angle of the shortest turn from one rotation to the other.
[[nodiscard]] double radiansBetween(const TrackValue& a, const TrackValue& b);

} // namespace posepress::adaptive
