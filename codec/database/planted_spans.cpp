#include "codec/database/planted_spans.h"

#include <algorithm>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

constexpr double plantedLegLengthsPerSecond = 0.18;
/// A foot that trembles for less than this has not been lifted, and one that is still for less was only turning back.
constexpr double longestTrembleSeconds = 0.1;
constexpr double shortestPlantSeconds = 0.02;
/// Of the plant speed, for the first and the last step of a wobbling plant. Noise seldom leaves a step as slow as that
/// speed itself.
constexpr double edgeSpeedFactor = 1.5;

/// Where a foot's joint and its tip are in each frame.
struct FootPath {
    FootPath(const Anatomy& anatomy, const BodyPaths& paths, std::size_t foot) {
        for (std::size_t frame = 0; frame < paths.frameCount; ++frame) {
            const Placement& placement = paths.at(frame, foot);
            joint.push_back(placement.position);
            tip.push_back(placement.position + rotated(placement.rotation, anatomy.extents[foot].furthestPoint));
        }
    }

    [[nodiscard]] float movedMetres(std::size_t from, std::size_t to) const {
        return std::min(length(joint[to] - joint[from]), length(tip[to] - tip[from]));
    }

    std::vector<Vec3> joint;
    std::vector<Vec3> tip;
};

std::vector<FrameSpan> findSlowSpans(const FootPath& foot, float fps, double metresPerSecond) {
    std::vector<FrameSpan> spans;
    for (std::size_t frame = 0; frame + 1 < foot.joint.size(); ++frame) {
        if (foot.movedMetres(frame, frame + 1) * fps >= metresPerSecond)
            continue;
        const bool carriesOn =
            !spans.empty() && static_cast<double>(frame - spans.back().last) <= longestTrembleSeconds * fps &&
            foot.movedMetres(spans.back().last, frame) <= 2 * metresPerSecond * longestTrembleSeconds;
        if (carriesOn)
            spans.back().last = frame + 1;
        else
            spans.push_back({frame, frame + 1});
    }
    return spans;
}

/// It ends near its start, which a slide does not, and stays near its middle, which a step and back does not.
bool staysInPlace(std::span<const Vec3> path, double metres) {
    if (length(path.back() - path.front()) >= metres)
        return false;
    Vec3 sum;
    for (const Vec3& point : path)
        sum += point - path.front();
    const Vec3 middle = path.front() + sum * (1 / static_cast<float>(path.size()));
    return std::ranges::all_of(path, [&](const Vec3& point) { return length(point - middle) < metres; });
}

/// At 120 fps, two millimetres of noise look like more than the plant speed. Over a longer time they go nowhere.
std::vector<FrameSpan> findWobblingSpans(const FootPath& foot, float fps, const StillnessRules& rules) {
    const auto stepCount = static_cast<std::size_t>(std::lround(rules.wobbleSeconds * fps));
    const double reachMetres = rules.metresPerSecond * static_cast<double>(stepCount) / fps;
    std::vector<FrameSpan> spans;
    for (std::size_t first = 0; stepCount > 1 && first + stepCount < foot.joint.size(); ++first) {
        if (staysInPlace(std::span(foot.joint).subspan(first, stepCount + 1), reachMetres) ||
            staysInPlace(std::span(foot.tip).subspan(first, stepCount + 1), reachMetres))
            spans.push_back({first, first + stepCount});
    }
    spans = mergedSpans(std::move(spans));

    // The landing and the lift-off are within that reach too.
    const auto isFast = [&](std::size_t frame) {
        return foot.movedMetres(frame, frame + 1) * fps >= edgeSpeedFactor * rules.metresPerSecond;
    };
    for (FrameSpan& span : spans) {
        while (span.first < span.last && isFast(span.first))
            ++span.first;
        while (span.first < span.last && isFast(span.last - 1))
            --span.last;
    }
    return spans;
}

} // namespace

double usualPlantSpeed(const Anatomy& anatomy) {
    return anatomy.legs.empty()
               ? 0
               : plantedLegLengthsPerSecond * std::ranges::max(anatomy.legs, {}, &Leg::lengthMetres).lengthMetres;
}

std::vector<FrameSpan> findPlantedSpans(const Anatomy& anatomy, const BodyPaths& paths, std::size_t leg, float fps,
                                        const StillnessRules& rules) {
    const FootPath foot(anatomy, paths, anatomy.legs[leg].foot);
    std::vector<FrameSpan> spans = findSlowSpans(foot, fps, rules.metresPerSecond);
    std::ranges::copy(findWobblingSpans(foot, fps, rules), std::back_inserter(spans));
    spans = mergedSpans(std::move(spans));
    std::erase_if(spans, [&](const FrameSpan& span) {
        return static_cast<double>(span.last - span.first) < shortestPlantSeconds * fps;
    });
    return spans;
}

std::vector<FrameSpan> mergedSpans(std::vector<FrameSpan> spans) {
    std::ranges::sort(spans, {}, &FrameSpan::first);
    std::vector<FrameSpan> apart;
    for (const FrameSpan& span : spans) {
        if (!apart.empty() && span.first <= apart.back().last)
            apart.back().last = std::max(apart.back().last, span.last);
        else
            apart.push_back(span);
    }
    return apart;
}

} // namespace posepress::database
