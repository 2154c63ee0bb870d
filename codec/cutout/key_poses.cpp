#include "codec/cutout/key_poses.h"

#include "codec/core/error.h"
#include "codec/cutout/slot_rows.h"

#include <posepress/format/cutout_curves.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace posepress::cutout {
namespace {

using format::Cubic;
using format::Shape;
using Kind = Easing::Kind;

/// A key from which the way to the next is one segment that only rises or only falls.
struct Knot {
    float frame = 0;
    Values values = {};
    Kind kind = Kind::Step;
    Shape shape = {};
};

Values mixed(const Values& from, const Values& to, double blend) {
    Values values;
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = static_cast<float>(from[i] + (double{to[i]} - from[i]) * blend);
    return values;
}

double shareAt(const Knot& from, const Knot& to, float frame) {
    return (double{frame} - from.frame) / (double{to.frame} - from.frame);
}

Values valuesAt(const Knot& from, const Knot& to, float frame) {
    if (from.kind == Kind::Step)
        return from.values;
    const double share = shareAt(from, to, frame);
    return mixed(from.values, to.values,
                 from.kind == Kind::Linear ? share : blendOf(from.shape).at(timeOf(from.shape).solve(share)));
}

/// 0, the parameters at which a curve turns round, and 1.
std::vector<double> turningPoints(const Cubic& curve) {
    constexpr double margin = 1e-4;
    const double a = curve.p3 - curve.p0 + 3 * (curve.p1 - curve.p2);
    const double b = 2 * (curve.p0 - 2 * curve.p1 + curve.p2);
    const double c = curve.p1 - curve.p0;
    std::vector<double> points{0, 1};
    if (const double discriminant = b * b - 4 * a * c; discriminant > 1e-12) {
        const double q = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
        for (const double root : {a == 0 ? -1 : q / a, c / q})
            if (root > margin && root < 1 - margin)
                points.push_back(root);
    }
    std::ranges::sort(points);
    return points;
}

void addKnot(std::vector<Knot>& knots, double frame, const Values& values, Kind kind, const Shape& shape = {}) {
    auto rounded = static_cast<float>(frame);
    // A jump inside a curve takes the shortest time that can be stored.
    if (!knots.empty() && rounded <= knots.back().frame)
        rounded = std::nextafter(knots.back().frame + 1e-6F, HUGE_VALF);
    knots.push_back({rounded, values, kind, shape});
}

/// A curve that overshoots gets a knot where it turns. A part of it could otherwise begin and end on one value, and
/// no blend between two equal poses would bring back what lies between.
void addCurve(std::vector<Knot>& knots, const Key& from, const Key& to) {
    const std::vector<CurvePoint>& points = from.easing.points;
    for (std::size_t i = 0; i + 3 < points.size(); i += 3) {
        const Cubic time{points[i].time, points[i + 1].time, points[i + 2].time, points[i + 3].time};
        const Cubic blend{points[i].blend, points[i + 1].blend, points[i + 2].blend, points[i + 3].blend};
        const std::vector<double> cuts = turningPoints(blend);
        for (std::size_t cut = 0; cut + 1 < cuts.size(); ++cut) {
            const Cubic partTime = time.between(cuts[cut], cuts[cut + 1]);
            const Cubic partBlend = blend.between(cuts[cut], cuts[cut + 1]);
            const Shape shape = shapeOf(partTime, partBlend);
            addKnot(knots, from.frame + (to.frame - from.frame) * partTime.p0,
                    mixed(from.values, to.values, partBlend.p0),
                    shape.x1 == shape.y1 && shape.x2 == shape.y2 ? Kind::Linear : Kind::Bezier, shape);
        }
    }
}

void cutAt(float endFrame, std::vector<Knot>& knots) {
    const auto past = std::ranges::upper_bound(knots, endFrame, {}, &Knot::frame);
    if (past == knots.end())
        return;
    Knot& before = *(past - 1);
    const Knot last{endFrame, valuesAt(before, *past, endFrame)};
    if (before.kind == Kind::Bezier)
        before.shape = partOf(before.shape, 0, shareAt(before, *past, endFrame));
    knots.erase(before.frame == endFrame ? past - 1 : past, knots.end());
    knots.push_back(last);
}

/// From frame 0, and without the keys that change nothing.
std::vector<Knot> knotsOf(const Keys& keys, float endFrame) {
    std::vector<Knot> knots;
    if (keys.empty())
        return knots;
    if (keys.front().frame > 0)
        addKnot(knots, 0, keys.front().values, Kind::Step);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const bool moves = i + 1 < keys.size() && keys[i].values != keys[i + 1].values;
        if (moves && keys[i].easing.kind == Kind::Bezier)
            addCurve(knots, keys[i], keys[i + 1]);
        else
            addKnot(knots, keys[i].frame, keys[i].values, moves ? keys[i].easing.kind : Kind::Step);
    }
    cutAt(endFrame, knots);
    std::vector<Knot> needed;
    for (const Knot& knot : knots)
        if (needed.empty() || needed.back().kind != Kind::Step || knot.kind != Kind::Step ||
            knot.values != needed.back().values)
            needed.push_back(knot);
    return needed;
}

/// Converts one animation. Its key poses' times are known, and can be counted, before the values take any memory.
class Conversion {
public:
    Conversion(const KeyedArmature& rig, const Animation& source)
        : rig_(rig), source_(source), keyed_{source.name, source.framesPerSecond, source.playCount} {
        const auto end = static_cast<float>(source.durationFrames);
        std::vector<float>& frames = keyed_.frames = {0, end};
        const auto addLane = [&](std::size_t group, std::size_t lane, const Keys& keys) {
            for (const Knot& knot : lanes_[group][lane] = knotsOf(keys, end))
                frames.push_back(knot.frame);
        };
        for (const auto& [bone, timelines] : source.bones) {
            addLane(format::Angles, bone, withLength(bone, timelines.angle));
            addLane(format::Scales, bone, timelines.scale);
            if (const auto root = std::ranges::lower_bound(rig.roots, bone); root != rig.roots.end() && *root == bone)
                addLane(format::Positions, static_cast<std::size_t>(root - rig.roots.begin()), timelines.position);
        }
        for (const auto& [slot, timelines] : source.imageSlots)
            addLane(format::Colours, slot, timelines.colour);
        addSwitchFrames(source, frames);
        std::ranges::sort(frames);
        frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
    }

    [[nodiscard]] std::size_t poseCount() const { return keyed_.frames.size(); }

    KeyedAnimation finish() && {
        for (std::size_t group = 0; group < format::groupCount; ++group) {
            keyed_.groups[group].columns.resize(rig_.restValues[group].size());
            keyed_.groups[group].curves.resize(rig_.laneCount(group));
            for (const auto& [lane, knots] : lanes_[group])
                if (!knots.empty())
                    fillLane(group, lane, knots);
        }
        keyed_.slotRows = slotRowsOf(rig_, source_, keyed_.frames);
        return std::move(keyed_);
    }

private:
    [[nodiscard]] Keys withLength(std::size_t bone, Keys keys) const {
        const bool isRoot = std::ranges::binary_search(rig_.roots, bone);
        const float restLength = rig_.restValues[format::Angles][2 * rig_.laneCount(format::Angles) + bone];
        for (Key& key : keys)
            key.values[2] = isRoot ? 0 : restLength + key.values[2];
        return keys;
    }

    [[nodiscard]] std::uint32_t poseAt(float frame) const {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(keyed_.frames, frame) - keyed_.frames.begin());
    }

    std::uint32_t curveBetween(const Knot& from, const Knot& to) {
        if (from.kind != Kind::Bezier)
            return from.kind == Kind::Step ? format::stepCurve : format::linearCurve;
        const auto [x1, y1, x2, y2] = from.shape;
        const auto shape = shapeIndices_.try_emplace({x1, y1, x2, y2}, keyed_.shapes.size());
        if (shape.second)
            keyed_.shapes.push_back(from.shape);
        const Tween tween{shape.first->second, poseAt(from.frame), poseAt(to.frame)};
        const auto index =
            tweenIndices_.try_emplace({tween.shape, tween.firstPose, tween.lastPose}, keyed_.tweens.size());
        if (index.second)
            keyed_.tweens.push_back(tween);
        return format::firstTween + index.first->second;
    }

    void fillLane(std::size_t group, std::size_t lane, const std::vector<Knot>& knots) {
        std::vector<Values> poses(poseCount(), knots.back().values);
        std::vector<std::uint32_t> curves(poseCount() - 1, anyCurve);
        for (std::size_t i = 0; i + 1 < knots.size(); ++i) {
            const std::uint32_t curve = curveBetween(knots[i], knots[i + 1]);
            for (std::size_t pose = poseAt(knots[i].frame); keyed_.frames[pose] < knots[i + 1].frame; ++pose) {
                poses[pose] = valuesAt(knots[i], knots[i + 1], keyed_.frames[pose]);
                curves[pose] = curve;
            }
        }
        for (std::size_t pose = 0; pose < curves.size(); ++pose)
            if (poses[pose] == poses[pose + 1])
                curves[pose] = anyCurve;
        if (knots.size() > 1)
            keyed_.groups[group].curves[lane] = std::move(curves);

        for (std::size_t channel = 0; channel < format::channelCounts[group]; ++channel) {
            const std::size_t index = channel * rig_.laneCount(group) + lane;
            const float first = poses[0][channel];
            std::vector<float>& column = keyed_.groups[group].columns[index];
            if (std::ranges::any_of(poses, [&](const Values& values) { return values[channel] != first; }))
                std::ranges::transform(poses, std::back_inserter(column),
                                       [&](const Values& values) { return values[channel]; });
            else if (first != rig_.restValues[group][index])
                column = {first};
        }
    }

    const KeyedArmature& rig_;
    const Animation& source_;
    KeyedAnimation keyed_;
    PerGroup<std::map<std::size_t, std::vector<Knot>>> lanes_;
    std::map<std::array<float, 4>, std::uint32_t> shapeIndices_;
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> tweenIndices_;
};

std::vector<std::size_t> findRoots(const std::vector<Bone>& bones, const std::vector<Animation>& animations) {
    std::vector<bool> translates(bones.size());
    for (const Animation& animation : animations)
        for (const auto& [bone, timelines] : animation.bones)
            for (const Key& key : timelines.position)
                if (key.values[0] != bones[bone].x || key.values[1] != bones[bone].y)
                    translates[bone] = true;
    std::vector<std::size_t> roots;
    for (std::size_t bone = 0; bone < bones.size(); ++bone)
        if (translates[bone] || !bones[bone].parent)
            roots.push_back(bone);
    return roots;
}

void fillRestPose(KeyedArmature& rig) {
    const std::vector<Bone>& bones = rig.armature.bones;
    for (const auto member : {&Bone::angle, &Bone::skew})
        std::ranges::transform(bones, std::back_inserter(rig.restValues[format::Angles]), member);
    for (std::size_t bone = 0; bone < bones.size(); ++bone)
        rig.restValues[format::Angles].push_back(
            std::ranges::binary_search(rig.roots, bone) ? 0 : format::restLength(bones[bone].x, bones[bone].y));
    for (const auto member : {&Bone::scaleX, &Bone::scaleY})
        std::ranges::transform(bones, std::back_inserter(rig.restValues[format::Scales]), member);
    for (const auto member : {&Bone::x, &Bone::y})
        for (const std::size_t root : rig.roots)
            rig.restValues[format::Positions].push_back(bones[root].*member);
    const std::vector<Slot>& slots = rig.armature.imageSlots;
    for (std::uint32_t channel = 0; channel < format::channelCounts[format::Colours]; ++channel)
        for (const Slot& slot : slots)
            rig.restValues[format::Colours].push_back(format::colourChannel(slot.colour, channel));

    rig.restSlotRow.resize(2 * slots.size());
    std::iota(std::ranges::transform(slots, rig.restSlotRow.begin(), &Slot::image).out, rig.restSlotRow.end(),
              std::uint16_t{0});
}

} // namespace

void checkCells(std::size_t cells, const std::string& what) {
    if (cells > limits::cells)
        throw Error("its animations have more than the limit of " + std::to_string(limits::cells) + " " + what +
                    "; take fewer at a time");
}

KeyedArmature atRest(Armature armature, std::vector<std::size_t> roots) {
    KeyedArmature rig{std::move(armature), std::move(roots)};
    fillRestPose(rig);
    return rig;
}

KeyedArmature toKeyPoses(Armature armature, const Work& work) {
    const std::vector<Animation> animations = std::exchange(armature.animations, {});
    std::vector<std::size_t> roots = findRoots(armature.bones, animations);
    KeyedArmature rig = atRest(std::move(armature), std::move(roots));

    std::vector<Conversion> conversions;
    std::size_t poseCount = 0, frameCount = 0;
    for (const Animation& animation : animations) {
        work.throwIfCancelled();
        poseCount += conversions.emplace_back(rig, animation).poseCount();
        frameCount += static_cast<std::size_t>(animation.durationFrames) + 1;
        checkCells(poseCount * (rig.armature.bones.size() + rig.armature.imageSlots.size()),
                   "key poses times bones and slots");
        checkCells(frameCount * rig.armature.bones.size(), "frames times bones");
    }
    rig.animations.resize(animations.size());
    parallelFor(animations.size(), work, [&](std::size_t index, const Work&) {
        rig.animations[index] = std::move(conversions[index]).finish();
    });
    return rig;
}

} // namespace posepress::cutout
