#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

/// What moves a rig's bones beside their own keys. A pack has only the motion that results.
namespace posepress::cutout {

/// Points one bone at a target, or bends two so that the tip of the second reaches it.
struct IkConstraint {
    /// A bend is 1 or -1, the way that the second bone turns. The last two are 0 or 1.
    enum Channel : std::uint8_t { Mix, SoftnessPx, Bend, Compresses, Stretches };

    std::size_t target = 0;
    /// The bones turn as rigid wholes in the world, where otherwise their angles in their parents change.
    bool isInWorld = false;
    /// One bone that stretches or compresses does so along both axes.
    bool scalesEvenly = false;
};

/// Gives bones the place, turn, scale and shear of a target.
struct TransformConstraint {
    enum Channel : std::uint8_t { MixRotation, MixX, MixY, MixScaleX, MixScaleY, MixShear };

    std::size_t target = 0;
    /// Added to the target's.
    double x = 0, y = 0, rotation = 0, scaleX = 0, scaleY = 0, shear = 0;
    /// In the bones' parents, and not in the world.
    bool isLocal = false;
    /// The target's values add to the bones' own, and do not replace them.
    bool isRelative = false;
};

/// Lines bones up along the path that a slot shows.
struct PathConstraint {
    enum Channel : std::uint8_t { MixRotation, MixX, MixY, Position, Spacing };
    enum class Gaps : std::uint8_t { BoneLengths, Fixed, ShareOfPath, Proportional };
    enum class Turning : std::uint8_t { Tangent, Chain, ScaledChain };

    std::size_t slot = 0;
    bool isPositionAShare = true;
    Gaps gaps = Gaps::BoneLengths;
    Turning turning = Turning::Tangent;
    double rotation = 0;
};

struct Constraint {
    using Values = std::array<double, 8>;

    std::string name;
    std::vector<std::size_t> bones;
    std::variant<IkConstraint, TransformConstraint, PathConstraint> kind;
    /// By its kind's channels.
    Values rest = {};
    /// It only works while a skin that lists it is worn.
    bool needsSkin = false;
};

} // namespace posepress::cutout
