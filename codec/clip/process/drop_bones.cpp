#include "codec/clip/process/drop_bones.h"

#include "codec/clip/baking.h"
#include "codec/clip/process/step_support.h"

namespace posepress {
namespace {

class BoneDropper {
public:
    BoneDropper(const Rig& rig, std::vector<bool> isDropped)
        : isDropped_(std::move(isDropped)), heirs_(rig.bones.size()), newIndices_(rig.bones.size()) {
        std::size_t keptCount = 0;
        const auto firstKept =
            static_cast<std::size_t>(std::find(isDropped_.begin(), isDropped_.end(), false) - isDropped_.begin());
        for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
            const int parent = rig.bones[bone].parent;
            heirs_[bone] = !isDropped_[bone]    ? bone
                           : parent == noParent ? firstKept
                                                : heirs_[static_cast<std::size_t>(parent)];
            newIndices_[bone] = isDropped_[bone] ? 0 : keptCount++;
        }
    }

    [[nodiscard]] Rig rigOf(const Rig& rig) const {
        Rig smaller{{}, rig.morphs};
        for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
            if (isDropped_[bone])
                continue;
            Bone& kept = smaller.bones.emplace_back(rig.bones[bone]);
            const std::vector<std::size_t> chain = chainTo(rig, bone);
            const int parent = rig.bones[chain.front()].parent;
            kept.parent =
                parent == noParent ? noParent : static_cast<int>(newIndices_[static_cast<std::size_t>(parent)]);
            ExactTransform rest;
            for (const std::size_t link : chain)
                rest = rest.times(ExactTransform::of(rig.bones[link].rest));
            if (chain.size() > 1)
                kept.rest = rest.rounded();
        }
        for (MorphTarget& morph : smaller.morphs)
            morph.bone = newIndices_[heirs_[morph.bone]];
        return smaller;
    }

    /// Every vertex stays where it is at rest.
    void rebind(const Rig& rig, Mesh& mesh) const {
        const std::vector<Affine> world = restWorld(rig);
        for (SkinJoint& joint : mesh.joints) {
            const std::size_t heir = heirs_[joint.bone];
            const Affine bind = world[heir].inverse() * world[joint.bone] * toAffine(joint.inverseBind);
            // Below a bone that is scaled to nothing at rest, there is no place to keep.
            if (heir != joint.bone && bind.matrix().allFinite())
                joint.inverseBind = toMatrix(bind);
            joint.bone = newIndices_[heir];
        }
    }

    [[nodiscard]] SourceClip clipOf(const Rig& rig, const Rig& smaller, const SourceClip& clip) {
        SourceClip baked = steps::withoutCurves(clip);
        const auto isOrphan = [&](std::size_t bone) {
            return rig.bones[bone].parent != noParent && isDropped_[static_cast<std::size_t>(rig.bones[bone].parent)];
        };
        for (const Curve& curve : clip.curves) {
            const auto [channel, target] = curve.track;
            if (channel == Channel::Weight)
                baked.curves.push_back(curve);
            else if (!isDropped_[target] && !isOrphan(target))
                baked.curves.emplace_back(curve).track.target = newIndices_[target];
        }
        const TrackPrecisions precisions(smaller);
        for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
            if (!isDropped_[bone] && isOrphan(bone))
                bake(rig, smaller, precisions, clip, bone, baked.curves);
        }
        return baked;
    }

    /// The worst so far, as a share of the bone's size.
    double shear = 0;
    std::string shearedBone;

private:
    /// The bone, after those right above it that are dropped.
    [[nodiscard]] std::vector<std::size_t> chainTo(const Rig& rig, std::size_t bone) const {
        std::vector<std::size_t> chain{bone};
        for (int above = rig.bones[bone].parent; above != noParent && isDropped_[static_cast<std::size_t>(above)];
             above = rig.bones[chain.back()].parent)
            chain.push_back(static_cast<std::size_t>(above));
        std::ranges::reverse(chain);
        return chain;
    }

    void bake(const Rig& rig, const Rig& smaller, const TrackPrecisions& precisions, const SourceClip& clip,
              std::size_t bone, std::vector<Curve>& curves) {
        ChainReader chain(rig, clip, chainTo(rig, bone));
        const double shearBefore = shear;
        for (const Channel channel : {Channel::Rotation, Channel::Translation, Channel::Scale}) {
            const auto valueAt = [&](double seconds, KeySide side) {
                return chain.at(seconds, side, {}, &shear).channel(channel);
            };
            const Track track{channel, newIndices_[bone]};
            addUnlessAtRest(bakeCurve(track, chain.keyTimes(), precisions.of(track), valueAt), smaller,
                            precisions.of(track), curves);
        }
        if (shear > shearBefore)
            shearedBone = rig.bones[bone].name;
    }

    std::vector<bool> isDropped_;
    /// For each bone, the one that takes its vertices, as numbered before.
    std::vector<std::size_t> heirs_;
    std::vector<std::size_t> newIndices_;
};

void reportShear(Library& library, const BoneDropper& dropper) {
    // Exporters' rounding leaves less than the first.
    constexpr double leastShear = 2e-5;
    constexpr double mostShear = 0.01;
    const std::string cause = library.assets().front().file + ": a dropped bone's uneven scale shears " +
                              steps::quote(dropper.shearedBone) + " by " + shortNumber(100 * dropper.shear, 2) +
                              "%, which that bone cannot do by itself";
    if (dropper.shear > mostShear)
        throw Error(cause);
    if (dropper.shear > leastShear)
        library.addWarning(cause);
}

void dropBones(Library& library, const std::vector<bool>& isDropped) {
    const Rig& first = library.assets().front().rig;
    if (std::find(isDropped.begin(), isDropped.end(), false) == isDropped.end())
        throw Error(library.assets().front().file + ": no bone would be left");
    const std::vector<bool> isSkinned = steps::skinnedBones(library);
    std::vector<std::string> skinned;
    for (std::size_t bone = 0; bone < isSkinned.size(); ++bone) {
        if (isSkinned[bone] && isDropped[bone])
            skinned.push_back(steps::quote(first.bones[bone].name));
    }
    if (!skinned.empty())
        library.addWarning(library.assets().front().file + ": the vertices of " + steps::listedBriefly(skinned) +
                           " now follow the nearest bone that stays; the game's mesh must be bound likewise");

    BoneDropper dropper(first, isDropped);
    std::vector<SourceClip> clips;
    for (std::size_t clip = 0; clip < library.clipCount(); ++clip) {
        const Rig& rig = library.assetOf(clip).rig;
        const Rig smaller = dropper.rigOf(rig);
        clips.push_back(steps::withReference(
            library.source(clip), [&](const SourceClip& source) { return dropper.clipOf(rig, smaller, source); }));
    }
    reportShear(library, dropper);
    library.changeRigs([&](Rig& rig, Mesh& mesh) {
        dropper.rebind(rig, mesh);
        rig = dropper.rigOf(rig);
    });
    for (std::size_t clip = 0; clip < clips.size(); ++clip)
        steps::replaceClip(library, clip, std::move(clips[clip]));
}

bool looksLikeSocket(const std::string& name, bool isOnSkin) {
    return isSocketName(name) || steps::hasWord(name, {"prop", "item", "camera"}) ||
           (isOnSkin && !steps::isControlName(name) && !steps::hasWord(name, {"end", "nub", "tip"}));
}

} // namespace

void DropBones::apply(Library& library) const {
    std::vector<bool> isDropped(library.assets().front().rig.bones.size());
    for (const std::string& bone : bones)
        isDropped[steps::requireBone(library, bone)] = true;
    dropBones(library, isDropped);
}

std::vector<UnusedBone> findUnusedBones(const Library& library) {
    const Rig& rig = library.assets().front().rig;
    const std::vector<bool> isSkinned = steps::skinnedBones(library);
    std::vector<bool> isUsed = isSkinned;
    std::vector<bool> isSocket(isUsed.size());
    for (std::size_t morph = 0; !isUsed.empty() && morph < rig.morphs.size(); ++morph)
        isUsed[rig.morphs[morph].bone] = true;
    std::vector<UnusedBone> unused;
    for (std::size_t bone = isUsed.size(); bone-- > 0;) {
        const Bone& own = rig.bones[bone];
        const auto parent = static_cast<std::size_t>(own.parent);
        if (!isUsed[bone]) {
            isSocket[bone] = isSocket[bone] || looksLikeSocket(own.name, own.parent != noParent && isSkinned[parent]);
            unused.push_back({own.name, isSocket[bone]});
        }
        if (own.parent != noParent) {
            isUsed[parent] = isUsed[parent] || isUsed[bone];
            isSocket[parent] = isSocket[parent] || isSocket[bone];
        }
    }
    std::ranges::reverse(unused);
    return unused;
}

void DropUnusedBones::apply(Library& library) const {
    if (steps::skinnedBones(library).empty())
        throw Error(library.assets().front().file + ": there is no mesh to tell which bones are used");
    DropBones chosen;
    for (const UnusedBone& bone : findUnusedBones(library)) {
        if (!bone.isSocket || !keepsSockets)
            chosen.bones.push_back(bone.name);
    }
    if (!chosen.bones.empty())
        chosen.apply(library);
}

} // namespace posepress
