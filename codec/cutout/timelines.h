#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

/// Values over time, as editors key them. Time is in frames.
namespace posepress::cutout {

struct CurvePoint {
    double time = 0, blend = 0;
};

/// The way from a key to the next.
struct Easing {
    enum class Kind : std::uint8_t { Step, Linear, Bezier };

    Kind kind = Kind::Linear;
    /// Cubic segments that share their ends, from (0, 0) to (1, 1): 4, 7, 10... points. Time never runs backwards.
    std::vector<CurvePoint> points = {};
};

/// A property uses the first few.
using Values = std::array<float, 8>;

struct Key {
    double frame = 0;
    Values values = {};
    Easing easing = {};
};

/// In order of time. Without keys a property is at rest. It holds before its first and after its last.
using Keys = std::vector<Key>;

template <typename Value>
struct Switch {
    double frame = 0;
    Value value = {};
};

/// A key of one value. Unlike an Easing, its handles can take the value away from two keys that are equal.
struct CurveKey {
    struct Handle {
        double frame = 0, value = 0;
    };

    float frame = 0;
    double value = 0;
    Easing::Kind kind = Easing::Kind::Linear;
    /// Of a Bézier curve to the next key. Their frames lie between the two keys'.
    Handle leaving = {}, arriving = {};
};

/// In order of time. Before its first key a value is at rest, and it holds after its last. Keys on one frame jump.
using Curve = std::vector<CurveKey>;

/// A thing uses the first few.
using Channels = std::array<Curve, 8>;

/// A time, and which side of a jump there is meant.
struct Instant {
    float frame = 0;
    bool isJustBefore = false;

    [[nodiscard]] bool hasReached(double keyFrame) const {
        return isJustBefore ? static_cast<float>(keyFrame) < frame : static_cast<float>(keyFrame) <= frame;
    }
};

[[nodiscard]] double valueAt(const Curve& curve, Instant instant, double restValue);

/// Null before the first.
template <typename Value>
[[nodiscard]] const Value* valueAt(const std::vector<Switch<Value>>& switches, Instant instant) {
    const auto next =
        std::ranges::partition_point(switches, [=](const Switch<Value>& key) { return instant.hasReached(key.frame); });
    return next == switches.begin() ? nullptr : &(next - 1)->value;
}

/// Adds the keys that go from `from` on the way to `to`, but not `to` itself.
void addEased(Curve& curve, CurveKey::Handle from, CurveKey::Handle to, const Easing& easing);
/// One of the keys' values.
[[nodiscard]] Curve curveOf(const Keys& keys, std::size_t channel);

struct DeformKey {
    double frame = 0;
    /// An x and a y for each weight of the mesh, in the space of the weight's bone.
    std::vector<float> offsets = {};
    Easing easing = {};
};

/// A mesh changing its shape.
struct Deform {
    std::vector<std::vector<float>> shapes;
    /// 2.25 is a quarter of the way from the third shape to the fourth. At rest it is 0.
    Curve cursor;

    [[nodiscard]] float largestOffset() const;
    void offsetsAt(double place, std::vector<double>& offsets) const;
};

/// From at least one key. Before the first, the mesh is as it was modelled.
[[nodiscard]] Deform deformOf(std::span<const DeformKey> keys);

} // namespace posepress::cutout
