#include "codec/clip/seen/seen_error.h"

#include "codec/clip/additive.h"
#include "codec/clip/seen/levers.h"
#include "codec/clip/seen/pose_gap.h"
#include "codec/clip/shell.h"
#include "codec/clip/track_samples.h"

#include <numeric>
#include <posepress/format/quat_math.h>
#include <set>

namespace posepress {
namespace {

/// Times within one instant.
struct Instant {
    double firstSeconds;
    /// Where it is looked at: after any cut in it.
    double seconds;
};

std::vector<Instant> instantsWithin(const SeenGauge& gauge, std::size_t firstFrame, std::size_t lastFrame) {
    const auto halfwayTo = [&](std::size_t frame, std::size_t other) {
        return std::midpoint(gauge.clip.frameSeconds(frame), gauge.clip.frameSeconds(other));
    };
    const double startSeconds = halfwayTo(firstFrame, firstFrame - std::min<std::size_t>(firstFrame, 1));
    const double endSeconds = halfwayTo(lastFrame, std::min(lastFrame + 1, gauge.clip.frameCount - 1));
    enum Rank : std::uint8_t { OfMap, Key, Frame };
    std::vector<std::pair<double, Rank>> times{{startSeconds, OfMap}, {endSeconds, OfMap}};
    const auto add = [&](std::span<const double> list, Rank rank) {
        for (auto time = std::ranges::lower_bound(list, std::max(0.0, startSeconds - instantSeconds(startSeconds)));
             time != list.end() && *time <= endSeconds + instantSeconds(endSeconds); ++time)
            times.emplace_back(*time, rank);
    };
    for (std::size_t frame = firstFrame; frame <= lastFrame; ++frame)
        times.emplace_back(gauge.clip.frameSeconds(frame), OfMap);
    for (const Playing* playing : {&gauge.original, &gauge.decoded}) {
        add(playing->frameSeconds, Frame);
        for (const std::span<const double> keys : playing->keySeconds)
            add(keys, Key);
    }
    std::ranges::sort(times);

    std::vector<Instant> instants;
    Rank best = OfMap;
    for (const auto& [seconds, rank] : times) {
        if (instants.empty() || seconds - instants.back().firstSeconds >= instantSeconds(seconds))
            instants.push_back({seconds, seconds});
        else if (rank < best)
            continue;
        instants.back().seconds = seconds;
        best = rank;
    }
    return instants;
}

/// Measures the times that are nearest to a run of the clip's frames.
class Sweep {
public:
    Sweep(const SeenGauge& gauge, std::span<const Shell> shells, FrameRun frames)
        : gauge_(gauge), shells_(shells), firstFrame_(frames.first), lastFrame_(frames.last),
          rowCount_(gauge.rig.bones.size() + gauge.rig.morphs.size()), original_(gauge.original.player),
          decoded_(gauge.decoded.player), applyBase_(baseApplier(gauge.rig, gauge.clip)), poses_(gauge.rig) {
        cellsMetres.resize((lastFrame_ - firstFrame_ + 1) * rowCount_);
        worst.resize(rowCount_, {0, gauge.clip.frameSeconds(firstFrame_)});
        for (std::size_t bone = 0; bone < shells.size(); ++bone)
            reaches_.push_back(std::max(shells[bone].maxCoeff(), gauge.body ? gauge.body->parts()[bone].radius : 0));
        for (std::size_t morph = 0; morph < gauge.rig.morphs.size(); ++morph)
            reaches_.push_back(gauge.body ? gauge.body->morphs()[morph].reachMetres
                                          : gauge.rig.morphs[morph].reachMetres);
        if (gauge.body)
            skin_.emplace(*gauge.body);
    }

    void run(const Work& work) {
        const std::vector<Instant> instants = instantsWithin(gauge_, firstFrame_, lastFrame_);
        Sample start;
        Sample end;
        take(instants.front().seconds, start);
        for (const Instant& next : std::span(instants).subspan(1)) {
            work.throwIfCancelled();
            const bool jumps = gauge_.original.jumps || gauge_.decoded.jumps;
            const double endSeconds = jumps ? next.firstSeconds - instantSeconds(next.seconds) : next.seconds;
            if (endSeconds > start.seconds) {
                take(endSeconds, end);
                lookBetween(start, end, 0);
            }
            if (jumps)
                take(next.seconds, end);
            std::swap(start, end);
        }
    }

    struct Worst {
        float metres;
        double seconds;
    };
    /// As in an error map.
    std::vector<float> cellsMetres;
    /// For each row.
    std::vector<Worst> worst;

private:
    static constexpr std::size_t mostHalvings = 5;

    struct Sample {
        double seconds = 0;
        std::vector<Eigen::Matrix<float, 3, 4>> boneGaps;
        std::vector<float> weightGaps;
        std::vector<Transform> original;
        /// For each row; it may be too large where it is well below the worst that its frame has.
        std::vector<float> rowsMetres;
    };

    void take(double seconds, Sample& sample) {
        original_(seconds, poses_.original, poses_.originalWeights);
        decoded_(seconds, poses_.decoded, poses_.decodedWeights);
        applyBase_(seconds, poses_.original, poses_.originalWeights);
        applyBase_(seconds, poses_.decoded, poses_.decodedWeights);
        poses_.findWorld(gauge_.rig);
        if (gauge_.decoded.trustsRotationLengths)
            toWorldUnnormalized(gauge_.rig, poses_.decoded, poses_.decodedWorld);
        const runtime::Playhead playhead = gauge_.clip.timing().locate(seconds, runtime::Playback::Clamp);
        const std::size_t frame =
            std::clamp<std::size_t>(playhead.frame + (playhead.blend > 0.501F ? 1 : 0), firstFrame_, lastFrame_);
        float* cells = &cellsMetres[(frame - firstFrame_) * rowCount_];

        const std::size_t boneCount = shells_.size();
        sample.seconds = seconds;
        sample.original = poses_.original;
        sample.boneGaps.resize(boneCount);
        sample.weightGaps.resize(rowCount_ - boneCount);
        sample.rowsMetres.resize(rowCount_);
        for (std::size_t bone = 0; bone < boneCount; ++bone) {
            sample.boneGaps[bone] = poses_.gapOf(bone).cast<float>();
            // Vertices that cannot matter need not be found.
            constexpr float shareThatMatters = 0.8F;
            sample.rowsMetres[bone] =
                std::max(static_cast<float>(
                             shellErrorMetres(poses_.originalWorld[bone], poses_.decodedWorld[bone], shells_[bone])),
                         shareThatMatters * cells[bone]);
        }
        for (std::size_t row = boneCount; row < rowCount_; ++row) {
            sample.weightGaps[row - boneCount] =
                poses_.decodedWeights[row - boneCount] - poses_.originalWeights[row - boneCount];
            sample.rowsMetres[row] = static_cast<float>(std::abs(sample.weightGaps[row - boneCount]) * reaches_[row]);
        }
        if (skin_) {
            skin_->load(poses_);
            skin_->raiseToWorst(sample.rowsMetres);
        }
        for (std::size_t row = 0; row < rowCount_; ++row) {
            cells[row] = std::max(cells[row], sample.rowsMetres[row]);
            if (sample.rowsMetres[row] > worst[row].metres)
                worst[row] = {sample.rowsMetres[row], seconds};
        }
    }

    /// Were the gaps to change linearly, the error would be largest at a sample. How far the middle is from linear
    /// tells how far the halves are: a quarter as much.
    bool mayHideWorse(const Sample& start, const Sample& middle, const Sample& end) const {
        // Below this the rounding of floats passes for a bend.
        constexpr double noiseMetres = 2e-7;
        for (std::size_t row = 0; row < rowCount_; ++row) {
            double bendMetres = 0;
            if (row < shells_.size()) {
                const Eigen::Matrix<float, 3, 4> bend =
                    middle.boneGaps[row] - (start.boneGaps[row] + end.boneGaps[row]) / 2;
                bendMetres = bend.leftCols<3>().norm() * reaches_[row] + bend.col(3).norm();
            } else {
                const std::size_t morph = row - shells_.size();
                bendMetres =
                    std::abs(middle.weightGaps[morph] - (start.weightGaps[morph] + end.weightGaps[morph]) / 2) *
                    reaches_[row];
            }

            const double high = std::max({start.rowsMetres[row], middle.rowsMetres[row], end.rowsMetres[row]});
            if (high + bendMetres / 4 > (1 + seenPrecision) * worst[row].metres + noiseMetres)
                return true;
        }
        return false;
    }

    /// Along a wide arc the gaps can be far from linear, and still be on the line in the middle.
    static bool turnsFar(const Sample& start, const Sample& end) {
        constexpr float cosineOfHalfWidest = 0.96F;
        return !std::ranges::equal(start.original, end.original, [](const Transform& from, const Transform& to) {
            return std::abs(runtime::format::dot(from.rotation, to.rotation)) > cosineOfHalfWidest;
        });
    }

    void lookBetween(const Sample& start, const Sample& end, std::size_t depth) {
        if (end.seconds - start.seconds < 2 * instantSeconds(end.seconds))
            return;
        Sample& middle = middles_[depth];
        take((start.seconds + end.seconds) / 2, middle);
        // A cubic can cross the straight line right in the middle.
        const bool mayCross = depth == 0 && (gauge_.original.curls || gauge_.decoded.curls);
        if (depth + 1 < mostHalvings && (mayCross || turnsFar(start, end) || mayHideWorse(start, middle, end))) {
            lookBetween(start, middle, depth + 1);
            lookBetween(middle, end, depth + 1);
        }
    }

    const SeenGauge& gauge_;
    std::span<const Shell> shells_;
    std::size_t firstFrame_;
    std::size_t lastFrame_;
    std::size_t rowCount_;
    PosePlayer original_;
    PosePlayer decoded_;
    PosePlayer applyBase_;
    PosePair poses_;
    std::optional<SkinGap> skin_;
    /// For each row, how far out an error counts: in a bone's own space, or in metres for a whole weight.
    std::vector<double> reaches_;
    std::array<Sample, mostHalvings> middles_;
};

template <typename Frames>
std::vector<double> secondsOfFrames(const Frames& frames, std::size_t count) {
    std::vector<double> seconds(count);
    for (std::uint32_t frame = 0; frame < count; ++frame)
        seconds[frame] = frames.frameSeconds(frame);
    return seconds;
}

bool hasCut(std::span<const double> times) {
    return std::ranges::adjacent_find(times, [](double a, double b) { return b - a < instantSeconds(b); }) !=
           times.end();
}

} // namespace

double instantSeconds(double seconds) {
    return std::max(5e-5, seconds * 0x1p-21);
}

Playing playingFrames(const Clip& clip) {
    const bool steps = std::ranges::any_of(clip.steppedTracks, [&](Track track) {
        const TrackRange range = rangeOf(samplesOf(clip, track));
        return range.min != range.max;
    });
    return {.player = playerOf(clip), .frameSeconds = secondsOfFrames(clip, clip.frameCount), .jumps = steps};
}

Playing playingSource(const Rig& rig, const Clip& clip) {
    return clip.origin.source ? playingCurves(rig, *clip.origin.source) : playingFrames(clip);
}

Playing playingCurves(const Rig& rig, const SourceClip& source) {
    Playing playing{playerOf(rig, source)};
    for (const Curve& curve : source.curves) {
        if (isConstant(curve))
            continue;
        // Exporters write still tracks as two steps that differ by rounding.
        constexpr double rounding = 1e-5;
        playing.jumps = playing.jumps || (curve.interpolation == Interpolation::Step && !staysWithin(curve, rounding));
        playing.curls = playing.curls || curve.interpolation == Interpolation::Cubic;
        if (playing.keySeconds.empty() || !std::ranges::equal(playing.keySeconds.back(), curve.timesSeconds))
            playing.keySeconds.emplace_back(curve.timesSeconds);
    }
    playing.jumps = playing.jumps || std::ranges::any_of(playing.keySeconds, hasCut);
    return playing;
}

Playing playingPack(const runtime::Clip& clip) {
    return {playerOf(clip), secondsOfFrames(clip, clip.frameCount())};
}

ErrorMap SeenGauge::measure(const Work& work) const {
    const std::size_t rowCount = rig.bones.size() + rig.morphs.size();
    ErrorMap map{clip.frameCount, rowCount, std::vector<float>(clip.frameCount * rowCount)};
    update({{{0, clip.frameCount - 1}}}, map, work);
    return map;
}

void SeenGauge::update(std::span<const FrameRun> changed, ErrorMap& map, const Work& work) const {
    // Each stretch is swept by itself, so the result is the same whichever others are swept with it.
    constexpr std::size_t stretchFrames = 32;
    const std::size_t lastFrame = clip.frameCount - 1;
    const std::size_t stretchCount = std::max<std::size_t>(1, (lastFrame + stretchFrames - 1) / stretchFrames);
    const auto stretchOf = [&](std::size_t frame) { return std::min(frame / stretchFrames, stretchCount - 1); };
    std::set<std::size_t> wanted;
    for (const auto [first, last] : changed) {
        for (std::size_t stretch = stretchOf(first); stretch <= stretchOf(last); ++stretch)
            wanted.insert(stretch);
    }
    const std::vector<std::size_t> stretches(wanted.begin(), wanted.end());
    const std::vector<Shell> boneShells = shells(rig, shellDistancesMetres);
    parallelFor(stretches.size(), work, [&](std::size_t task, const Work& inner) {
        const std::size_t first = stretches[task] * stretchFrames;
        Sweep sweep(*this, boneShells,
                    {first, stretches[task] + 1 == stretchCount ? lastFrame : first + stretchFrames - 1});
        sweep.run(inner);
        std::ranges::transform(sweep.cellsMetres, &map.errorsMm[first * map.rowCount],
                               [](float metres) { return 1000 * metres; });
    });
}

double SeenGauge::worstSecondsNear(std::size_t frame, std::size_t row) const {
    const std::vector<Shell> boneShells = shells(rig, shellDistancesMetres);
    Sweep sweep(*this, boneShells, {frame, frame});
    sweep.run({});
    return sweep.worst[row].seconds;
}

} // namespace posepress
