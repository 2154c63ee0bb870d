#include "codec/pipeline/packs/clip_pair.h"

#include "codec/clip/additive.h"
#include "codec/clip/match/kinship.h"
#include "codec/clip/resample.h"
#include "codec/pipeline/packs/rig_match.h"

#include <posepress/format/quat_math.h>

namespace posepress {
namespace {

/// The base of an additive clip, on its rig. One that a pack lacks may be found on the other side.
PosePlayer findBase(const ClipSet& side, std::size_t clip, const ClipSet* other) {
    if (PosePlayer own = side.basePlayer(clip))
        return own;
    const Rig& rig = side.rigOf(clip);
    const PosePlayer lent = other ? other->playerAsBase(side.clips()[clip].additive) : nullptr;
    return lent ? onRig(lent, other->rigOf(0), rig) : playerOf(rig, SourceClip());
}

PosePlayer appliedTo(PosePlayer base, PosePlayer differences, const Rig& rig) {
    return [base = std::move(base), differences = std::move(differences),
            basePose = std::vector<Transform>(rig.bones.size()), baseWeights = std::vector<float>(rig.morphs.size())](
               double seconds, std::span<Transform> pose, std::span<float> weights) mutable {
        differences(seconds, pose, weights);
        base(seconds, basePose, baseWeights);
        std::ranges::transform(basePose, pose, pose.begin(), applied);
        std::ranges::transform(baseWeights, weights, weights.begin(), std::plus());
    };
}

/// Puts the clip's root motion back into its poses.
void makeTravel(Playing& playing, const ClipSet& side, std::size_t clip) {
    RootPlayer root = side.rootPlayer(clip);
    if (!root)
        return;
    std::vector<std::size_t> tops;
    for (std::size_t bone = 0; bone < side.rigOf(clip).bones.size(); ++bone) {
        if (!parentBone(side.rigOf(clip), bone))
            tops.push_back(bone);
    }
    const auto times = std::make_shared<std::vector<double>>();
    std::ranges::transform(side.clips()[clip].rootKeys, std::back_inserter(*times), &RootKey::seconds);
    playing.keySeconds.emplace_back(*times);
    playing.jumps = playing.jumps || std::ranges::adjacent_find(*times) != times->end();
    playing.player = [player = std::move(playing.player), root = std::move(root), tops,
                      times](double seconds, std::span<Transform> pose, std::span<float> weights) {
        player(seconds, pose, weights);
        const Transform place = root(seconds);
        for (const std::size_t bone : tops) {
            const Matrix moved = multiply(runtime::toMatrix(place), runtime::toMatrix(pose[bone]));
            pose[bone].rotation = runtime::format::product(place.rotation, pose[bone].rotation);
            pose[bone].translation = {moved.m[12], moved.m[13], moved.m[14]};
        }
    };
}

/// The bones at the top that only place the character, such as an armature's node. Root motion takes them along.
std::vector<bool> findPlacingBones(const Rig& rig, const Clip& frames, const PosePlayer& inPlace) {
    constexpr float rounding = 1e-5F;
    std::vector<bool> isPlacing = trunkBones(rig);
    std::vector<Transform> first(rig.bones.size());
    std::vector<Transform> pose(rig.bones.size());
    std::vector<float> weights(rig.morphs.size());
    inPlace(0, first, weights);
    for (std::size_t frame = 1; frame < frames.frameCount; ++frame) {
        inPlace(frames.frameSeconds(frame), pose, weights);
        for (std::size_t bone = 0; bone < pose.size(); ++bone) {
            isPlacing[bone] =
                isPlacing[bone] && std::ranges::equal(runtime::toMatrix(pose[bone]).m, runtime::toMatrix(first[bone]).m,
                                                      [](float a, float b) { return std::abs(a - b) <= rounding; });
        }
    }
    for (std::size_t bone = 0; bone < pose.size(); ++bone) {
        const std::optional<std::size_t> parent = parentBone(rig, bone);
        isPlacing[bone] = isPlacing[bone] && (!parent || isPlacing[*parent]) &&
                          std::ranges::count(rig.bones, static_cast<int>(bone), &Bone::parent) > 0;
    }
    return isPlacing;
}

} // namespace

ClipPair::ClipPair(const PackDiff& diff, const ClipMatch& match)
    : side_(match.reference ? diff.reference : *diff.candidate),
      clip_(match.reference ? *match.reference : *match.candidate), first_(side_.playing(clip_)),
      root_(side_.rootPlayer(clip_)) {
    const ClipSet* other = !match.reference ? &diff.reference : diff.candidate ? &*diff.candidate : nullptr;
    const PosePlayer base = facts().additive.isAdditive() ? findBase(side_, clip_, other) : nullptr;
    if (base)
        first_.player = appliedTo(base, first_.player, rig());
    frames_.name = match.name;
    frames_.fps = facts().timing.framesPerSecond;
    frames_.lastIntervalFrames = facts().timing.lastIntervalFrames;
    frames_.frameCount = facts().timing.frameCount;
    frames_.boneCount = rig().bones.size();
    frames_.morphCount = rig().morphs.size();
    if (!match.isInBoth())
        return;

    const ClipSet& candidate = *diff.candidate;
    const ClipFacts& twin = candidate.clips()[*match.candidate];
    const Rig& twinRig = candidate.rigOf(*match.candidate);
    second_ = candidate.playing(*match.candidate);
    // A pack of this very clip bends and jumps where its source does, and is looked at just as the encoder did.
    if (side_.kind() == ClipSet::Kind::Sources && twin.bytes && !match.has(ClipChange::Length))
        second_ = {second_.player, second_.frameSeconds};
    if (twin.additive.isAdditive()) {
        // Sources have the base that the differences were taken from, on which the encoder measures too.
        const bool sharesBase = !match.has(ClipChange::Additive) &&
                                (side_.kind() == ClipSet::Kind::Sources || !candidate.basePlayer(*match.candidate));
        second_.player =
            appliedTo(sharesBase ? onRig(base, rig(), twinRig) : findBase(candidate, *match.candidate, &side_),
                      second_.player, twinRig);
    }
    if (match.has(ClipChange::RootMotion)) {
        root_ = nullptr;
        inPlace_ = first_.player;
        makeTravel(first_, side_, clip_);
        makeTravel(second_, candidate, *match.candidate);
    }
    second_.player = onRig(second_.player, twinRig, rig());
    for (const std::optional<std::size_t>& row : matchRows(rig(), twinRig))
        isUnmatched_.push_back(!row);
    if (match.has(ClipChange::Length) && twin.timing.durationSeconds() > frames_.durationSeconds()) {
        const SourceClip longer{match.name, twin.timing.durationSeconds(), frames_.fps, {}};
        frames_ = namingFile(candidate.name(), [&] { return withoutFrames(rig(), longer, longer.fps); });
    }
}

std::vector<bool> ClipPair::unseenRows() const {
    std::vector<bool> isUnseen = isUnmatched_;
    if (inPlace_) {
        const std::vector<bool> isPlacing = findPlacingBones(rig(), frames_, inPlace_);
        for (std::size_t bone = 0; bone < isPlacing.size(); ++bone)
            isUnseen[bone] = isUnseen[bone] || isPlacing[bone];
    }
    const Mesh& mesh = side_.meshOf(clip_);
    for (const Vertex& vertex : mesh.vertices)
        isUnseen[mesh.strongestJoint(vertex).bone] = false;
    return isUnseen;
}

ErrorMap ClipPair::measure(const Work& work) const {
    const std::shared_ptr<const Body> body = side_.library()->sample(facts().inLibrary).origin.body;
    const std::vector<double> shellsMetres = shellDistancesMetres(rig(), side_.settingsOf(clip_));
    ErrorMap map = SeenGauge{rig(), frames_, first_, second_, shellsMetres, body.get()}.measure(work);
    const std::vector<bool> isUnseen = unseenRows();
    for (std::size_t row = 0; row < map.rowCount; ++row) {
        for (std::size_t frame = 0; isUnseen[row] && frame < map.frameCount; ++frame)
            map.errorsMm[frame * map.rowCount + row] = 0;
    }
    return map;
}

DiffErrors measureDiff(const PackDiff& diff, const Work& work) {
    DiffErrors errors(diff.clips.size());
    parallelFor(diff.clips.size(), work, [&](std::size_t clip, const Work& inner) {
        if (diff.clips[clip].isInBoth())
            errors[clip] = summarize(ClipPair(diff, diff.clips[clip]).measure(inner.quiet()));
    });
    return errors;
}

std::optional<std::size_t> worstClipOf(const DiffErrors& errors) {
    const auto worst = std::ranges::max_element(
        errors, {}, [](const std::optional<ErrorSummary>& error) { return error ? error->maxMm : -1; });
    return worst != errors.end() && *worst ? std::optional(static_cast<std::size_t>(worst - errors.begin()))
                                           : std::nullopt;
}

} // namespace posepress
