#include "codec/analysis/timing_problems.h"

#include "codec/analysis/pose_pair.h"
#include "codec/analysis/worst_case.h"
#include "codec/clip/source_player.h"

namespace posepress {
namespace {

/// The playheads that lie between stored frames: those of the source's keys, and every middle.
std::vector<double> secondsBetweenFrames(const runtime::Clip& clip, const SourceClip& source) {
    std::vector<double> times;
    for (std::uint32_t frame = 0; frame + 1 < clip.frameCount(); ++frame)
        times.push_back((clip.frameSeconds(frame) + clip.frameSeconds(frame + 1)) / 2);
    const std::vector<double>* previous = nullptr;
    for (const Curve& curve : source.curves) {
        if (previous == nullptr || *previous != curve.timesSeconds)
            times.insert(times.end(), curve.timesSeconds.begin(), curve.timesSeconds.end());
        previous = &curve.timesSeconds;
    }
    // Keys that miss a frame only by rounding are on it.
    constexpr float leastBlend = 0.01F;
    std::erase_if(times,
                  [&](double seconds) { return std::abs(clip.locate(seconds).blend - 0.5F) > 0.5F - leastBlend; });
    std::sort(times.begin(), times.end());
    const double leastGapSeconds = leastBlend / clip.framesPerSecond();
    times.erase(std::unique(times.begin(), times.end(), [&](double a, double b) { return b - a < leastGapSeconds; }),
                times.end());
    return times;
}

/// Compares two whole poses, with their morph weights.
class PoseComparer {
public:
    PoseComparer(const Decoding& decoding, ProblemKind kind)
        : poses(decoding.rig), originalWeights(decoding.rig.morphs.size()), decodedWeights(originalWeights),
          worst(kind), rig_(decoding.rig), shells_(shells(decoding.rig, decoding.shellDistancesMetres)) {}

    void compareWith(const runtime::Clip& clip, runtime::Playhead playhead) {
        clip.samplePose(playhead, poses.decoded.data());
        clip.sampleWeights(playhead, decodedWeights.data());
        poses.findWorld(rig_);
        for (std::size_t bone = 0; bone < shells_.size(); ++bone)
            worst.consider(bone, playhead,
                           shellErrorMetres(poses.originalWorld[bone], poses.decodedWorld[bone], shells_[bone]));
        for (std::size_t morph = 0; morph < rig_.morphs.size(); ++morph)
            worst.consider(shells_.size() + morph, playhead,
                           std::abs(decodedWeights[morph] - originalWeights[morph]) * rig_.morphs[morph].reachMetres);
    }

    PosePair poses;
    std::vector<float> originalWeights, decodedWeights;
    WorstCase worst;

private:
    const Rig& rig_;
    std::vector<Shell> shells_;
};

} // namespace

Problem worstBetweenFrames(const Decoding& decoding, const runtime::Clip& original, const Work& work) {
    PoseComparer comparer(decoding, ProblemKind::BetweenFrames);
    for (std::uint32_t frame = 0; frame + 1 < decoding.original.frameCount; ++frame) {
        work.throwIfCancelled();
        original.samplePose({frame, 0.5F}, comparer.poses.original.data());
        original.sampleWeights({frame, 0.5F}, comparer.originalWeights.data());
        comparer.compareWith(decoding.decoded, {frame, 0.5F});
    }
    return comparer.worst.problem;
}

Problem worstResampling(const Decoding& decoding, const runtime::Clip& original, const SourceClip& source,
                        const Work& work) {
    PoseComparer comparer(decoding, ProblemKind::Resampling);
    SourcePlayer player(decoding.rig, source);
    for (const double seconds : secondsBetweenFrames(original, source)) {
        work.throwIfCancelled();
        player.sample(seconds, comparer.poses.original, comparer.originalWeights);
        comparer.compareWith(original, original.locate(seconds));
    }
    return comparer.worst.problem;
}

} // namespace posepress
