// From a rig's values to its matrices: all local axes in one vectorizable loop, then parents before children.
#include "cutout_data.h"

#include <posepress/format/bytes.h>

namespace posepress::runtime::format::cutout {
namespace {

struct Vec2 {
    float x, y;
};

/// `vector` turned by the angle of the unit vector `turn`.
Vec2 turned(Vec2 turn, Vec2 vector) noexcept {
    return {turn.x * vector.x - turn.y * vector.y, turn.y * vector.x + turn.x * vector.y};
}

Vec2 transformed(const Matrix2& matrix, Vec2 vector) noexcept {
    return {matrix.a * vector.x + matrix.c * vector.y, matrix.b * vector.x + matrix.d * vector.y};
}

std::uint32_t bitsOf(float value) noexcept {
    return load<std::uint32_t>(reinterpret_cast<const std::uint8_t*>(&value));
}

/// The cosine and sine, to a few roundings of a float. It has no branch or table, and the same bits everywhere.
inline Vec2 direction(float angle) noexcept {
    // Adding this leaves the nearest whole number in the low bits.
    constexpr float rounder = 0x1.8p23F;
    const std::uint32_t halfTurnBits = bitsOf(angle * 0.318309886F + rounder) - bitsOf(rounder);
    const auto halfTurns = static_cast<float>(static_cast<std::int32_t>(halfTurnBits));
    // Pi in two parts, of which the first multiplies without rounding.
    const float x = (angle - halfTurns * 3.140625F) - halfTurns * 9.67653590e-4F;
    const float xx = x * x;
    const float x4 = xx * xx;
    const float cosine = (1 - xx * 0.499999323F) + x4 * ((4.16639895e-2F - xx * 1.38559272e-3F) + x4 * 2.31943865e-5F);
    const float sine =
        x + x * xx * ((xx * 8.33301729e-3F - 0.166666571F) + x4 * (xx * 2.60005477e-6F - 1.98066152e-4F));
    const std::uint32_t sign = halfTurnBits << 31U;
    return {floatFromBits(bitsOf(cosine) ^ sign), floatFromBits(bitsOf(sine) ^ sign)};
}

/// A bone's axes, and the direction of its x axis, which outlasts a scale of zero.
void findLocalAxes(const float* __restrict angles, const float* __restrict scales, std::size_t stride,
                   float* __restrict xAxes, float* __restrict yAxes, float* __restrict headings) noexcept {
    for (std::size_t bone = 0; bone < stride / blockLanes * blockLanes; ++bone) {
        const Vec2 along = direction(angles[bone]);
        const Vec2 across = direction(angles[bone] + angles[stride + bone]);
        const float scaleX = scales[bone];
        const float scaleY = scales[stride + bone];
        const std::uint32_t sign = scaleX < 0 ? 1U << 31U : 0;
        xAxes[2 * bone] = along.x * scaleX;
        xAxes[2 * bone + 1] = along.y * scaleX;
        yAxes[2 * bone] = -across.y * scaleY;
        yAxes[2 * bone + 1] = across.x * scaleY;
        headings[2 * bone] = floatFromBits(bitsOf(along.x) ^ sign);
        headings[2 * bone + 1] = floatFromBits(bitsOf(along.y) ^ sign);
    }
}

Vec2 pairAt(const float* pairs, std::size_t index) noexcept {
    return {pairs[2 * index], pairs[2 * index + 1]};
}

struct Axes {
    Vec2 x, y, heading;
};

/// Under a mirrored parent a bone turns the other way, but its skew does not.
Axes mirrored(const Axes& local, bool inheritsReflection) noexcept {
    const Vec2 back{local.heading.x, -local.heading.y};
    const Vec2 y = turned(back, turned(back, local.y));
    return {{local.x.x, -local.x.y}, inheritsReflection ? Vec2{-y.x, -y.y} : y, back};
}

Axes turned(Vec2 turn, const Axes& axes) noexcept {
    return {turned(turn, axes.x), turned(turn, axes.y), turned(turn, axes.heading)};
}

} // namespace

void solveHierarchy(const RigData& rig, const float* values, float* scratch, Matrix2* bones) noexcept {
    const std::size_t stride = rig.groups[Angles].stride;
    const float* lengths = values + 2 * stride;
    const float* scales = values + rig.groups[Scales].first;
    const float* positionsX = values + rig.groups[Positions].first;
    const float* positionsY = positionsX + rig.groups[Positions].stride;
    float* headings = scratch + 4 * stride;
    findLocalAxes(values, scales, stride, scratch, scratch + 2 * stride, headings);

    for (std::size_t place = 0; place < rig.boneCount; ++place) {
        const Joint& joint = rig.joints[place];
        const std::size_t bone = joint.bone;
        Axes axes{pairAt(scratch, bone), pairAt(scratch + 2 * stride, bone), pairAt(headings, bone)};
        Vec2 position = (joint.flags & IsRoot) != 0
                            ? Vec2{positionsX[joint.root], positionsY[joint.root]}
                            : Vec2{lengths[bone] * joint.bearingX, lengths[bone] * joint.bearingY};
        if ((joint.flags & InheritsTranslation) != 0) {
            const Matrix2& parent = bones[joint.parent];
            position = transformed(parent, position);
            position = {position.x + parent.x, position.y + parent.y};
        }
        if ((joint.flags & InheritsScale) != 0) {
            const Matrix2& parent = bones[joint.parent];
            if ((joint.flags & InheritsRotation) == 0) {
                const float sign = scales[joint.parent] < 0 ? -1.0F : 1.0F;
                const Vec2 heading = pairAt(headings, joint.parent);
                axes = turned({heading.x * sign, -heading.y * sign}, axes);
            }
            axes.x = transformed(parent, axes.x);
            axes.y = transformed(parent, axes.y);
            if (joint.isFollowed) {
                const Vec2 heading = transformed(parent, axes.heading);
                const float length = std::sqrt(heading.x * heading.x + heading.y * heading.y);
                axes.heading = length > 1e-18F ? Vec2{heading.x / length, heading.y / length} : axes.heading;
            }
        } else if ((joint.flags & InheritsRotation) != 0) {
            const Matrix2& parent = bones[joint.parent];
            if (parent.a * parent.d < parent.b * parent.c)
                axes = mirrored(axes, (joint.flags & InheritsReflection) != 0);
            axes = turned(pairAt(headings, joint.parent), axes);
        }
        bones[bone] = {axes.x.x, axes.x.y, axes.y.x, axes.y.y, position.x, position.y};
        headings[2 * bone] = axes.heading.x;
        headings[2 * bone + 1] = axes.heading.y;
    }
}

} // namespace posepress::runtime::format::cutout
