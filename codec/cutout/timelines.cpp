#include "codec/cutout/timelines.h"

#include <cmath>

namespace posepress::cutout {
namespace {

double bezierAt(double p0, double p1, double p2, double p3, double t) {
    const double rest = 1 - t;
    return rest * rest * (rest * p0 + 3 * t * p1) + t * t * (3 * rest * p2 + t * p3);
}

/// Where a curve from 0 to 1 with these handles has this share of its time: Newton's method, inside a bracket.
double parameterAt(double first, double second, double share) {
    double t = share, low = 0, high = 1;
    for (int round = 0; round < 64; ++round) {
        const double excess = bezierAt(0, first, second, 1, t) - share;
        if (std::abs(excess) < 1e-15)
            break;
        (excess > 0 ? high : low) = t;
        const double slope = 3 * ((1 - t) * ((1 - t) * first + 2 * t * (second - first)) + t * t * (1 - second));
        const double guess = t - excess / slope;
        t = guess > low && guess < high ? guess : (low + high) / 2;
    }
    return t;
}

std::vector<float> shapeBetween(const DeformKey& from, const DeformKey& to, double blend) {
    std::vector<float> shape(from.offsets.size());
    std::ranges::transform(from.offsets, to.offsets, shape.begin(),
                           [=](double a, double b) { return static_cast<float>(a + (b - a) * blend); });
    return shape;
}

} // namespace

double valueAt(const Curve& curve, Instant instant, double restValue) {
    const auto to =
        std::ranges::partition_point(curve, [=](const CurveKey& key) { return instant.hasReached(key.frame); });
    if (to == curve.begin())
        return restValue;
    const CurveKey& from = *(to - 1);
    if (to == curve.end() || from.kind == Easing::Kind::Step)
        return from.value;
    const auto shareAt = [&](double frame) {
        return std::clamp((frame - from.frame) / (double{to->frame} - from.frame), 0.0, 1.0);
    };
    if (from.kind == Easing::Kind::Linear)
        return std::lerp(from.value, to->value, shareAt(instant.frame));
    const double t = parameterAt(shareAt(from.leaving.frame), shareAt(from.arriving.frame), shareAt(instant.frame));
    return bezierAt(from.value, from.leaving.value, from.arriving.value, to->value, t);
}

void addEased(Curve& curve, CurveKey::Handle from, CurveKey::Handle to, const Easing& easing) {
    if (easing.kind != Easing::Kind::Bezier || from.value == to.value) {
        curve.push_back(
            {static_cast<float>(from.frame), from.value, from.value == to.value ? Easing::Kind::Step : easing.kind});
        return;
    }
    const auto placed = [&](std::size_t index) {
        const CurvePoint point = easing.points[index];
        return CurveKey::Handle{std::lerp(from.frame, to.frame, point.time),
                                std::lerp(from.value, to.value, point.blend)};
    };
    for (std::size_t i = 0; i + 3 < easing.points.size(); i += 3)
        curve.push_back(
            {static_cast<float>(placed(i).frame), placed(i).value, Easing::Kind::Bezier, placed(i + 1), placed(i + 2)});
}

Curve curveOf(const Keys& keys, std::size_t channel) {
    Curve curve;
    if (!keys.empty() && keys.front().frame > 0)
        curve.push_back({0, keys.front().values[channel], Easing::Kind::Step});
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Key& next = keys[std::min(i + 1, keys.size() - 1)];
        addEased(curve, {keys[i].frame, keys[i].values[channel]}, {next.frame, next.values[channel]}, keys[i].easing);
    }
    return curve;
}

float Deform::largestOffset() const {
    float largest = 0;
    for (const std::vector<float>& shape : shapes)
        for (const float offset : shape)
            largest = std::max(largest, std::abs(offset));
    return largest;
}

void Deform::offsetsAt(double place, std::vector<double>& offsets) const {
    place = std::clamp(place, 0.0, static_cast<double>(shapes.size() - 1));
    const auto index = static_cast<std::size_t>(place);
    offsets.resize(shapes[index].size());
    std::ranges::transform(shapes[index], shapes[std::min(index + 1, shapes.size() - 1)], offsets.begin(),
                           [blend = place - std::floor(place)](double a, double b) { return a + (b - a) * blend; });
}

Deform deformOf(std::span<const DeformKey> keys) {
    Deform deform;
    const auto placeOf = [&](const std::vector<float>& shape) {
        if (deform.shapes.empty() || deform.shapes.back() != shape)
            deform.shapes.push_back(shape);
        return static_cast<double>(deform.shapes.size() - 1);
    };
    if (keys.front().frame > 0)
        placeOf(std::vector<float>(keys.front().offsets.size()));
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        // Handles that overshoot get shapes of their own, so that the cursor stays between two neighbours.
        double lowest = 0, highest = 1;
        for (const CurvePoint& point : keys[i].easing.points) {
            lowest = std::min(lowest, point.blend);
            highest = std::max(highest, point.blend);
        }
        const double first = placeOf(lowest < 0 ? shapeBetween(keys[i], keys[i + 1], lowest) : keys[i].offsets);
        const double last = placeOf(highest > 1 ? shapeBetween(keys[i], keys[i + 1], highest) : keys[i + 1].offsets);
        const auto cursorAt = [&](double blend) {
            return std::lerp(first, last, (blend - lowest) / (highest - lowest));
        };
        addEased(deform.cursor, {keys[i].frame, cursorAt(0)}, {keys[i + 1].frame, cursorAt(1)}, keys[i].easing);
        deform.cursor.push_back({static_cast<float>(keys[i + 1].frame), cursorAt(1), Easing::Kind::Step});
    }
    deform.cursor.push_back({static_cast<float>(keys.back().frame), placeOf(keys.back().offsets), Easing::Kind::Step});
    return deform;
}

} // namespace posepress::cutout
