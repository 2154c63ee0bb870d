#include "codec/skeletal/adaptive/lane_track.h"

#include <posepress/format/adaptive.h>

namespace posepress::adaptive {

using namespace runtime::format;

TrackValue StillRotation::value() const {
    const Quat rotation = normalized(Quat{static_cast<float>(components[0]), static_cast<float>(components[1]),
                                          static_cast<float>(components[2]), static_cast<float>(components[3])});
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

float LaneLink::factorOfUnits(std::int16_t units) {
    return Link{0, 0, units}.factor();
}

std::optional<std::int16_t> LaneLink::unitsOfFactor(double factor) {
    const double units = std::round(factor / Link::factorUnit);
    return std::abs(units) <= INT16_MAX ? std::optional(static_cast<std::int16_t>(units)) : std::nullopt;
}

LaneValues LaneTrack::parametersOf(const LaneValues& lanes) const {
    LaneValues parameters{};
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        parameters[components[lane]] = lanes[lane];
        for (std::size_t follower = 0; follower < followers.size(); ++follower)
            parameters[components[laneCount + follower]] +=
                lanes[lane] * LaneLink::factorOfUnits(followers[follower][lane]);
    }
    return parameters;
}

TrackValue LaneTrack::decode(const LaneValues& lanes, const LaneValues& knotUnits) const {
    if (isRotation() && laneCount > 0) {
        static const ArcBlend onFrame(0);
        const auto [x, y, z] = parametersOf(lanes);
        const Quat rotation =
            normalized(product({base[0], base[1], base[2], base[3]}, blendRodrigues({x, y, z}, {x, y, z}, onFrame)));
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
