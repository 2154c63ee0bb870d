#pragma once

#include "codec/clip/rig.h"

namespace posepress {

enum class Interpolation : std::uint8_t { Linear, Step, Cubic };

/// The keys of one track, as its file has them. Before the first key and after the last, the track holds.
struct Curve {
    Track track;
    /// Linear rotations follow the shorter arc at constant speed.
    Interpolation interpolation = Interpolation::Linear;
    /// From the clip's start, never decreasing, at least one.
    std::vector<double> timesSeconds;
    /// componentCount() floats a key. A cubic key has three times as many: in-tangent, value and out-tangent, with
    /// tangents per second as in glTF.
    std::vector<float> values;
};

/// An animation before sampling. A track has at most one curve; one without stays at rest.
struct SourceClip {
    std::string name;
    double durationSeconds = 0;
    /// The rate at which the clip was made, stated by its file or found by inferFrameRate.
    double fps = 30;
    std::vector<Curve> curves;
};

} // namespace posepress
