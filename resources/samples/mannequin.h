#pragma once

#include "resources/samples/puppet.h"
#include "resources/samples/samples.h"

/// What the mannequin's body and its motion share. Limbs hang along their bones' -Y, with the palms facing inwards.
/// Lengths are in metres.
namespace posepress::samples::mannequin {

/// Positions and turns are written for the left side, which is at +X, and mirrored for the right.
struct Side {
    const char* prefix;
    double sign;

    [[nodiscard]] std::string bone(const std::string& name) const { return prefix + name; }
    [[nodiscard]] Vector3d place(double x, double y, double z) const { return {sign * x, y, z}; }
    [[nodiscard]] Vector3d angles(double x, double y, double z) const { return {x, sign * y, sign * z}; }
};

inline constexpr Side left{"Left", 1};
inline constexpr Side right{"Right", -1};

/// Of the thigh, and also of the shin.
inline constexpr double legBoneLength = 0.42;
inline constexpr double ankleHeight = 0.08;
inline constexpr double heelBehindAnkle = 0.05;
inline constexpr double ballAheadOfAnkle = 0.13;
inline constexpr double ballHeight = 0.02;

struct Finger {
    const char* name;
    /// Of the knuckle, from the middle of the palm towards the thumb.
    double across;
    double length;
};

inline constexpr std::array<Finger, 4> fingers{
    {{"Index", 0.030, 0.082}, {"Middle", 0.010, 0.090}, {"Ring", -0.010, 0.084}, {"Little", -0.029, 0.067}}};

[[nodiscard]] std::vector<Clip> makeClips(const Rig& rig);

} // namespace posepress::samples::mannequin
