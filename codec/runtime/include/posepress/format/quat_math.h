#pragma once

#include <posepress/transform.h>

#include <cmath>

/// The order of operations is part of the format: it is what lets every decoder give the same bits.
namespace posepress::runtime::format {

inline float dot(const Quat& a, const Quat& b) noexcept {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

inline Quat product(const Quat& a, const Quat& b) noexcept {
    return {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
            (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x), (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

inline Quat normalized(const Quat& q) noexcept {
    const float factor = 1 / std::sqrt(dot(q, q));
    return {q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

inline Quat normalizedOrIdentity(const Quat& q) noexcept {
    return dot(q, q) > 1e-20F ? normalized(q) : Quat{};
}

inline Quat blendShorterWay(const Quat& from, const Quat& to, float blend) noexcept {
    const float a = 1 - blend;
    const float b = std::copysign(blend, dot(from, to));
    return normalizedOrIdentity(
        {from.x * a + to.x * b, from.y * a + to.y * b, from.z * a + to.z * b, from.w * a + to.w * b});
}

} // namespace posepress::runtime::format
