#include "codec/clip/root_path.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

RootKey rootBefore(std::span<const RootKey> keys, std::span<const RootKey>::iterator next, double seconds) {
    if (keys.empty())
        return {seconds};
    RootKey key = next == keys.begin() ? *next : *(next - 1);
    if (next != keys.begin() && next != keys.end()) {
        const double share = (seconds - key.seconds) / (next->seconds - key.seconds);
        for (std::size_t axis = 0; axis < 3; ++axis)
            key.positionMetres[axis] = std::lerp(key.positionMetres[axis], next->positionMetres[axis], share);
        key.headingRadians = std::lerp(key.headingRadians, next->headingRadians, share);
    }
    key.seconds = seconds;
    return key;
}

} // namespace

RootKey rootAt(std::span<const RootKey> keys, double seconds) {
    return rootBefore(keys, std::ranges::upper_bound(keys, seconds, {}, &RootKey::seconds), seconds);
}

RootKey rootComingTo(std::span<const RootKey> keys, double seconds) {
    return rootBefore(keys, std::ranges::lower_bound(keys, seconds, {}, &RootKey::seconds), seconds);
}

Transform toTransform(const RootKey& key) {
    const auto [x, y, z] = key.positionMetres;
    const double half = key.headingRadians / 2;
    return {{0, static_cast<float>(std::sin(half)), 0, static_cast<float>(std::cos(half))},
            {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}};
}

} // namespace posepress
