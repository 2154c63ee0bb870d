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

inline Quat mixShorterWay(const Quat& from, const Quat& to, float share) noexcept {
    const float a = 1 - share;
    const float b = std::copysign(share, dot(from, to));
    return normalizedOrIdentity(
        {from.x * a + to.x * b, from.y * a + to.y * b, from.z * a + to.z * b, from.w * a + to.w * b});
}

/// Slerp without trigonometry. A straight mix of two rotations follows the same arc, but hurries through its middle,
/// so this finds the share of the mix that has come `blend` of the way. It is off by at most 2.3e-6 radians, in a half
/// turn, and by less than floats can show in a turn of 20 degrees.
struct ArcBlend {

    explicit ArcBlend(float ofTheWay) noexcept : blend(ofTheWay) {
        // A minimax fit of tan(s * angle / 2) / tan(angle / 2), by powers of s^2 and of 1 - cos(angle).
        constexpr float fit[4][8] = {
            {-0.08326482F, -0.017482182F, -0.0014652186F, -0.007721786F, 0.004980607F, -0.0023409356F},
            {0.00013959745F, -0.018739993F, 0.0031841593F, -0.020297071F, 0.015318219F, -0.0062903524F},
            {-0.0005435821F, 0.006940585F, -0.031128872F, 0.045934368F, -0.038160525F, 0.010955694F},
            {0.0006653709F, -0.00862101F, 0.035916165F, -0.06665352F, 0.05618289F, -0.020164426F}};
        const float s = 2 * blend - 1;
        const float square = s * s;
        const float factor = s * (1 - square);
        for (int term = 0; term < 8; ++term)
            terms[term] =
                factor * (fit[0][term] + square * (fit[1][term] + square * (fit[2][term] + square * fit[3][term])));
    }

    /// `gap` is one less the size of the unit quaternions' dot product.
    float share(float gap) const noexcept {
        const float square = gap * gap;
        return blend + gap * (((terms[0] + terms[1] * gap) + square * (terms[2] + terms[3] * gap)) +
                              (square * square) * (terms[4] + terms[5] * gap));
    }

    float blend;
    /// Padded to whole vectors.
    float terms[8];
};

inline Quat slerp(const Quat& from, const Quat& to, const ArcBlend& arc) noexcept {
    return mixShorterWay(from, to, arc.share(1 - std::fabs(dot(from, to))));
}

} // namespace posepress::runtime::format
