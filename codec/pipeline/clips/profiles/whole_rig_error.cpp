#include "codec/pipeline/clips/profiles/whole_rig_error.h"

#include "codec/clip/additive.h"
#include "codec/clip/geometry.h"
#include "codec/clip/resample.h"
#include "codec/clip/seen/body.h"
#include "codec/skeletal/gltf/viewer_gauge.h"

namespace posepress {
namespace {

/// For each bone of a rig, its place in a smaller one.
using KeptBones = std::vector<std::optional<std::size_t>>;

KeptBones keptBones(const Rig& whole, const Rig& smaller) {
    KeptBones places;
    for (const Bone& bone : whole.bones) {
        const auto kept = std::ranges::find(smaller.bones, bone.name, &Bone::name);
        places.push_back(kept == smaller.bones.end() ? std::nullopt
                                                     : std::optional<std::size_t>(kept - smaller.bones.begin()));
    }
    return places;
}

/// Plays a smaller rig's poses on the whole one. Each dropped bone goes along, as at rest, with the bone that has taken
/// its vertices: the nearest above it that stays, or else the first that does.
class WholeRigPlayer {
public:
    WholeRigPlayer(const Rig& whole, const Rig& smaller, PosePlayer player)
        : whole_(&whole), places_(keptBones(whole, smaller)), player_(std::move(player)),
          firstRestInverse_(toAffine(smaller.bones.front().rest).inverse()), played_(smaller.bones.size()),
          belowKept_(whole.bones.size(), Affine::Identity()) {}

    void operator()(double seconds, std::span<Transform> pose, std::span<float> weights) {
        player_(seconds, played_, weights);
        for (std::size_t bone = 0; bone < pose.size(); ++bone) {
            const Bone& own = whole_->bones[bone];
            const auto parent = static_cast<std::size_t>(own.parent);
            const bool isRoot = own.parent == noParent;
            if (const std::optional<std::size_t> place = places_[bone]) {
                const Transform& played = played_[*place];
                pose[bone] = isRoot || places_[parent]
                                 ? played
                                 : decomposeOr(belowKept_[parent].inverse() * toAffine(played), played);
            } else if (isRoot) {
                pose[bone] = decomposeOr(toAffine(played_.front()) * firstRestInverse_ * toAffine(own.rest), own.rest);
                belowKept_[bone] = toAffine(pose[bone]);
            } else {
                pose[bone] = own.rest;
                belowKept_[bone] = belowKept_[parent] * toAffine(own.rest);
            }
        }
    }

private:
    /// A bone that is scaled to nothing has no inverse.
    static Transform decomposeOr(const Affine& affine, const Transform& otherwise) {
        return affine.matrix().allFinite() ? decompose(affine) : otherwise;
    }

    const Rig* whole_;
    KeptBones places_;
    PosePlayer player_;
    Affine firstRestInverse_;
    std::vector<Transform> played_;
    /// For each bone, its transform in the space of the nearest that stays.
    std::vector<Affine> belowKept_;
};

double worstThatShowsMm(const ErrorMap& errors, const Body& body, const KeptBones& kept) {
    std::vector<bool> shows(errors.rowCount, true);
    for (std::size_t bone = 0; bone < kept.size(); ++bone)
        shows[bone] = kept[bone].has_value();
    for (std::size_t vertex = 0; vertex < body.mesh().vertices.size(); ++vertex)
        shows[body.ownerOf(vertex)] = true;
    const std::vector<float> rowsMm = worstOfEachRow(errors.errorsMm, errors.rowCount);
    float worstMm = 0;
    for (std::size_t row = 0; row < rowsMm.size(); ++row)
        worstMm = std::max(worstMm, shows[row] ? rowsMm[row] : 0);
    return worstMm;
}

} // namespace

std::vector<WholeRigError> wholeRigErrors(const Library& whole, const PackPlan& plan, const CompressedPack& pack,
                                          const Work& work) {
    const LoadedPack loaded(pack.bytes);
    std::vector<WholeRigError> errors(plan.clips.size());
    forEachClip({&whole, plan.clips}, work, [&](std::size_t place, const Work& inner) {
        const std::size_t clip = plan.clips[place];
        const Rig& rig = whole.assetOf(clip).rig;
        const Rig& smaller = plan.library->assetOf(clip).rig;
        // An additive clip is compared as whole poses, each side on its own base.
        Clip frames = whole.sample(clip);
        frames.origin.base = nullptr;
        const Playing original = playingCurves(rig, whole.source(clip));
        const std::shared_ptr<const Body> body = bodyOf(rig, frames);
        const std::vector<double> shellsMetres = shellDistancesMetres(rig, plan.settingsOf(clip));
        const auto errorMm = [&](Playing playing) {
            playing.player = WholeRigPlayer(rig, smaller, playing.player);
            const SeenGauge gauge{rig, frames, original, playing, shellsMetres, body.get()};
            return worstThatShowsMm(gauge.measure(inner), *body, keptBones(rig, smaller));
        };

        const Clip stored = plan.library->sample(clip);
        Playing decoded = playingPack(loaded.clips()[place]);
        decoded.player = [play = decoded.player, applyBase = baseApplier(smaller, stored)](
                             double seconds, std::span<Transform> pose, std::span<float> weights) {
            play(seconds, pose, weights);
            applyBase(seconds, pose, weights);
        };
        errors[place] = {errorMm(decoded), errorMm(playingCurves(smaller, plan.library->source(clip)))};
    });
    return errors;
}

std::vector<WholeRigError> wholeRigErrors(const Library& whole, const GlbCharacter& wholeCharacter,
                                          const PackPlan& plan, const GlbCharacter& character, const OptimizedGlb& glb,
                                          const Work& work) {
    // A GLB keeps the nodes of dropped bones, so both characters have the same rig.
    const Rig& rig = wholeCharacter.rig;
    const KeptBones kept = keptBones(rig, plan.library->assets().front().rig);
    std::vector<WholeRigError> errors(plan.clips.size());
    forEachClip({&whole, plan.clips}, work, [&](std::size_t place, const Work& inner) {
        const std::size_t clip = plan.clips[place];
        const auto source = std::make_shared<const SourceClip>(wholeCharacter.follow(whole, clip));
        Clip frames = resample(rig, *source);
        frames.origin = {source, wholeCharacter.body};
        const ViewerGauge gauge(rig, frames, plan.settingsOf(clip));
        const auto errorMm = [&](const SourceClip& played) {
            return worstThatShowsMm(gauge.errors(played, inner), *wholeCharacter.body, kept);
        };
        errors[place] = {errorMm(glb.clips[place].played), errorMm(character.follow(*plan.library, clip))};
    });
    return errors;
}

} // namespace posepress
