#include "codec/io/cutout/dragonbones/dragonbones_reader.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <posepress/format/cutout.h>

#include <algorithm>
#include <cmath>

namespace posepress::dragonbones {
namespace {

using cutout::CurvePoint;
using cutout::Easing;
using cutout::Keys;
using cutout::Values;

Easing readCurve(const JsonObject& key) {
    const std::vector<double> numbers = readNumbers(key, "curve");
    const bool omitsEnds = numbers.size() % 6 == 4;
    if (!omitsEnds && (numbers.size() % 6 != 2 || numbers.size() < 8))
        key.refuse("curve", "the control points of cubic Bézier segments");
    std::vector<CurvePoint> points;
    if (omitsEnds)
        points.push_back({0, 0});
    for (std::size_t i = 0; i < numbers.size(); i += 2)
        points.push_back({numbers[i], numbers[i + 1]});
    if (omitsEnds)
        points.push_back({1, 1});
    points.front() = {0, 0};
    points.back() = {1, 1};
    // A handle that reaches past its segment would make time run backwards.
    for (std::size_t end = 3; end < points.size(); end += 3) {
        points[end].time = std::clamp(points[end].time, points[end - 3].time, 1.0);
        for (const std::size_t handle : {end - 2, end - 1})
            points[handle].time = std::clamp(points[handle].time, points[end - 3].time, points[end].time);
    }
    return {Easing::Kind::Bezier, std::move(points)};
}

/// "tweenEasing" mixes a line with a parabola that starts slowly (below 0) or ends slowly (up to 1), or with half a
/// cosine (up to 2). The parabolas are Bézier curves, and the one for the cosine is within 0.0002 of it.
Easing readEasing(const JsonObject& key) {
    constexpr double noTween = -2;
    if (const Json* curve = key.find("curve"); curve && !curve->empty())
        return readCurve(key);
    const Json* member = key.find("tweenEasing");
    const double easing = member && *member == "NaN" ? noTween : readNumber(key, "tweenEasing", noTween);
    if (easing == noTween || easing == 0)
        return {easing == 0 ? Easing::Kind::Linear : Easing::Kind::Step};
    std::vector<CurvePoint> points{{0, 0}, {0.36433, 0}, {0.63567, 1}, {1, 1}};
    if (easing <= 1)
        points = {{0, 0}, {1.0 / 3, easing < 0 ? 0 : 2.0 / 3}, {2.0 / 3, easing < 0 ? 1.0 / 3 : 1}, {1, 1}};
    for (CurvePoint& point : points)
        point.blend = std::lerp(point.time, point.blend, easing > 1 ? easing - 1 : std::abs(easing));
    return {Easing::Kind::Bezier, std::move(points)};
}

/// Follows the turns of a timeline's keys, which only state directions.
class Winding {
public:
    double next(double angle, double clockwiseTurns) {
        if (previous_ && turns_ == 0) {
            angle = *previous_ + shortestTurn(angle - *previous_);
        } else if (previous_) {
            // The way to the new direction counts as the first turn, if it goes the same way round.
            const bool isOnTheWay = turns_ > 0 ? angle >= *previous_ : angle <= *previous_;
            angle += turn * (turns_ - (isOnTheWay ? std::copysign(1.0, turns_) : 0));
        }
        if (std::abs(angle) > cutout::limits::magnitude * radiansPerDegree)
            throw Error("a bone turns by more than the limit of " + shortNumber(cutout::limits::magnitude, 7) + "°");
        turns_ = clockwiseTurns;
        previous_ = angle;
        return angle;
    }

private:
    std::optional<double> previous_;
    double turns_ = 0;
};

Values pairOf(double first, double second) {
    return {static_cast<float>(first), static_cast<float>(second)};
}

std::vector<float> offsetsOf(const JsonObject& key, const MeshUse& use) {
    const std::vector<float> pairs = rigs::readOffsets(key, 2 * use.pairCount);
    std::vector<float> offsets;
    for (const auto& [pair, toBone] : use.links) {
        const float x = pairs[2 * pair], y = pairs[2 * pair + 1];
        offsets.insert(offsets.end(), {toBone.a * x + toBone.c * y, toBone.b * x + toBone.d * y});
    }
    return offsets;
}

class AnimationReader {
public:
    AnimationReader(const JsonObject& json, Reading& reading) : json_(json), reading_(reading) {}

    cutout::Animation read() && {
        readHeading();
        readOwnEvents();
        for (const JsonObject& timelines : json_.objects("bone")) {
            if (const std::optional<std::size_t> bone = targetOf(timelines, reading_.bones)) {
                readBone(timelines, reading_.armature.bones[*bone], animation_.bones[*bone]);
                readEventsOf(timelines, "frame", *bone, std::nullopt);
            }
        }
        for (const JsonObject& timelines : json_.objects("slot"))
            if (const std::optional<std::size_t> slot = targetOf(timelines, reading_.imageSlots))
                readSlot(timelines, *slot);
        if (const std::optional<JsonObject> order = json_.object("zOrder"))
            for (const TimedKey& key : timedKeys(*order, "frame"))
                animation_.drawOrder.push_back({key.frame, readDrawOrder(key.json)});
        for (const JsonObject& timeline : json_.objects("ik"))
            if (const std::optional<std::size_t> constraint = targetOf(timeline, reading_.constraints))
                readIk(timeline, animation_.curves.constraints[*constraint]);
        for (const JsonObject& timeline : json_.objects("ffd"))
            readDeform(timeline);
        if (const Json* timelines = json_.find("timeline"); timelines && !timelines->empty())
            omit("the 'timeline' lists of DragonBones 5.6 are not supported, and are left out of the animations");
        return std::move(animation_);
    }

private:
    struct TimedKey {
        double frame;
        JsonObject json;
    };

    void omit(const std::string& what) { reading_.omissions.add(what, animation_.name); }

    void readHeading() {
        const std::string name = json_.string("name").value_or("");
        animation_.name = name.empty() ? "default" : name;
        const double frames = std::round(readNumber(json_, "duration"));
        if (frames < 0 || frames > cutout::limits::frames)
            json_.refuse("duration", "from 0 to " + std::to_string(cutout::limits::frames) + " frames");
        animation_.durationFrames = frames;
        animation_.playCount = static_cast<std::uint16_t>(std::clamp(readNumber(json_, "playTimes", 1), 0.0, 65535.0));
        const double rate = reading_.framesPerSecond / readNumber(json_, "scale", 1);
        if (!(rate >= 0.001 && rate <= 10'000))
            throw Error("the animation " + inQuotes(animation_.name) + " plays at " + shortNumber(rate) +
                        " frames a second, outside the limits of 0.001 and 10000");
        animation_.framesPerSecond = static_cast<float>(rate);
    }

    std::optional<std::size_t> targetOf(const JsonObject& timelines, const std::map<std::string, std::size_t>& known) {
        if (readNumber(timelines, "scale", 1) != 1 || readNumber(timelines, "offset") != 0)
            omit(
                "timelines with a speed or offset of their own are not supported, and keep the time of the animations");
        const std::string name = timelines.string("name").value_or("");
        const auto found = known.find(name);
        if (found != known.end())
            return found->second;
        reading_.omissions.add("timelines of bones, slots and constraints that are not there are left out", name);
        return std::nullopt;
    }

    /// Up to the first that lies past the end. As in DragonBones, every key lasts at least a frame.
    std::vector<TimedKey> timedKeys(const JsonObject& timelines, const std::string& list) {
        std::vector<TimedKey> keys;
        double frame = 0;
        for (const JsonObject& key : timelines.objects(list)) {
            if (!keys.empty() && keys.back().frame > animation_.durationFrames)
                break;
            keys.push_back({frame, key});
            frame += std::max(1.0, std::ceil(readNumber(key, "duration", 1)));
        }
        return keys;
    }

    /// `turningValues` of the values are angles.
    Keys readKeys(const JsonObject& timelines, const std::string& list,
                  const std::function<Values(const JsonObject&)>& readValues, std::size_t turningValues = 0) {
        Keys keys;
        const std::vector<TimedKey> timed = timedKeys(timelines, list);
        for (const auto& [frame, json] : timed) {
            const bool lasts = &json == &timed.back().json || readNumber(json, "duration", 1) > 0;
            keys.push_back({frame, readValues(json), lasts ? readEasing(json) : Easing{Easing::Kind::Step}});
            // A .dbbin has each curve as a polyline, whose every corner would take a key pose.
            reading_.armature.hasFreeCurves |= reading_.origin == Origin::Binary && json.find("curve") != nullptr;
        }
        // In an animation that repeats, the last key leads back to the first, by the shorter turn.
        if (keys.size() > 1 && animation_.playCount != 1 && keys.back().frame < animation_.durationFrames &&
            keys.back().easing.kind != Easing::Kind::Step) {
            Values first = keys.front().values;
            for (std::size_t i = 0; i < turningValues; ++i)
                first[i] = keys.back().values[i] + static_cast<float>(shortestTurn(first[i] - keys.back().values[i]));
            keys.push_back({static_cast<double>(animation_.durationFrames), first});
        }
        return keys;
    }

    /// Files from before 5.5 key all of a bone's properties together, in "frame".
    void readBone(const JsonObject& json, const cutout::Bone& rest, cutout::BoneTimelines& timelines) {
        Winding winding;
        const auto read = [&](const char* list, auto fromOwnKey, auto valuesOf, std::size_t turningValues) {
            const bool isOwn = json.find(list) != nullptr;
            const auto readValues = [&](const JsonObject& key) {
                return valuesOf(isOwn ? fromOwnKey(key) : readPlacement(key), key);
            };
            return readKeys(json, isOwn ? list : "frame", readValues, turningValues);
        };
        timelines.position = read(
            "translateFrame",
            [](const JsonObject& key) {
                return Placement{readNumber(key, "x"), readNumber(key, "y")};
            },
            [&](const Placement& change, const JsonObject&) { return pairOf(rest.x + change.x, rest.y + change.y); },
            0);
        timelines.angle = read(
            "rotateFrame",
            [](const JsonObject& key) {
                return Placement{.angle = readNumber(key, "rotate") * radiansPerDegree,
                                 .skew = readNumber(key, "skew") * radiansPerDegree};
            },
            [&](const Placement& change, const JsonObject& key) {
                const double turns = readNumber(key, "clockwise", readNumber(key, "tweenRotate"));
                const double angle =
                    reading_.origin == Origin::Binary ? change.angle : winding.next(change.angle, turns);
                return pairOf(rest.angle + angle, rest.skew + change.skew);
            },
            2);
        timelines.scale = read(
            "scaleFrame",
            [](const JsonObject& key) {
                return Placement{.scaleX = readNumber(key, "x", 1), .scaleY = readNumber(key, "y", 1)};
            },
            [&](const Placement& change, const JsonObject&) {
                return pairOf(rest.scaleX * change.scaleX, rest.scaleY * change.scaleY);
            },
            0);
    }

    void readSlot(const JsonObject& json, std::size_t slot) {
        cutout::SlotTimelines& timelines = animation_.imageSlots[slot] = {};
        const bool hasOwnImages = json.find("displayFrame") != nullptr;
        for (const auto& [frame, key] : timedKeys(json, hasOwnImages ? "displayFrame" : "frame"))
            timelines.image.push_back(
                {frame, imageOf(reading_, slot, readNumber(key, key.find("value") ? "value" : "displayIndex"))});
        readEventsOf(json, hasOwnImages ? "displayFrame" : "frame", reading_.armature.imageSlots[slot].bone, slot);
        timelines.colour = readKeys(json, json.find("colorFrame") ? "colorFrame" : "frame", [&](const JsonObject& key) {
            const runtime::SlotColour colour = readColour(key.object(key.find("value") ? "value" : "color"),
                                                          reading_.armature.imageSlots[slot].name, reading_.omissions);
            Values values;
            for (std::uint32_t channel = 0; channel < values.size(); ++channel)
                values[channel] = runtime::format::cutout::colourChannel(colour, channel);
            return values;
        });
    }

    /// A key lists slots and how far each moves.
    std::vector<std::uint16_t> readDrawOrder(const JsonObject& key) {
        const std::vector<double> numbers = readNumbers(key, "zOrder");
        std::vector<std::pair<long, long>> moves;
        for (std::size_t i = 0; i < numbers.size(); i += 2)
            moves.emplace_back(std::lround(numbers[i]),
                               i + 1 < numbers.size() ? std::lround(numbers[i] + numbers[i + 1]) : -1);
        const std::optional<std::vector<std::uint16_t>> order = reading_.drawOrderOf(moves);
        if (!order)
            key.refuse("zOrder", "pairs of a slot and an offset, which move different slots to different places");
        return *order;
    }

    void readIk(const JsonObject& json, cutout::Channels& channels) {
        using Ik = cutout::IkConstraint;
        const Keys keys = readKeys(json, "frame", [](const JsonObject& key) {
            return pairOf(readNumber(key, "weight", 1), readFlag(key, "bendPositive", true) ? 1 : -1);
        });
        channels[Ik::Mix] = curveOf(keys, 0);
        channels[Ik::Bend].clear();
        for (const TimedKey& key : timedKeys(json, "frame"))
            channels[Ik::Bend].push_back(
                {narrow(key.frame), keys[channels[Ik::Bend].size()].values[1], Easing::Kind::Step});
    }

    void readDeform(const JsonObject& json) {
        const auto slot = reading_.imageSlots.find(json.string("slot").value_or(""));
        const std::string name = json.string("name").value_or("");
        const auto geometry = slot == reading_.imageSlots.end()
                                  ? reading_.geometries.end()
                                  : reading_.geometries.find({readSkinName(json, "skin"), slot->second, name});
        if (geometry == reading_.geometries.end())
            return reading_.omissions.add("deform timelines of meshes that are not there are left out", name);
        // Each key's value is its own place, so that the key which leads back to the first finds that.
        const std::vector<TimedKey> timed = timedKeys(json, "frame");
        double place = 0;
        const Keys keys = readKeys(json, "frame", [&](const JsonObject&) { return pairOf(place++, 0); });
        for (const MeshUse& use : reading_.meshUses[{geometry->second, slot->second}]) {
            if (!use.deforms || keys.empty())
                continue;
            reading_.countDeformKeys(keys.size(), reading_.armature.meshes[use.mesh]);
            std::vector<cutout::DeformKey> shapes;
            for (const cutout::Key& key : keys)
                shapes.push_back(
                    {key.frame, offsetsOf(timed[static_cast<std::size_t>(key.values[0])].json, use), key.easing});
            animation_.curves.meshes[use.mesh] = deformOf(shapes);
        }
    }

    void readOwnEvents() {
        cutout::Event place;
        for (const JsonObject& key : json_.objects("frame")) {
            if (place.frame <= animation_.durationFrames)
                readEvents(key, place, reading_, animation_.events);
            place.frame += std::max(0.0, readNumber(key, "duration", 1));
        }
    }

    void readEventsOf(const JsonObject& timelines, const std::string& list, std::size_t bone,
                      std::optional<std::size_t> slot) {
        for (const auto& [frame, key] : timedKeys(timelines, list))
            if (frame <= animation_.durationFrames)
                readEvents(key, {.name = {}, .frame = frame, .bone = bone, .slot = slot}, reading_, animation_.events);
    }

    const JsonObject& json_;
    Reading& reading_;
    cutout::Animation animation_;
};

} // namespace

cutout::Animation readAnimation(const JsonObject& animation, Reading& reading) {
    return AnimationReader(animation, reading).read();
}

} // namespace posepress::dragonbones
