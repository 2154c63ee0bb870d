#include "codec/clip/seen/follow_source.h"

#include "codec/clip/input_limits.h"
#include "codec/clip/resample.h"
#include "codec/clip/seen/levers.h"
#include "codec/clip/seen/seen_error.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

using runtime::format::roundingSeconds;

/// A frame is needed within `slackSeconds` of this time.
struct Need {
    double seconds;
    double slackSeconds;
    bool isCut = false;
};

double secondsToFrame(const Clip& clip, double seconds) {
    const auto nearest =
        static_cast<std::size_t>(std::min(std::round(seconds * clip.fps), static_cast<double>(clip.frameCount - 1)));
    return std::min(std::abs(clip.frameSeconds(nearest) - seconds), std::abs(clip.durationSeconds() - seconds));
}

/// Of the allowance, what one key may lose by being moved onto a frame.
constexpr double timingShare = 0.35;
/// Past this, rounding could send a blend round the other way.
constexpr double widestTurnRadians = 2.9;

class FramePlanner {
public:
    FramePlanner(const Rig& rig, const Clip& clip, const Following& following)
        : rig_(rig), clip_(clip), following_(following), levers_(rig, clip),
          endSeconds_(clip.origin.source->durationSeconds) {}

    FramePlan run() {
        const double loosestSeconds = 0.02 / clip_.fps;
        needs_ = {{0, 0}, {endSeconds_, loosestSeconds}};
        std::size_t mergedCount = 0;
        for (const Curve* curve : following_.curves) {
            addKeys(*curve, loosestSeconds);
            if (curve->interpolation == Interpolation::Cubic)
                cubics_.push_back(curve);
            if (needs_.size() > 2 * mergedCount + 4096)
                mergedCount = mergeNeeds();
        }
        mergeNeeds();

        const std::size_t rowCount = rig_.bones.size() + rig_.morphs.size();
        const std::size_t mostFrames =
            std::max(2 * clip_.frameCount, std::min(limits::frames, limits::keysBeyondSources / rowCount / 4));
        if (needs_.size() > mostFrames)
            return {{}, false};
        const auto isMet = [this](const Need& need) {
            return !need.isCut && secondsToFrame(clip_, need.seconds) <= need.slackSeconds;
        };
        const bool hasKeysOnFrames = std::ranges::all_of(needs_, isMet);
        const auto [follows, finestStepSeconds] = subdivide(mostFrames);
        if (hasKeysOnFrames && finestStepSeconds >= 1 / clip_.fps &&
            !(following_.thinsFrames && 2 * needs_.size() <= clip_.frameCount))
            return {};
        return {fewestMarks(), follows};
    }

private:
    void addKeys(const Curve& curve, double loosestSeconds) {
        const std::vector<double>& times = curve.timesSeconds;
        const CurvePlayer player(curve);
        const double lever = levers_.of(curve.track);
        std::optional<double> slackBefore;
        for (std::size_t key = 0; key < times.size() && times[key] <= endSeconds_; ++key) {
            // Nothing for a span in which the curve stands still.
            std::optional<double> slack;
            const double span = key + 1 < times.size() ? times[key + 1] - times[key] : 0;
            const double change = key + 1 < times.size()
                                      ? distanceBetween(curve.track.channel, player.atKey(key), player.atKey(key + 1))
                                      : 0;
            if (curve.interpolation == Interpolation::Step) {
                if (change > 0)
                    addNeed({times[key + 1], 0.9 * keySnapSeconds(times[key + 1])});
                continue;
            }
            if (change > 0 || (curve.interpolation == Interpolation::Cubic && span > 0))
                slack = std::min({loosestSeconds, span / 4,
                                  timingShare * following_.allowedMetres * span / std::max(change * lever, 1e-30)});
            if (slack || slackBefore)
                addNeed({times[key], std::min(slack.value_or(HUGE_VAL), slackBefore.value_or(HUGE_VAL)),
                         slack && span == 0});
            if (curve.track.channel == Channel::Rotation && change > widestTurnRadians &&
                span > 4 * instantSeconds(times[key]))
                addNeed({times[key] + span / 2, span / 4});
            slackBefore = slack;
        }
    }

    void addNeed(const Need& need) {
        if (need.seconds >= 0 && need.seconds <= endSeconds_)
            needs_.push_back(need);
    }

    /// One frame serves two needs if the time of the stricter will do for the other.
    std::size_t mergeNeeds() {
        std::ranges::sort(needs_, {}, [](const Need& need) { return std::pair(need.seconds, need.slackSeconds); });
        std::vector<Need> merged;
        for (const Need& need : needs_) {
            Need* last = merged.empty() ? nullptr : &merged.back();
            const double gap = last != nullptr ? need.seconds - last->seconds : HUGE_VAL;
            if (last == nullptr || gap > std::max(need.slackSeconds, last->slackSeconds)) {
                merged.push_back(need);
                continue;
            }
            const auto [strict, loose] = std::ranges::minmax(*last, need, {}, &Need::slackSeconds);
            *last = {strict.seconds, std::min(strict.slackSeconds, loose.slackSeconds - gap),
                     strict.isCut || loose.isCut};
        }
        needs_ = std::move(merged);
        return needs_.size();
    }

    /// The largest acceleration that a straight blend misses between two times, summed along chains of bones.
    double bendMetresPerSecondSquared(double start, double end) const {
        constexpr int pieces = 4;
        const double step = (end - start) / pieces;
        std::vector<double> rows(rig_.bones.size() + rig_.morphs.size());
        for (const Curve* curve : cubics_) {
            const auto [channel, target] = curve->track;
            CurvePlayer player(*curve);
            double worst = 0;
            for (int piece = 0; piece < pieces; ++piece) {
                const CurvePlayer::Value from = player.exactlyAt(start + piece * step);
                const CurvePlayer::Value middle = player.exactlyAt(start + (piece + 0.5) * step);
                const CurvePlayer::Value to = player.comingTo(start + (piece + 1) * step);
                worst = std::max(worst, distanceBetween(channel, middle, blendValues(channel, from, to, 0.5)));
            }
            rows[target + (channel == Channel::Weight ? rig_.bones.size() : 0)] +=
                8 * worst * levers_.of(curve->track) / (step * step);
        }
        for (std::size_t bone = 0; bone < rig_.bones.size(); ++bone) {
            if (const int parent = rig_.bones[bone].parent; parent != noParent)
                rows[bone] += rows[static_cast<std::size_t>(parent)];
        }
        return std::ranges::max(rows);
    }

    struct Subdivision {
        bool follows;
        double finestStepSeconds;
    };

    /// Also gives each cut its second frame.
    Subdivision subdivide(std::size_t mostFrames) {
        std::vector<double> counts(needs_.size(), 1);
        double total = 0;
        double finestStepSeconds = HUGE_VAL;
        for (std::size_t index = 0; index + 1 < needs_.size() && !cubics_.empty(); ++index) {
            const double span = needs_[index + 1].seconds - needs_[index].seconds;
            const double mostSteps = std::floor(span / (4 * instantSeconds(needs_[index + 1].seconds)));
            if (mostSteps < 2)
                continue;
            const double bend = bendMetresPerSecondSquared(needs_[index].seconds, needs_[index + 1].seconds);
            const double stepSeconds = std::sqrt(8 * following_.allowedMetres / std::max(1e-30, bend));
            finestStepSeconds = std::min(finestStepSeconds, stepSeconds);
            counts[index] = std::clamp(std::ceil(span / stepSeconds), 1.0, mostSteps);
            total += counts[index] - 1;
        }
        const double affordable =
            std::min(1.0, static_cast<double>(mostFrames - needs_.size()) / std::max(total, 1e-9));

        std::vector<Need> frames;
        for (std::size_t index = 0; index < needs_.size(); ++index) {
            frames.insert(frames.end(), needs_[index].isCut ? 2 : 1, needs_[index]);
            const auto count = 1 + static_cast<std::size_t>((counts[index] - 1) * affordable);
            for (std::size_t part = 1; part < count; ++part) {
                const double step = (needs_[index + 1].seconds - needs_[index].seconds) / static_cast<double>(count);
                frames.push_back({needs_[index].seconds + static_cast<double>(part) * step, step / 100});
            }
        }
        needs_ = std::move(frames);
        return {affordable == 1 || total == 0, finestStepSeconds};
    }

    /// Each run of evenly spaced frames goes on for as long as some spacing suits all of them.
    std::vector<FrameMark> fewestMarks() const {
        std::vector<FrameMark> marks{{0, 0}};
        for (std::uint32_t first = 0; first + 1 < needs_.size(); first = marks.back().frame) {
            double shortest = 0;
            double longest = HUGE_VAL;
            std::uint32_t last = first + 1;
            for (std::uint32_t frame = first + 1; frame < needs_.size() && shortest <= longest; ++frame) {
                const double elapsed = needs_[frame].seconds - needs_[first].seconds;
                const double steps = frame - first;
                last = elapsed / steps >= shortest && elapsed / steps <= longest ? frame : last;
                shortest = std::max(shortest, (elapsed - needs_[frame].slackSeconds) / steps);
                longest = std::min(longest, (elapsed + needs_[frame].slackSeconds) / steps);
            }
            marks.push_back({last, needs_[last].seconds});
        }
        const auto fitsFloat = [](const Need& need) {
            return std::abs(static_cast<float>(need.seconds) - need.seconds) <= need.slackSeconds;
        };
        if (marks.size() * runtime::format::frameMarkBytes > needs_.size() * sizeof(float) &&
            std::ranges::all_of(needs_, fitsFloat)) {
            marks.clear();
            for (const Need& need : needs_)
                marks.push_back({static_cast<std::uint32_t>(marks.size()), static_cast<float>(need.seconds)});
        }
        return marks;
    }

    const Rig& rig_;
    const Clip& clip_;
    const Following& following_;
    Levers levers_;
    double endSeconds_;
    std::vector<const Curve*> cubics_;
    std::vector<Need> needs_;
};

} // namespace

std::vector<const Curve*> movingCurves(const SourceClip& source) {
    std::vector<const Curve*> moving;
    for (const Curve& curve : source.curves) {
        if (!isConstant(curve))
            moving.push_back(&curve);
    }
    return moving;
}

bool isOnFrames(const Curve& curve, const Clip& clip) {
    const std::vector<double>& times = curve.timesSeconds;
    const auto isOnFrame = [&](double seconds) {
        return secondsToFrame(clip, std::max(0.0, seconds)) <=
               (curve.interpolation == Interpolation::Step ? 0.9 * keySnapSeconds(seconds) : roundingSeconds(seconds));
    };
    return curve.interpolation != Interpolation::Cubic && std::ranges::all_of(times, isOnFrame) &&
           std::ranges::adjacent_find(times, [&](double a, double b) { return b - a <= 2 * roundingSeconds(b); }) ==
               times.end();
}

FramePlan planFrames(const Rig& rig, const Clip& clip, const Following& following) {
    return following.curves.empty() ? FramePlan() : FramePlanner(rig, clip, following).run();
}

Clip atFrames(const Rig& rig, const Clip& clip, const FramePlan& plan) {
    Clip frames = withoutFrames(rig, *clip.origin.source, clip.fps);
    frames.frameCount = plan.frameCount(clip);
    frames.marks = plan.marks;
    frames.origin = clip.origin;
    return withFrames(std::move(frames), rig, *clip.origin.source);
}

} // namespace posepress
