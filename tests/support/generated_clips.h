#pragma once

#include "codec/clip/asset.h"
#include "codec/clip/track_samples.h"

#include <functional>

namespace posepress::testing {

/// A rotation as a track's value. The axis need not have unit length.
[[nodiscard]] TrackValue turn(double degrees, Vec3 axis = {0, 0, 1});

/// Bones "b0", "b1" and so on, each the child of the one before, at these distances along x.
[[nodiscard]] Rig chain(const std::vector<float>& offsetsMetres);

/// A curve with a key at each of `frameCount` frames, whose values are given by time in seconds.
[[nodiscard]] Curve baked(Track track, std::size_t frameCount, double fps,
                          const std::function<TrackValue(double)>& valueAt,
                          Interpolation interpolation = Interpolation::Linear);

/// A clip named "clip" that ends at its last key.
[[nodiscard]] SourceClip clipOf(std::vector<Curve> curves, double fps = 30);

/// A branching figure of about human size with one clip at 30 fps, in which the root travels and every bone sways by
/// a few sines and a little capture noise. A third of the bones are hinges. The same seed gives the same figure.
[[nodiscard]] Asset swayingFigure(std::size_t boneCount, std::size_t frameCount, unsigned seed = 1);

/// A figure with some of everything that is hard: far offsets, wild or hidden scales, spins, glitches and holds.
[[nodiscard]] Asset hostileFigure(unsigned seed);

} // namespace posepress::testing
