#include "resources/samples/mannequin.h"

#include <algorithm>

namespace posepress::samples::mannequin {
namespace {

constexpr double strideLength = 1.25;
constexpr std::size_t strideCount = 4;
constexpr std::size_t framesPerStride = 33;

// The moments of a stride, as shares of it from the heel's strike.
constexpr double footFlat = 0.12;
constexpr double heelOff = 0.32;
constexpr double toeOff = 0.61;

double sine(double turns) {
    return std::sin(tau * turns);
}

double cosine(double turns) {
    return std::cos(tau * turns);
}

struct FootPose {
    Vector3d ankle;
    /// Positive with the heel up.
    double pitchDegrees = 0;
    double toeBendDegrees = 0;
    double toeOutDegrees = 0;
};

/// Bends a leg so that its ankle reaches the foot, with the knee over the toes.
void placeLeg(Puppet& puppet, const Side& side, const FootPose& foot) {
    const Quaterniond heading = turnDegrees(side.angles(0, foot.toeOutDegrees, 0));
    const Vector3d toHip = puppet.world(side.bone("Thigh")).translation() - foot.ankle;
    const double halfBendDegrees = std::acos(std::min(toHip.norm() / (2 * legBoneLength), 1.0)) * 360 / tau;

    Eigen::Matrix3d straightLeg;
    straightLeg.col(1) = toHip.normalized();
    straightLeg.col(2) = (heading * Vector3d::UnitX()).cross(toHip).normalized();
    straightLeg.col(0) = straightLeg.col(1).cross(straightLeg.col(2));
    puppet.orient(side.bone("Thigh"), Quaterniond(straightLeg) * turnDegrees({-halfBendDegrees, 0, 0}));
    puppet.turn(side.bone("Shin"), {2 * halfBendDegrees, 0, 0});
    puppet.orient(side.bone("Foot"), heading * turnDegrees({foot.pitchDegrees, 0, 0}));
    puppet.turn(side.bone("Toes"), {-foot.toeBendDegrees, 0, 0});
}

/// A foot on the ground rolls over its heel, lies flat, and then rolls over its ball. The ankle is relative to the
/// ground below it while the foot is flat.
FootPose stance(double phase) {
    const auto square = [](double x) { return x * x; };
    const double heelRoll = -18 * square(std::max(0.0, 1 - phase / footFlat));
    const double ballRoll = 54 * square(std::max(0.0, (phase - heelOff) / (toeOff - heelOff)));
    const Vector3d pivot =
        phase < footFlat ? Vector3d(0, 0, -heelBehindAnkle) : Vector3d(0, ballHeight, ballAheadOfAnkle);
    const double pitch = heelRoll + ballRoll;
    return {pivot + turnDegrees({pitch, 0, 0}) * (Vector3d(0, ankleHeight, 0) - pivot), pitch, ballRoll};
}

/// Carries the foot to its next stance, leaving and arriving at the speeds that the stances have.
FootPose swing(double phase) {
    constexpr double step = 1e-4;
    const double t = (phase - toeOff) / (1 - toeOff);
    const FootPose off = stance(toeOff);
    const FootPose strike = stance(0);
    const double leave = t * (1 - t) * (1 - t) * (1 - toeOff) / step;
    const double arrive = -t * t * (1 - t) * (1 - toeOff) / step;
    const double blend = ease(0, 1, t);

    FootPose foot;
    foot.ankle = off.ankle + blend * (strike.ankle + Vector3d(0, 0, strideLength) - off.ankle) +
                 leave * (off.ankle - stance(toeOff - step).ankle) + arrive * (stance(step).ankle - strike.ankle);
    // The toes clear the ground while they still point down.
    foot.ankle.y() += 0.035 * ease(0, 0.25, t) * ease(0.8, 0.25, t);
    foot.pitchDegrees = std::lerp(off.pitchDegrees, strike.pitchDegrees, ease(0, 0.85, t)) +
                        leave * (1 - t) * (1 - t) * (off.pitchDegrees - stance(toeOff - step).pitchDegrees);
    foot.toeBendDegrees = off.toeBendDegrees * (1 - ease(0, 0.5, t));
    return foot;
}

FootPose walkingFoot(const Side& side, double strides) {
    constexpr double landingAheadOfHips = 0.30;
    const double phase = std::fmod(strides + (side.sign > 0 ? 0 : 0.5), 1);
    FootPose foot = phase < toeOff ? stance(phase) : swing(phase);
    foot.ankle += side.place(0.072, 0, (strides - phase) * strideLength + landingAheadOfHips);
    return foot;
}

/// `curl` is 0 for a flat, spread hand and 1 for a relaxed one.
void poseHand(Puppet& puppet, const Side& side, double curl) {
    for (const Finger& finger : fingers) {
        const std::string name = side.bone(finger.name);
        const double bend = curl * (20 - 220 * finger.across);
        puppet.turn(name + "1", side.angles(finger.across * std::lerp(-380, -60, curl), 0, -bend));
        puppet.turn(name + "2", side.angles(0, 0, -1.4 * bend));
        puppet.turn(name + "3", side.angles(0, 0, -0.8 * bend));
    }
    puppet.turn(side.bone("Thumb1"), side.angles(std::lerp(-48, -30, curl), 0, std::lerp(-6, -20, curl)));
    puppet.turn(side.bone("Thumb2"), {14 * curl, 0, 0});
    puppet.turn(side.bone("Thumb3"), {18 * curl, 0, 0});
}

/// Shares a turn of the chest against the hips among the bones between them.
void turnSpine(Puppet& puppet, const Vector3d& degrees) {
    for (const char* bone : {"Spine", "Chest", "UpperChest"})
        puppet.turn(bone, degrees / 3);
}

/// Turns the head to these angles in object space, whatever the body does.
void look(Puppet& puppet, const Vector3d& degrees) {
    const Quaterniond chest(puppet.world("UpperChest").linear());
    puppet.orient("Neck", chest.slerp(0.5, turnDegrees(degrees)));
    puppet.orient("Head", turnDegrees(degrees));
}

void walk(Puppet& puppet, double share) {
    // The left heel strikes at each whole stride.
    const double strides = share * strideCount;
    puppet.move("Root", {0, 0, strides * strideLength});
    puppet.move("Hips", {0.02 * sine(strides - 0.03), -0.022 - 0.013 * cosine(2 * strides - 0.06), 0});
    puppet.turn("Hips", {2, -6 * cosine(strides), 3 * sine(strides + 0.08)});
    turnSpine(puppet, {1.5 + cosine(2 * strides - 0.2), 12 * cosine(strides - 0.02), -4 * sine(strides + 0.08)});
    look(puppet, {1 + 0.8 * cosine(2 * strides - 0.35), 5 * sine(share) + cosine(strides), 0});

    for (const Side& side : {left, right}) {
        placeLeg(puppet, side, walkingFoot(side, strides));
        // An arm swings against its leg, and each joint trails the one above it.
        const auto back = [&](double lag) { return side.sign * cosine(strides - lag); };
        puppet.turn(side.bone("Shoulder"), side.angles(0, 2.5 * back(0.02), -1));
        puppet.turn(side.bone("UpperArm"), side.angles(4 + 18 * back(0.03), -6, 9));
        puppet.turn(side.bone("Forearm"), side.angles(-25 + 13 * back(0.09), -8, 0));
        puppet.turn(side.bone("Hand"), side.angles(-2 + 6 * back(0.17), -6, -4));
        poseHand(puppet, side, 1 + 0.1 * back(0.2));
    }
}

/// Standing with the weight `shift` of the way from the middle to the left foot, or to the right if negative.
void stand(Puppet& puppet, double shift, double breath) {
    puppet.move("Hips", {0.03 * shift, -0.008 - 0.003 * shift * shift, 0.012});
    puppet.turn("Hips", {1, 2 * shift, 2.2 * shift});
    turnSpine(puppet, {-1.6 * breath, -3 * shift, -3.4 * shift});
    for (const Side& side : {left, right}) {
        placeLeg(puppet, side, {side.place(0.115, ankleHeight, side.sign * 0.015), 0, 0, 9});
        puppet.turn(side.bone("Shoulder"), side.angles(0, 0, -1.5 + 1.2 * breath));
        puppet.turn(side.bone("UpperArm"), side.angles(3 + breath, -8, 10 + 1.5 * side.sign * shift));
        puppet.turn(side.bone("Forearm"), side.angles(-15 - 1.5 * breath, -10, 0));
        puppet.turn(side.bone("Hand"), side.angles(-2, -6, -4));
        poseHand(puppet, side, 1 + 0.06 * breath);
    }
}

void idle(Puppet& puppet, double share) {
    stand(puppet, 0.8 * sine(share), sine(2 * share));
    look(puppet, {1 - sine(2 * share), 11 * sine(share) * sine(share / 2), 0});
}

void wave(Puppet& puppet, double share) {
    const auto raised = [&](double lag) {
        return ease(0.02 + lag, 0.25 + lag, share) - ease(0.72 + lag, 0.95 + lag, share);
    };
    const auto sway = [&](double lag) {
        return (ease(0.18, 0.3, share) - ease(0.68, 0.8, share)) * sine(7 * share - lag);
    };
    stand(puppet, 0.7 * raised(0), sine(share));
    look(puppet, {1 - 4 * raised(0), -7 * raised(0), 5 * raised(0.02)});

    const auto blendTo = [&](const char* name, double amount, const Vector3d& degrees) {
        Quat& rotation = puppet.bone(right.bone(name)).rotation;
        rotation = toQuat(toEigen(rotation).slerp(amount, turnDegrees(degrees)));
    };
    blendTo("Shoulder", raised(0), right.angles(0, 0, 7));
    blendTo("UpperArm", raised(0.01), right.angles(-24, 70 + 4 * sway(0), 66 + 3 * sway(0)));
    blendTo("Forearm", raised(0), right.angles(-98 - 17 * sway(0.05), 0, 0));
    blendTo("Hand", raised(0.03), right.angles(-15 * sway(0.17), -10, 8));
    poseHand(puppet, right, (1 + 0.06 * sine(share)) * (1 - 0.9 * raised(0.03)));
}

} // namespace

std::vector<Clip> makeClips(const Rig& rig) {
    return {record(rig, "Walk", strideCount * framesPerStride, walk), recordLoop(rig, "Wave", 108, wave),
            recordLoop(rig, "Idle", 180, idle)};
}

} // namespace posepress::samples::mannequin
