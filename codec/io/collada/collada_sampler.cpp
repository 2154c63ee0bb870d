#include "codec/io/collada/collada_sampler.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

double bezierAt(double p0, double p1, double p2, double p3, double s) {
    const double r = 1 - s;
    // Relative to the start, so that a flat curve is exactly flat.
    return p0 + 3 * r * s * (r * (p1 - p0) + s * (p2 - p0)) + s * s * s * (p3 - p0);
}

/// Where a curve from 0 to 1 has a value. With both handles in that range it never falls.
double bezierParameter(double handle1, double handle2, double value) {
    constexpr int halvings = 32;
    double low = 0;
    double high = 1;
    for (int i = 0; i < halvings; ++i) {
        const double middle = (low + high) / 2;
        (bezierAt(0, handle1, handle2, 1, middle) < value ? low : high) = middle;
    }
    return (low + high) / 2;
}

/// Collada 1.5 says so on the sampler, and Maya's exporters on the source of its times.
bool statesRunningOn(pugi::xml_node sampler, const char* attribute, pugi::xml_node times, const char* mayaTag) {
    const auto runsOn = [](std::string_view how) { return !how.empty() && how != "CONSTANT" && how != "UNDEFINED"; };
    return runsOn(sampler.attribute(attribute).value()) || runsOn(times.child("technique").child_value(mayaTag));
}

} // namespace

ColladaSampler::ColladaSampler(ColladaDocument& document, pugi::xml_node sampler) {
    const auto input = [&](const char* semantic) { return document.inputOf(sampler, semantic, sampler.parent()); };
    const auto refuse = [&](const std::string& fault) {
        throw Error("the sampler " + inQuotes(colladaName(sampler)) + " " + fault);
    };
    if (!input("INPUT") || !input("OUTPUT"))
        refuse("lacks its times or its values");
    times_ = document.read(input("INPUT"));
    values_ = document.read(input("OUTPUT"));
    const std::size_t keyCount = times_.numbers.size();
    if (keyCount == 0)
        return;
    // Some exporters list the numbers of matrices one by one.
    if (values_.numbers.empty() || values_.numbers.size() % keyCount != 0 ||
        (values_.count != keyCount && values_.width != 1))
        refuse("has " + counted(keyCount, "key time") + " but " + counted(values_.count, "value"));
    values_.width = values_.numbers.size() / keyCount;
    if (const auto early = std::ranges::is_sorted_until(times_.numbers); early != times_.numbers.end())
        refuse("has keys out of order at " + shortNumber(*early) + " s");

    inTangents_ = document.read(input("IN_TANGENT"));
    outTangents_ = document.read(input("OUT_TANGENT"));
    readSegments(document.read(input("INTERPOLATION")));
    areTangentsRelative_ = hasCurves_ && hasRelativeTangents();
    runsOnBefore_ = statesRunningOn(sampler, "pre_behavior", input("INPUT"), "pre_infinity");
    runsOnAfter_ = statesRunningOn(sampler, "post_behavior", input("INPUT"), "post_infinity");
}

void ColladaSampler::readSegments(const ColladaSource& kinds) {
    const std::vector<double>& times = times_.numbers;
    const std::size_t tangentCount = inTangents_.numbers.size();
    const bool hasTangents = tangentCount == outTangents_.numbers.size() &&
                             (tangentCount == keyValues().size() || tangentCount == 2 * keyValues().size());
    for (std::size_t key = 0; key + 1 < times.size(); ++key) {
        const std::string_view kind =
            kinds.names.empty() ? "LINEAR" : kinds.names[std::min(key, kinds.count - 1) * kinds.width];
        if (hasTangents && (kind == "BEZIER" || kind == "HERMITE" || kind == "CARDINAL")) {
            segments_.push_back(kind == "BEZIER" ? Segment::Bezier : Segment::Hermite);
            hasCurves_ = true;
            continue;
        }
        segments_.push_back(kind == "STEP" ? Segment::Step : Segment::Linear);
        const double* from = &keyValues()[key * width()];
        if (kind != "STEP" && kind != "LINEAR" && times[key + 1] - times[key] > longestFrameSeconds &&
            !std::equal(from, from + width(), from + width()))
            straightenedKind_ = kind;
    }
}

/// A Bézier tangent of one number is its handle's value. Early exporters gave the handle's distance from its key
/// instead, and such tangents lie nearer to zero than to the keys.
bool ColladaSampler::hasRelativeTangents() const {
    if (inTangents_.numbers.size() != keyValues().size())
        return false;
    double fromZero = 0;
    double fromKeys = 0;
    for (const ColladaSource* tangents : {&inTangents_, &outTangents_}) {
        for (std::size_t i = 0; i < keyValues().size(); ++i) {
            fromZero += std::abs(tangents->numbers[i]);
            fromKeys += std::abs(tangents->numbers[i] - keyValues()[i]);
        }
    }
    return fromZero < fromKeys;
}

bool ColladaSampler::runsOnWithin(double startSeconds, double endSeconds) const {
    constexpr double slackSeconds = 1e-3;
    return (runsOnBefore_ && startSeconds < timesSeconds().front() - slackSeconds) ||
           (runsOnAfter_ && endSeconds > timesSeconds().back() + slackSeconds);
}

ColladaSampler::Handle ColladaSampler::handleOf(std::size_t key, std::size_t otherKey, std::size_t column) const {
    const std::vector<double>& tangents = (otherKey > key ? outTangents_ : inTangents_).numbers;
    const bool isHermite = segments_[std::min(key, otherKey)] == Segment::Hermite;
    const double direction = otherKey > key ? 1 : -1;
    const std::size_t index = key * width() + column;
    const double value = keyValues()[index];
    if (tangents.size() == keyValues().size()) {
        const double tangent = tangents[index];
        if (isHermite)
            return {1.0 / 3, value + direction * tangent / 3};
        return {1.0 / 3, areTangentsRelative_ ? value + direction * tangent : tangent};
    }
    const double seconds = isHermite ? direction * tangents[2 * index] / 3 : tangents[2 * index] - timesSeconds()[key];
    const double rise = isHermite ? direction * tangents[2 * index + 1] / 3 : tangents[2 * index + 1] - value;
    // A handle that reaches past the other key is shortened, and keeps its slope.
    const double share = seconds / (timesSeconds()[otherKey] - timesSeconds()[key]);
    return {std::clamp(share, 0.0, 1.0), value + rise / std::max(share, 1.0)};
}

void ColladaSampler::evaluate(double seconds, Side side, std::size_t firstColumn, std::span<double> values) const {
    const std::vector<double>& times = timesSeconds();
    const auto next = static_cast<std::size_t>(
        (side == Side::Before ? std::ranges::lower_bound(times, seconds) : std::ranges::upper_bound(times, seconds)) -
        times.begin());
    const std::size_t key = std::max<std::size_t>(next, 1) - 1;
    const bool isHeld = next == 0 || next == times.size() || segments_[key] == Segment::Step || seconds == times[key];
    if (isHeld || seconds == times[next]) {
        std::copy_n(&keyValues()[(isHeld ? key : next) * width() + firstColumn], values.size(), values.begin());
        return;
    }
    const double share = (seconds - times[key]) / (times[next] - times[key]);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t column = firstColumn + i;
        const double from = keyValues()[key * width() + column];
        const double to = keyValues()[next * width() + column];
        if (segments_[key] == Segment::Linear) {
            values[i] = std::lerp(from, to, share);
            continue;
        }
        const Handle out = handleOf(key, next, column);
        const Handle in = handleOf(next, key, column);
        values[i] = bezierAt(from, out.value, in.value, to, bezierParameter(out.share, 1 - in.share, share));
    }
}

} // namespace posepress
