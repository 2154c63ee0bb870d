#include "resources/samples/loft.h"
#include "resources/samples/mannequin.h"

namespace posepress::samples {
namespace mannequin {
namespace {

using enum Loft::Axis;

constexpr double upperArmLength = 0.285;
constexpr double forearmLength = 0.25;
constexpr double thumbLength = 0.105;
/// Where the second and third bones of a finger start, as shares of its length.
constexpr std::array<double, 2> knuckles{0.43, 0.73};

void addDigitBones(Rig& rig, const std::string& digit, const std::string& hand, const Vector3d& base,
                   const Vector3d& restDegrees, double length) {
    addBone(rig, digit + "1", hand, base).rest.rotation = toQuat(turnDegrees(restDegrees));
    addBone(rig, digit + "2", digit + "1", {0, -length * knuckles[0], 0});
    addBone(rig, digit + "3", digit + "2", {0, -length * (knuckles[1] - knuckles[0]), 0});
}

void addLimbBones(Rig& rig, const Side& side) {
    const auto add = [&](const char* name, const std::string& parent, const Vector3d& offset) -> Bone& {
        return addBone(rig, side.bone(name), parent, offset);
    };
    const std::string hand = side.bone("Hand");
    add("Shoulder", "UpperChest", side.place(0.03, 0.105, 0));
    add("UpperArm", side.bone("Shoulder"), side.place(0.138, -0.022, -0.010)).rest.rotation =
        toQuat(turnDegrees(side.angles(0, 0, 30)));
    add("Forearm", side.bone("UpperArm"), {0, -upperArmLength, 0});
    add("Hand", side.bone("Forearm"), {0, -forearmLength, 0});
    addDigitBones(rig, side.bone("Thumb"), hand, side.place(-0.006, -0.018, 0.016), side.angles(-36, 0, -16),
                  thumbLength);
    for (const Finger& finger : fingers)
        addDigitBones(rig, side.bone(finger.name), hand,
                      {0, -0.094 + std::abs(finger.across - 0.01) / 4, finger.across}, Vector3d::Zero(), finger.length);

    add("Thigh", "Hips", side.place(0.086, -0.04, 0));
    add("Shin", side.bone("Thigh"), {0, -legBoneLength, 0});
    add("Foot", side.bone("Shin"), {0, -legBoneLength, 0});
    add("Toes", side.bone("Foot"), {0, ballHeight - ankleHeight, ballAheadOfAnkle});
}

Rig makeRig() {
    Rig rig;
    addBone(rig, "Root", "", {0, 0, 0});
    addBone(rig, "Hips", "Root", {0, 0.96, 0});
    addBone(rig, "Spine", "Hips", {0, 0.10, -0.005});
    addBone(rig, "Chest", "Spine", {0, 0.13, 0});
    addBone(rig, "UpperChest", "Chest", {0, 0.13, 0});
    addBone(rig, "Neck", "UpperChest", {0, 0.165, -0.015});
    addBone(rig, "Head", "Neck", {0, 0.10, 0.015});
    addLimbBones(rig, left);
    addLimbBones(rig, right);
    return rig;
}

Loft torso() {
    return {.space = "Root",
            .axis = Up,
            .sections = {{0.930, 0.132, 0.099, -0.010},
                         {0.985, 0.146, 0.104, -0.008},
                         {1.040, 0.139, 0.093, 0.000},
                         {1.110, 0.126, 0.087, 0.006},
                         {1.200, 0.140, 0.100, 0.007},
                         {1.290, 0.158, 0.115, 0.008},
                         {1.365, 0.170, 0.106, 0.000},
                         {1.425, 0.188, 0.080, -0.012},
                         {1.463, 0.146, 0.062, -0.018},
                         {1.497, 0.062, 0.053, -0.017},
                         {1.535, 0.047, 0.050, -0.010},
                         {1.600, 0.048, 0.052, -0.002}},
            .domes = {0.095, 0.02},
            .firstBone = "Hips",
            .handovers = {{"Spine", 1.06, 0.07},
                          {"Chest", 1.19, 0.08},
                          {"UpperChest", 1.32, 0.08},
                          {"Neck", 1.50, 0.03},
                          {"Head", 1.585, 0.035}},
            .sides = 24,
            .squareness = 2.3};
}

Loft head() {
    return {.space = "Root",
            .axis = Up,
            .sections = {{1.537, 0.031, 0.034, 0.052},
                         {1.565, 0.055, 0.066, 0.031},
                         {1.610, 0.069, 0.088, 0.014},
                         {1.668, 0.076, 0.097, 0.005}},
            .domes = {0.013, 0.082},
            .firstBone = "Head",
            .handovers = {},
            .sides = 24};
}

/// Just enough of a face to show where the figure looks.
Loft nose() {
    return {.space = "Root",
            .axis = Up,
            .sections = {{1.603, 0.014, 0.019, 0.097}, {1.645, 0.008, 0.010, 0.094}},
            .domes = {0.008, 0.015},
            .firstBone = "Head",
            .handovers = {},
            .sides = 10,
            .ringsPerSection = 1};
}

Loft arm(const Side& side) {
    constexpr double wrist = upperArmLength + forearmLength;
    return {.space = side.bone("UpperArm"),
            .axis = Down,
            .sections = {{0.012, 0.056, 0.061},
                         {0.075, 0.053, 0.058},
                         {0.160, 0.042, 0.049},
                         {0.240, 0.036, 0.040},
                         {upperArmLength, 0.035, 0.036},
                         {0.345, 0.037, 0.042},
                         {0.440, 0.027, 0.033},
                         {wrist - 0.010, 0.018, 0.026},
                         {wrist + 0.030, 0.017, 0.037},
                         {wrist + 0.082, 0.013, 0.043}},
            .domes = {0.056, 0.020},
            .firstBone = side.bone("UpperArm"),
            .handovers = {{side.bone("Forearm"), upperArmLength, 0.045}, {side.bone("Hand"), wrist, 0.025}},
            .sides = 16};
}

Loft digit(const std::string& name, double length, double baseRadius) {
    const auto section = [](double along, double radius) { return Loft::Section{along, radius, radius}; };
    return {.space = name + "1",
            .axis = Down,
            .sections = {section(0, baseRadius), section(length * knuckles[0], 0.0045 + baseRadius * 0.45),
                         section(length * knuckles[1], 0.0045 + baseRadius * 0.37), section(length - 0.008, 0.0078)},
            .domes = {baseRadius, 0.008},
            .firstBone = name + "1",
            .handovers = {{name + "2", length * knuckles[0], 0.008}, {name + "3", length * knuckles[1], 0.007}},
            .sides = 7,
            .ringsPerSection = 1};
}

Loft leg(const Side& side) {
    return {.space = side.bone("Thigh"),
            .axis = Down,
            .sections = {{-0.010, 0.080, 0.090, -0.010, side.sign * -0.003},
                         {0.080, 0.082, 0.089, 0.000},
                         {0.190, 0.073, 0.080, 0.006},
                         {0.330, 0.055, 0.060, 0.006},
                         {legBoneLength, 0.047, 0.051, 0.004},
                         {0.480, 0.047, 0.052, -0.005},
                         {0.565, 0.052, 0.059, -0.014},
                         {0.680, 0.037, 0.041, -0.007},
                         {0.780, 0.027, 0.032, -0.002},
                         {0.850, 0.031, 0.040, 0.000}},
            .domes = {0.125, 0.03},
            .firstBone = "Hips",
            .handovers = {{side.bone("Thigh"), 0, 0.09},
                          {side.bone("Shin"), legBoneLength, 0.055},
                          {side.bone("Foot"), 2 * legBoneLength - 0.01, 0.035}},
            .sides = 16};
}

Loft foot(const Side& side) {
    const auto onGround = [](double along, double halfWidth, double height) {
        return Loft::Section{along, halfWidth, height / 2, height / 2 - ankleHeight};
    };
    return {.space = side.bone("Foot"),
            .axis = Forward,
            .sections = {onGround(-0.030, 0.031, 0.070), onGround(0.020, 0.035, 0.092), onGround(0.075, 0.041, 0.064),
                         onGround(ballAheadOfAnkle, 0.047, 0.040), onGround(0.172, 0.042, 0.029)},
            .domes = {0.030, 0.030},
            .firstBone = side.bone("Foot"),
            .handovers = {{side.bone("Toes"), ballAheadOfAnkle, 0.022}},
            .sides = 16,
            .squareness = 2.6};
}

Mesh makeMesh(const Rig& rig) {
    std::vector<Loft> lofts{torso(), head(), nose()};
    for (const Side& side : {left, right}) {
        lofts.insert(lofts.end(), {arm(side), leg(side), foot(side), digit(side.bone("Thumb"), thumbLength, 0.017)});
        for (const Finger& finger : fingers)
            lofts.push_back(digit(side.bone(finger.name), finger.length, 0.011));
    }
    Mesh mesh = bindToRest(rig);
    for (const Loft& loft : lofts)
        addLoft(mesh, rig, loft);
    return mesh;
}

} // namespace
} // namespace mannequin

Sample makeMannequin() {
    const Rig rig = mannequin::makeRig();
    return {rig, mannequin::makeMesh(rig), mannequin::makeClips(rig)};
}

} // namespace posepress::samples
