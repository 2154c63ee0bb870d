#include "tests/codec/cutout/timeline_sampler.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace posepress::testing {
namespace {

using cutout::Easing;
using runtime::Matrix2;

constexpr float halfTurn = std::numbers::pi_v<float>;

template <typename Value>
const Value* valueAt(const std::vector<std::pair<float, Value>>& keys, float frame) {
    const auto next = std::ranges::upper_bound(keys, frame, {}, &std::pair<float, Value>::first);
    return next == keys.begin() ? nullptr : &(next - 1)->second;
}

template <typename Element>
std::size_t bytesOf(const std::vector<Element>& list) {
    return list.size() * sizeof(Element);
}

} // namespace

TimelineSampler::TimelineSampler(const cutout::Armature& armature)
    : bones_(armature.bones), isAngleNeeded_(bones_.size()) {
    for (const cutout::Bone& bone : bones_)
        if (bone.parent && bone.inheritsRotation != bone.inheritsScale)
            isAngleNeeded_[*bone.parent] = true;
    for (const cutout::Slot& slot : armature.imageSlots) {
        restImages_.push_back(slot.image);
        cutout::Values& colour = restColours_.emplace_back();
        for (std::size_t channel = 0; channel < 4; ++channel) {
            colour[channel] = slot.colour.multiply[(channel + 3) % 4];
            colour[4 + channel] = slot.colour.add[(channel + 3) % 4];
        }
    }
    for (const cutout::Animation& source : armature.animations) {
        Animation& animation = animations_.emplace_back();
        animation.bones.resize(bones_.size());
        animation.imageSlots.resize(armature.imageSlots.size());
        for (const auto& [bone, keys] : source.bones)
            animation.bones[bone] = {compact<3>(keys.angle), compact<2>(keys.scale), compact<2>(keys.position)};
        for (const auto& [slot, keys] : source.imageSlots) {
            animation.imageSlots[slot].colour = compact<8>(keys.colour);
            for (const auto& key : keys.image)
                animation.imageSlots[slot].image.emplace_back(key.frame, key.value);
        }
        for (const auto& key : source.drawOrder)
            animation.drawOrder.emplace_back(key.frame, key.value);
    }
}

template <std::size_t Count>
std::vector<TimelineSampler::Key<Count>> TimelineSampler::compact(const cutout::Keys& keys) {
    std::vector<Key<Count>> compacted;
    for (const cutout::Key& key : keys) {
        compacted.push_back({static_cast<float>(key.frame),
                             {},
                             key.easing.kind,
                             static_cast<std::uint16_t>(key.easing.points.size()),
                             static_cast<std::uint32_t>(points_.size())});
        std::copy_n(key.values.begin(), Count, compacted.back().values.begin());
        for (const cutout::CurvePoint& point : key.easing.points)
            points_.push_back({static_cast<float>(point.time), static_cast<float>(point.blend)});
    }
    return compacted;
}

TimelineSampler::Pose TimelineSampler::makePose() const {
    return {
        std::vector<Matrix2>(bones_.size()), restImages_, restImages_, restColours_, std::vector<float>(bones_.size()),
        std::vector<float>(bones_.size())};
}

float TimelineSampler::ease(std::size_t firstPoint, std::size_t pointCount, float time) const {
    const std::array<float, 2>* p = &points_[firstPoint];
    for (std::size_t left = pointCount; left > 4 && p[3][0] <= time; left -= 3)
        p += 3;
    const auto at = [&](double t, std::size_t axis) {
        const double s = 1 - t;
        return s * s * s * p[0][axis] + 3 * s * t * (s * p[1][axis] + t * p[2][axis]) + t * t * t * p[3][axis];
    };
    double low = 0, high = 1;
    while (high - low > 1e-6)
        (at((low + high) / 2, 0) < time ? low : high) = (low + high) / 2;
    return static_cast<float>(at((low + high) / 2, 1));
}

template <std::size_t Count>
std::array<float, Count> TimelineSampler::valuesAt(const std::vector<Key<Count>>& keys, float frame,
                                                   const std::array<float, Count>& rest) const {
    if (keys.empty())
        return rest;
    const auto to = std::ranges::upper_bound(keys, frame, {}, &Key<Count>::frame);
    if (to == keys.begin())
        return to->values;
    const Key<Count>& from = *(to - 1);
    if (to == keys.end() || from.kind == Easing::Kind::Step)
        return from.values;
    float blend = (frame - from.frame) / (to->frame - from.frame);
    if (from.kind == Easing::Kind::Bezier)
        blend = ease(from.firstPoint, from.pointCount, blend);
    std::array<float, Count> values{};
    for (std::size_t i = 0; i < Count; ++i)
        values[i] = from.values[i] + (to->values[i] - from.values[i]) * blend;
    return values;
}

void TimelineSampler::placeBone(std::size_t index, const BoneKeys& keys, float frame, Pose& pose) const {
    const cutout::Bone& bone = bones_[index];
    auto [angle, skew, stretch] = valuesAt(keys.angle, frame, {bone.angle, bone.skew, 0});
    const auto [scaleX, scaleY] = valuesAt(keys.scale, frame, {bone.scaleX, bone.scaleY});
    auto [x, y] = valuesAt(keys.position, frame, {bone.x, bone.y});
    if (stretch != 0) {
        const float factor = 1 + stretch / std::hypot(x, y);
        x *= factor;
        y *= factor;
    }

    const std::size_t above = bone.parent.value_or(0);
    const Matrix2& parent = pose.bones[above];
    const bool takesMatrix = bone.parent && bone.inheritsScale;
    if (takesMatrix && !bone.inheritsRotation) {
        angle -= pose.angles[above];
    } else if (bone.parent && !takesMatrix && bone.inheritsRotation) {
        const bool isMirrored = parent.a * parent.d - parent.b * parent.c < 0;
        angle = pose.angles[above] + (pose.scalesX[above] < 0 ? halfTurn : 0) + (isMirrored ? -angle : angle);
        skew += isMirrored && bone.inheritsReflection ? halfTurn : 0;
    }

    const float cosine = std::cos(angle), sine = std::sin(angle);
    Matrix2 world{cosine * scaleX, sine * scaleX, -sine * scaleY, cosine * scaleY, x, y};
    if (skew != 0) {
        world.c = -std::sin(angle + skew) * scaleY;
        world.d = std::cos(angle + skew) * scaleY;
    }
    if (bone.parent && bone.inheritsTranslation) {
        world.x = parent.a * x + parent.c * y + parent.x;
        world.y = parent.b * x + parent.d * y + parent.y;
    }
    if (takesMatrix) {
        world = {parent.a * world.a + parent.c * world.b,
                 parent.b * world.a + parent.d * world.b,
                 parent.a * world.c + parent.c * world.d,
                 parent.b * world.c + parent.d * world.d,
                 world.x,
                 world.y};
        if (isAngleNeeded_[index])
            angle = std::atan2(parent.b * cosine + parent.d * sine, parent.a * cosine + parent.c * sine);
    }
    pose.bones[index] = world;
    pose.angles[index] = angle;
    pose.scalesX[index] = scaleX;
}

void TimelineSampler::sample(std::size_t index, float frame, Pose& pose) const {
    const Animation& animation = animations_[index];
    for (std::size_t bone = 0; bone < bones_.size(); ++bone)
        placeBone(bone, animation.bones[bone], frame, pose);
    for (std::size_t slot = 0; slot < restImages_.size(); ++slot) {
        const std::uint16_t* image = valueAt(animation.imageSlots[slot].image, frame);
        pose.images[slot] = image ? *image : restImages_[slot];
        pose.colours[slot] = valuesAt(animation.imageSlots[slot].colour, frame, restColours_[slot]);
    }
    if (const auto* order = valueAt(animation.drawOrder, frame); order && !order->empty())
        std::ranges::copy(*order, pose.drawOrder.begin());
    else
        std::iota(pose.drawOrder.begin(), pose.drawOrder.end(), std::uint16_t{0});
}

std::size_t TimelineSampler::animationBytes() const {
    std::size_t bytes = bytesOf(animations_) + bytesOf(points_);
    for (const Animation& animation : animations_) {
        bytes += bytesOf(animation.bones) + bytesOf(animation.imageSlots) + bytesOf(animation.drawOrder);
        for (const BoneKeys& keys : animation.bones)
            bytes += bytesOf(keys.angle) + bytesOf(keys.scale) + bytesOf(keys.position);
        for (const SlotKeys& keys : animation.imageSlots)
            bytes += bytesOf(keys.colour) + bytesOf(keys.image);
        for (const auto& key : animation.drawOrder)
            bytes += bytesOf(key.second);
    }
    return bytes;
}

} // namespace posepress::testing
