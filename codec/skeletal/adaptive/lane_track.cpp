#include "codec/skeletal/adaptive/lane_track.h"

#include <posepress/format/adaptive.h>

namespace posepress::adaptive {
namespace {

using namespace runtime::format;

Quat asQuat(const Reference& reference) {
    return {static_cast<float>(reference[0]), static_cast<float>(reference[1]), static_cast<float>(reference[2]),
            static_cast<float>(reference[3])};
}

} // namespace

TrackValue LaneTrack::decode(const LaneValues& lanes, const LaneValues& knotUnits) const {
    if (isRotation()) {
        const Vec3 turn{lanes[0], lanes[1], lanes[2]};
        const Quat rotation =
            normalized(laneCount == 0 ? asQuat(before)
                                      : product(product(asQuat(before), blendRodrigues(turn, turn, 0)), asQuat(after)));
        return {rotation.x, rotation.y, rotation.z, rotation.w};
    }
    TrackValue value = base;
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        float& component = value[components[lane]];
        component = snapToZero(component + lanes[lane], snapsToZero ? zeroBandUnits * knotUnits[lane] : -1.0F);
    }
    if (isUniform)
        value[1] = value[2] = value[0];
    return value;
}

} // namespace posepress::adaptive
