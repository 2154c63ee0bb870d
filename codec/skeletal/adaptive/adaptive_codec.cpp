#include "codec/skeletal/adaptive/adaptive_codec.h"

#include "codec/clip/seen/levers.h"
#include "codec/skeletal/adaptive/float_limits.h"
#include "codec/skeletal/adaptive/proof.h"
#include <posepress/format/pack.h>

namespace posepress {
namespace {

using namespace adaptive;

EncodedTracks encodeByShell(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const Work& work) {
    const std::vector<double> shellMetres = shellDistancesMetres(rig, settings);
    const std::vector<Shell> boneShells = shells(rig, shellMetres);
    std::vector<double> limits = tolerancesMm(rig, settings);
    // A game computes object space in floats, which cannot place a point more finely than half their spacing there.
    const std::optional<Shortfall> shortfall = raiseUnattainable(rig, clip, boneShells, 0.5, limits);
    EncodedTracks tracks = encodeUntilKept({rig, clip, limits, shellMetres, nullptr}, Framing(clip),
                                           shellGoal(rig, boneShells, limits), work)
                               .tracks;
    tracks.shortfall = shortfall;
    return tracks;
}

/// Tries frames against the source's own keys, and keeps the smallest result that holds.
class FramingSearch {
public:
    FramingSearch(const Promise& promise, const Goal& goal, const Work& work)
        : promise_(promise), goal_(goal), work_(work) {}

    EncodedTracks run(const std::vector<const Curve*>& moving) && {
        const std::vector<const Curve*> worthKeys = withoutFaint(moving);
        // Frames take a step's every bit again and again, and nothing between two keys.
        std::vector<const Curve*> sparseSteps = worthKeys;
        std::erase_if(sparseSteps, [this](const Curve* curve) {
            return curve->interpolation != Interpolation::Step ||
                   keyedBytes({&curve, 1}) > promise_.clip.frameCount * componentCount(curve->track.channel);
        });
        std::vector<const Curve*> missed = offFrames(worthKeys, promise_.clip);
        std::ranges::copy_if(sparseSteps, std::back_inserter(missed),
                             [&](const Curve* curve) { return std::ranges::count(missed, curve) == 0; });

        if (moving.empty())
            consider(Framing(promise_.clip));
        else
            considerFollowing(sparseSteps, keyedBytes(moving));
        if (missed.size() > sparseSteps.size() && missed.size() < moving.size() && mayWin(keyedBytes(missed)) &&
            (!isKept() || hasOwnFrames()))
            considerFollowing(missed, keyedBytes(moving));
        if (moving.size() > sparseSteps.size() && mayWin(keyedBytes(moving)))
            consider(Framing(promise_.clip, moving));
        return std::move(best_.value().tracks);
    }

private:
    /// Exporters write still tracks as two keys that differ by rounding. Frames hold those for nothing.
    [[nodiscard]] std::vector<const Curve*> withoutFaint(std::vector<const Curve*> curves) const {
        constexpr double faintShare = 0.1;
        const double faintMetres = faintShare * std::ranges::min(promise_.limitsMm) / 1000;
        const Levers levers(promise_.rig, promise_.clip);
        std::erase_if(curves,
                      [&](const Curve* curve) { return staysWithin(*curve, faintMetres / levers.of(curve->track)); });
        return curves;
    }

    [[nodiscard]] bool isKept() const { return best_ && best_->worstShare <= 1; }
    [[nodiscard]] bool hasOwnFrames() const {
        return (best_.value().tracks.stored.sections & runtime::format::ClipHeader::FrameTable) != 0;
    }
    [[nodiscard]] bool mayWin(std::size_t leastBytes) const {
        return !isKept() || leastBytes < best_.value().tracks.stored.tracks.size();
    }

    void considerFollowing(const std::vector<const Curve*>& keyed, std::size_t rivalBytes) {
        const double allowedMetres = followingShare * std::ranges::min(promise_.limitsMm) / 1000;
        const std::optional<Framing> framing =
            Framing::following(promise_.rig, promise_.clip, keyed, allowedMetres, Framing::Frames::Fewest);
        // Frames take a byte each at the very least.
        if (framing && (!framing->hasOwnFrames() || framing->frames().frameCount < rivalBytes))
            consider(*framing);
    }

    void consider(const Framing& framing) {
        Outcome outcome = encodeUntilKept(promise_, framing, goal_, best_ ? work_.quiet() : work_);
        const auto rank = [](const Outcome& each) {
            return std::pair(std::max(1.0, each.worstShare), each.tracks.stored.tracks.size());
        };
        if (!best_ || rank(outcome) < rank(*best_))
            best_ = std::move(outcome);
    }

    const Promise& promise_;
    const Goal& goal_;
    const Work& work_;
    std::optional<Outcome> best_;
};

/// The largest error among those that pass their limit.
std::optional<Shortfall> findShortfall(const ErrorMap& errors, std::span<const double> limits) {
    std::optional<Shortfall> worst;
    for (std::size_t cell = 0; cell < errors.errorsMm.size(); ++cell) {
        const double errorMm = errors.errorsMm[cell];
        if (errorMm > limits[cell % errors.rowCount] && (!worst || errorMm > worst->attainableMm))
            worst = {cell % errors.rowCount, cell / errors.rowCount, errorMm};
    }
    if (worst)
        worst->attainableMm = roundedUp(worst->attainableMm);
    return worst;
}

EncodedTracks encodeBySeen(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const Work& work) {
    const SeenJudge judge(rig, clip, settings);
    const std::vector<double> shellMetres = shellDistancesMetres(rig, settings);
    const std::vector<Shell> boneShells = shells(rig, shellMetres);
    std::vector<Shell> extents = boneShells;
    for (std::size_t bone = 0; bone < extents.size(); ++bone)
        extents[bone] = extents[bone].cwiseMax(judge.body().parts()[bone].radius);

    // Blending two frames rounds again, so between them floats are coarser than at either.
    constexpr double spacings = 2;
    const std::vector<double> asked = limitsMm(rig, settings, judge.morphedBones());
    std::vector<double> limits = asked;
    std::vector<double> aims = tolerancesMm(rig, settings);
    raiseUnattainable(rig, clip, extents, spacings, aims);
    std::ranges::transform(asked, aims, limits.begin(), [](double a, double b) { return std::max(a, b); });

    const Promise promise{rig, clip, limits, shellMetres, &judge};
    const Goal goal = seenGoal(rig, clip, boneShells, judge.body(), aims);
    EncodedTracks tracks = FramingSearch(promise, goal, work).run(curvesToFollow(clip, settings));
    tracks.shortfall = findShortfall(tracks.seenErrors.value(), asked);
    return tracks;
}

} // namespace

EncodedTracks encodeAdaptive(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const Work& work) {
    return (settings.measure == Measure::Seen ? encodeBySeen : encodeByShell)(rig, clip, settings, work);
}

} // namespace posepress
