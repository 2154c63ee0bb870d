#pragma once

#include "codec/cutout/bake/baked_rig.h"

namespace posepress::cutout {

/// One value of the pack that an animation may move.
struct SampledColumn {
    enum class Role : std::uint8_t { Angle, Skew, ScaleX, ScaleY, X, Y, Colour, Cursor };

    Role role = Role::Angle;
    /// Its bone, slot or mesh.
    std::size_t owner = 0;
    /// Among the columns of all groups, which the cursors follow.
    std::size_t place = 0;
    double restValue = 0;
    /// About how many pixels something moves at most when it changes by 1.
    double lever = 0;
    /// Of a colour.
    std::uint32_t channel = 0;
    /// For a cursor, the same for the offsets of its mesh.
    double offsetLever = 0;
    std::vector<float> values = {};
};

/// A time at which a piece of a column may end.
struct SampledKnot {
    /// Pieces should rather end on those that are shared, or cheap to write.
    enum class Rank : std::uint8_t { Any, Sixteenth, Frame, Key };

    /// Its samples, which are one and the same unless something jumps.
    std::size_t arriving = 0, leaving = 0;
    Rank rank = Rank::Any;
};

/// An animation as its editor plays it, at so many times that between two knots each column is as good as a cubic.
struct Samples {
    std::vector<Instant> instants = {};
    std::vector<SampledKnot> knots = {};
    /// In order of place.
    std::vector<SampledColumn> columns = {};
    /// Instant after instant, every bone.
    std::vector<Matrix2> worlds = {};
};

/// The columns, without their values.
[[nodiscard]] std::vector<SampledColumn> columnsOf(const BakedRig& rig, const Animation& animation, const Work& work);

/// A cubic between two knots is off by about `flatnessPx` at most. Throws Error past the limits.
[[nodiscard]] Samples takeSamples(const BakedRig& rig, const Animation& animation, double flatnessPx, const Work& work);

} // namespace posepress::cutout
