#pragma once

#include "codec/cutout/loaded_cutout.h"
#include "tests/codec/cutout/timeline_sampler.h"

#include <algorithm>
#include <cmath>

namespace posepress::testing {

/// How far apart two matrices put a point.
inline double distancePx(const runtime::Matrix2& a, const runtime::Matrix2& b, double u = 0, double v = 0) {
    return std::hypot((a.a - b.a) * u + (a.c - b.c) * v + a.x - b.x, (a.b - b.b) * u + (a.d - b.d) * v + a.y - b.y);
}

/// A rig's pose at any frame of the editor's.
class Player {
public:
    explicit Player(const runtime::CutoutRig& rig) : rig_(rig), pose_(cutout::restPoseOf(rig)) {}

    runtime::CutoutFrame at(double frame, std::uint32_t index = 0) {
        const runtime::CutoutAnimation& animation = rig_.animation(index);
        animation.samplePose(animation.locate(frame / animation.framesPerSecond()), pose_);
        return pose_.solve();
    }

    float valueAt(double frame, runtime::BoneValue value, std::size_t lane = 0) {
        at(frame);
        return pose_.values(value)[lane];
    }

private:
    const runtime::CutoutRig& rig_;
    runtime::CutoutPose pose_;
};

} // namespace posepress::testing

#define VERIFY_NEAR(actual, expected, margin)                                                                          \
    do {                                                                                                               \
        const double measured = (actual);                                                                              \
        QVERIFY2(std::abs(measured - (expected)) <= (margin),                                                          \
                 qPrintable(QString(#actual " is %1").arg(measured, 0, 'g', 9)));                                      \
    } while (false)
