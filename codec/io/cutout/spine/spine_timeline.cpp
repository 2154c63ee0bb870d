#include "codec/io/cutout/spine/spine_timeline.h"

#include <cmath>

namespace posepress::spine {
namespace {

using cutout::Easing;

enum class SequenceMode : std::uint8_t { Hold, Once, Loop, PingPong, OnceReverse, LoopReverse, PingPongReverse };

std::size_t sequenceFrame(SequenceMode mode, std::size_t step, std::size_t count) {
    const std::size_t last = count - 1;
    const bool isReversed = mode >= SequenceMode::OnceReverse;
    std::size_t frame = std::min(step, last);
    if (mode == SequenceMode::Loop || mode == SequenceMode::LoopReverse)
        frame = step % count;
    else if ((mode == SequenceMode::PingPong || mode == SequenceMode::PingPongReverse) && last > 0)
        frame = std::min(step % (2 * last), 2 * last - step % (2 * last));
    return isReversed ? last - frame : frame;
}

} // namespace

Timeline::Timeline(const JsonObject& holder, const std::string& name, const Reading& reading)
    : reading_(reading), keys_(holder.objects(name)) {
    for (const JsonObject& json : keys_) {
        const double exact = readNumber(json, "time") * reading.framesPerSecond;
        // Only what a float of seconds cannot tell from a whole frame. Coarser rounding is in what a game plays too.
        const float own = narrow(std::abs(exact - std::round(exact)) <= exact * 0x1p-22 ? std::round(exact) : exact);
        if (own < (frames_.empty() ? 0 : frames_.back()) || own > cutout::limits::frames)
            json.refuse("time", "no earlier than the key before, and within " + std::to_string(cutout::limits::frames) +
                                    " frames");
        frames_.push_back(own);
    }
}

bool Timeline::isStepped(std::size_t index) const {
    const Json* curve = keys_[index].find("curve");
    return index + 1 == size() || frames_[index] == frames_[index + 1] || (curve && *curve == "stepped");
}

std::optional<std::array<cutout::CurvePoint, 2>> Timeline::handles(std::size_t index, std::size_t place) const {
    const JsonObject& json = keys_[index];
    const Json* curve = json.find("curve");
    if (!curve || *curve == "linear" || isStepped(index))
        return std::nullopt;
    std::array<cutout::CurvePoint, 2> points;
    if (curve->is_array() || reading_.hasOwnHandles) {
        const std::vector<double> numbers = readNumbers(json, "curve");
        const std::size_t first = reading_.hasOwnHandles ? 4 * place : 0;
        if (numbers.size() < first + 4)
            json.refuse("curve", "\"stepped\", or four numbers for each value");
        points = {{{numbers[first], numbers[first + 1]}, {numbers[first + 2], numbers[first + 3]}}};
    } else {
        points = {{{readNumber(json, "curve"), readNumber(json, "c2")},
                   {readNumber(json, "c3", 1), readNumber(json, "c4", 1)}}};
    }
    for (cutout::CurvePoint& point : points) {
        if (reading_.hasOwnHandles)
            point.time = (point.time * reading_.framesPerSecond - frames_[index]) /
                         (double{frames_[index + 1]} - frames_[index]);
        point.time = std::clamp(point.time, 0.0, 1.0);
    }
    return points;
}

Easing Timeline::easing(std::size_t index) const {
    if (const auto points = handles(index, 0))
        return {Easing::Kind::Bezier, {{0, 0}, points->front(), points->back(), {1, 1}}};
    return {isStepped(index) ? Easing::Kind::Step : Easing::Kind::Linear};
}

cutout::Curve Timeline::curve(std::size_t place, const ReadValue& readValue, Units units) const {
    const auto converted = [=](double value) { return value * units.factor + units.offset; };
    cutout::Curve curve = steps([&](const JsonObject& json) { return converted(readValue(json)); });
    for (std::size_t index = 0; index < size(); ++index) {
        cutout::CurveKey& own = curve[index];
        const auto points = handles(index, place);
        own.kind = points ? Easing::Kind::Bezier : isStepped(index) ? Easing::Kind::Step : Easing::Kind::Linear;
        if (!points)
            continue;
        const auto handleAt = [&](cutout::CurvePoint point) {
            return cutout::CurveKey::Handle{std::lerp(double{own.frame}, double{frames_[index + 1]}, point.time),
                                            reading_.hasOwnHandles
                                                ? converted(point.blend)
                                                : std::lerp(own.value, curve[index + 1].value, point.blend)};
        };
        own.leaving = handleAt(points->front());
        own.arriving = handleAt(points->back());
    }
    return curve;
}

cutout::Curve Timeline::steps(const ReadValue& readValue) const {
    cutout::Curve curve;
    for (std::size_t index = 0; index < size(); ++index)
        curve.push_back({frames_[index], readValue(keys_[index]), Easing::Kind::Step});
    return curve;
}

std::vector<cutout::Switch<std::size_t>> playSequence(const Timeline& timeline, std::size_t frameCount, double endFrame,
                                                      Reading& reading) {
    static constexpr std::array<std::string_view, 7> modes{"hold",        "once",        "loop",           "pingpong",
                                                           "oncereverse", "loopreverse", "pingpongreverse"};
    std::vector<cutout::Switch<std::size_t>> switches;
    double delaySeconds = 0;
    for (std::size_t index = 0; index < timeline.size(); ++index) {
        const JsonObject& key = timeline.key(index);
        const auto mode = static_cast<SequenceMode>(readWord(key, "mode", modes));
        const auto first = static_cast<std::size_t>(std::max(readNumber(key, "index"), 0.0));
        delaySeconds = readNumber(key, "delay", delaySeconds);
        const double end = index + 1 < timeline.size() ? timeline.frame(index + 1) : endFrame;
        const double gap = delaySeconds * reading.framesPerSecond;
        const double steps = mode == SequenceMode::Hold || !(gap > 0) ? 0 : (end - timeline.frame(index)) / gap;
        const auto count = static_cast<std::size_t>(std::clamp(std::ceil(steps - 1e-4), 1.0, 1e9));
        checkCount(reading.switchCells += count, cutout::limits::cells, "frames in its sequences");
        for (std::size_t step = 0; step < count; ++step)
            switches.push_back({narrow(timeline.frame(index) + static_cast<double>(step) * gap),
                                sequenceFrame(mode, first + step, frameCount)});
    }
    return switches;
}

} // namespace posepress::spine
