#include "codec/io/fbx/fbx_curve.h"

#include "codec/core/error.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace posepress {
namespace {

/// The bits of KeyAttrFlags.
namespace flag {
constexpr std::uint32_t constant = 0x2;
constexpr std::uint32_t cubic = 0x8;
/// On a constant key. On a cubic key the same bit asks for automatic tangents.
constexpr std::uint32_t constantNext = 0x100;
constexpr std::uint32_t tensionContinuityBias = 0x200;
constexpr std::uint32_t userTangents = 0x400;
constexpr std::uint32_t flatBesideEqualKey = 0x1000;
constexpr std::uint32_t timeIndependent = 0x2000;
constexpr std::uint32_t noOvershoot = 0x4000;
constexpr std::uint32_t weightedOut = 0x1000000;
constexpr std::uint32_t weightedNextIn = 0x2000000;
} // namespace flag

/// Exporters round frame times to ticks, and some go through floats on the way.
double keySnapSeconds(double seconds) {
    return std::max(2e-5, std::abs(seconds) * 0x1p-23);
}

[[noreturn]] void refuseKeys() {
    throw Error("the file is damaged: the keys of an animation curve are incomplete or out of order");
}

std::uint32_t toBits(double integer) {
    if (!(std::abs(integer) <= 0x1p32))
        refuseKeys();
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(integer));
}

/// Anything but holding the end value: a repeat, a mirror or a slope.
bool continuesPastEnd(const FbxRecord& extrapolation) {
    const std::vector<FbxRecord::Value>& type = extrapolation.child("Type").values;
    return !type.empty() && type.front() != FbxRecord::Value("C") &&
           type.front() != FbxRecord::Value(std::int64_t{'C'});
}

double bezier(double p0, double p1, double p2, double p3, double t) {
    const double s = 1 - t;
    return s * s * s * p0 + 3 * s * t * (s * p1 + t * p2) + t * t * t * p3;
}

} // namespace

FbxCurve::FbxCurve(const FbxDocument& document, const FbxRecord& record)
    : continuesBefore_(continuesPastEnd(record.child("Pre-Extrapolation"))),
      continuesAfter_(continuesPastEnd(record.child("Post-Extrapolation"))) {
    const std::vector<double>& ticks = record.child("KeyTime").array;
    const std::vector<double>& values = record.child("KeyValueFloat").array;
    if (ticks.size() != values.size() || !std::ranges::is_sorted(ticks) ||
        !std::ranges::all_of(ticks, [](double tick) { return std::isfinite(tick); }))
        refuseKeys();

    const double ticksPerSecond = document.ticksPerSecond();
    keys_.resize(ticks.size());
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        keys_[i].seconds = ticks[i] / ticksPerSecond;
        keys_[i].value = values[i];
    }
    readAttributes(document, record);
    for (std::size_t i = 0; i < keys_.size(); ++i)
        if (keys_[i].segment() == Segment::Cubic && (keys_[i].flags & flag::userTangents) == 0)
            findAutomaticSlope(i);
    for (std::size_t i = 0; i + 1 < keys_.size(); ++i) {
        const bool bulges =
            keys_[i].segment() == Segment::Cubic && (keys_[i].out.slope != 0 || keys_[i + 1].in.slope != 0);
        moves_ = moves_ || bulges || keys_[i].value != keys_[i + 1].value;
    }
}

/// Runs of keys share flags and four words: the slope out of the key, the slope into the next, two weights in
/// ten-thousandths, and velocities that only editors use.
void FbxCurve::readAttributes(const FbxDocument& document, const FbxRecord& record) {
    const std::vector<double>& flags = record.child("KeyAttrFlags").array;
    const std::vector<double>& words = record.child("KeyAttrDataFloat").array;
    const std::vector<double>& runLengths = record.child("KeyAttrRefCount").array;
    if (runLengths.size() != flags.size() || words.size() != 4 * flags.size())
        refuseKeys();
    const bool holdsBitPatterns = document.form() == FbxForm::Text && document.version() >= 7200;
    const auto word = [&](std::size_t index) {
        return holdsBitPatterns ? std::bit_cast<float>(toBits(words[index])) : static_cast<float>(words[index]);
    };

    std::size_t next = 0;
    for (std::size_t run = 0; run < flags.size(); ++run) {
        const std::uint32_t runFlags = toBits(flags[run]);
        const auto weights = std::bit_cast<std::uint32_t>(word(4 * run + 2));
        Handle out{word(4 * run)};
        Handle nextIn{word(4 * run + 1)};
        if ((runFlags & flag::weightedOut) != 0)
            out.weight = (weights & 0xFFFF) / 1e4;
        if ((runFlags & flag::weightedNextIn) != 0)
            nextIn.weight = (weights >> 16) / 1e4;
        for (std::uint32_t left = toBits(runLengths[run]); left > 0 && next < keys_.size(); --left) {
            keys_[next].flags = runFlags;
            keys_[next].out = out;
            if (++next < keys_.size())
                keys_[next].in = nextIn;
        }
    }
    if (next != keys_.size())
        refuseKeys();
}

/// The file does not store automatic slopes; the ufbx project worked out their rules. They follow the line through the
/// neighbouring keys. The further controls that MotionBuilder stores in their place (bias, tension and continuity) are
/// not applied.
void FbxCurve::findAutomaticSlope(std::size_t index) {
    Key& key = keys_[index];
    const Key& before = keys_[index > 0 ? index - 1 : index];
    const Key& after = keys_[std::min(index + 1, keys_.size() - 1)];
    const auto has = [&](std::uint32_t bit) { return (key.flags & bit) != 0; };
    const auto slopeBetween = [](const Key& a, const Key& b) {
        return b.seconds > a.seconds ? (b.value - a.value) / (b.seconds - a.seconds) : 0;
    };

    const bool hasBias = !has(flag::timeIndependent) && (key.in.slope != 0 || key.out.slope != 0);
    key.isExact = !hasBias && !has(flag::tensionContinuityBias);
    // A bias this strong bends even a curve whose keys are all equal.
    constexpr double strongBias = 500;
    moves_ = moves_ || (hasBias && std::max(std::abs(key.in.slope), std::abs(key.out.slope)) > strongBias);

    double slope = slopeBetween(before, after);
    if (!has(flag::timeIndependent) && before.seconds < key.seconds && key.seconds < after.seconds) {
        // Unevenly spaced keys pull it halfway towards the slope of the parabola through all three.
        const double share = (key.seconds - before.seconds) / (after.seconds - before.seconds);
        slope = std::midpoint(slope, std::lerp(slopeBetween(before, key), slopeBetween(key, after), share));
    }
    const bool isBesideEqualKey =
        (&before != &key && before.value == key.value) || (&after != &key && after.value == key.value);
    if (has(flag::flatBesideEqualKey) && isBesideEqualKey)
        slope = 0;
    if (has(flag::noOvershoot)) {
        // Neither handle may pass the value of the key that it points to.
        for (const double limit :
             {slopeBetween(before, key) / key.in.weight, slopeBetween(key, after) / key.out.weight})
            slope = limit * slope > 0 ? std::copysign(std::min(std::abs(slope), std::abs(limit)), slope) : 0;
    }
    key.in.slope = key.out.slope = slope;
}

FbxCurve::Segment FbxCurve::Key::segment() const {
    if ((flags & flag::constant) != 0)
        return (flags & flag::constantNext) != 0 ? Segment::HoldNext : Segment::HoldThis;
    return (flags & flag::cubic) != 0 ? Segment::Cubic : Segment::Linear;
}

std::vector<double> FbxCurve::keySeconds() const {
    std::vector<double> times(keys_.size());
    std::ranges::transform(keys_, times.begin(), &Key::seconds);
    return times;
}

bool FbxCurve::isStepped() const {
    for (std::size_t i = 0; i + 1 < keys_.size(); ++i)
        if (keys_[i].segment() != Segment::HoldThis && keys_[i].value != keys_[i + 1].value)
            return false;
    return std::ranges::any_of(keys_, [](const Key& key) { return key.segment() == Segment::HoldThis; });
}

double FbxCurve::cubic(const Key& from, const Key& to, double share) {
    // Weighted handles make time a cubic too. It only ever rises, so bisection finds the place.
    double low = 0;
    double high = 1;
    for (int step = 0; step < 40; ++step) {
        const double middle = (low + high) / 2;
        (bezier(0, from.out.weight, 1 - to.in.weight, 1, middle) < share ? low : high) = middle;
    }
    const double span = to.seconds - from.seconds;
    return bezier(from.value, from.value + from.out.slope * from.out.weight * span,
                  to.value - to.in.slope * to.in.weight * span, to.value, (low + high) / 2);
}

FbxCurve::Sample FbxCurve::at(double seconds) const {
    const double snap = keySnapSeconds(seconds);
    const auto doubtIf = [&](bool condition, Doubt doubt) { return condition && moves_ ? doubt : Doubt::None; };
    const auto to = std::ranges::upper_bound(keys_, seconds + snap, {}, &Key::seconds);
    if (to == keys_.begin())
        return {to->value, doubtIf(continuesBefore_, Doubt::Extrapolation)};
    const Key& from = *std::prev(to);
    if (seconds - from.seconds <= snap)
        return {from.value};
    if (to == keys_.end())
        return {from.value, doubtIf(continuesAfter_, Doubt::Extrapolation)};

    const double share = (seconds - from.seconds) / (to->seconds - from.seconds);
    if (from.segment() == Segment::Cubic)
        return {cubic(from, *to, share), doubtIf(!from.isExact || !to->isExact, Doubt::Tangents)};
    if (from.segment() == Segment::Linear)
        return {std::lerp(from.value, to->value, share)};
    return {from.segment() == Segment::HoldThis ? from.value : to->value};
}

} // namespace posepress
