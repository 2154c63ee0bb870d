#pragma once

#include "codec/clip/geometry.h"
#include "codec/skeletal/adaptive/lane_track.h"

namespace posepress::adaptive {

/// The cheapest track with at most two lanes that stays within `allowedRadians` of the samples, if there is one.
[[nodiscard]] std::optional<LaneTrack> fitConstrainedRotation(Track track, std::span<const TrackValue> samples,
                                                              const TrackValue& rest, double allowedRadians);

/// A track with three lanes, which can hold any rotation. A small turn w of the bone has an error of about
/// sqrt(w' * stiffness * w) tolerances, which decides the cheapest base.
[[nodiscard]] LaneTrack fitFreeRotation(Track track, std::span<const TrackValue> samples, const TrackValue& rest,
                                        const Eigen::Matrix3d& stiffness);

/// The error that each of a rotation's lanes may have, in the middle of its range.
[[nodiscard]] LaneValues rotationLeeway(const LaneTrack& track, const Eigen::Matrix3d& stiffness);

/// The small turn, in the space of the track's base, that a small change of each lane gives.
[[nodiscard]] Eigen::Matrix3d turnPerLane(const LaneTrack& track, const LaneValues& lanes);

/// The angle of the shortest turn from one rotation to the other.
[[nodiscard]] double radiansBetween(const TrackValue& a, const TrackValue& b);

} // namespace posepress::adaptive
