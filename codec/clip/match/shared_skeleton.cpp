#include "codec/clip/match/shared_skeleton.h"

#include "codec/clip/geometry.h"
#include "codec/clip/match/kinship.h"
#include "codec/clip/match/match_report.h"
#include "codec/core/error.h"
#include "codec/core/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

namespace posepress {
namespace {

Digest digestOfNames(const Rig& rig) {
    Digest digest;
    for (const Bone& bone : rig.bones)
        digest.addAll(bone.name);
    for (const MorphTarget& morph : rig.morphs)
        digest.addAll(morph.name);
    return digest;
}

/// The shared bones and morph targets, and where each file has its own among them.
struct Layout {
    Rig rig;
    /// The files, with the model first. The first to have a bone gives its rest pose to those that lack it.
    std::vector<std::size_t> order;
    /// In that order.
    std::vector<RigPlaces> places;
    bool changesFrames = false;
};

/// A bone without parent, children or morph targets: a camera, its target, or a prop.
std::vector<bool> loneBones(const Rig& rig) {
    std::vector<bool> isLone(rig.bones.size(), true);
    for (std::size_t bone = 0; bone < isLone.size(); ++bone) {
        if (const std::optional<std::size_t> parent = parentBone(rig, bone))
            isLone[bone] = isLone[*parent] = false;
    }
    for (const MorphTarget& morph : rig.morphs)
        isLone[morph.bone] = false;
    return isLone;
}

template <typename Item>
std::optional<std::vector<std::size_t>> placesByName(const std::vector<Item>& items, const std::vector<Item>& all) {
    std::map<std::string_view, std::size_t> known;
    for (std::size_t index = 0; index < all.size(); ++index)
        known[all[index].name] = index;
    std::vector<std::size_t> places;
    for (const Item& item : items) {
        if (!known.contains(item.name))
            return std::nullopt;
        places.push_back(known[item.name]);
    }
    return places;
}

/// Nothing unless the rig has all of `all`, but for lone bones, with the same parents.
std::optional<RigPlaces> exactPlaces(const Rig& rig, const Rig& all) {
    const auto bones = placesByName(rig.bones, all.bones);
    const auto morphs = placesByName(rig.morphs, all.morphs);
    if (!bones || !morphs || morphs->size() != all.morphs.size())
        return std::nullopt;
    std::vector<bool> isAccounted = loneBones(all);
    for (std::size_t bone = 0; bone < bones->size(); ++bone) {
        const std::optional<std::size_t> parent = parentBone(rig, bone);
        if ((parent ? std::optional((*bones)[*parent]) : std::nullopt) != parentBone(all, (*bones)[bone]))
            return std::nullopt;
        isAccounted[(*bones)[bone]] = true;
    }
    return std::ranges::count(isAccounted, false) == 0 ? std::optional(RigPlaces{*bones, *morphs}) : std::nullopt;
}

std::optional<Layout> exactLayout(std::span<const Asset> assets) {
    Layout layout{assets.front().rig, {}, {}};
    // Nothing shows that a file of lone bones belongs with the others, unless they have the same.
    const bool sharesLone = std::ranges::all_of(
        assets, [](const Asset& asset) { return std::ranges::count(loneBones(asset.rig), false) > 0; });
    for (const Asset& asset : assets) {
        const std::vector<bool> isLone = loneBones(asset.rig);
        for (std::size_t bone = 0; sharesLone && bone < isLone.size(); ++bone) {
            if (isLone[bone] && std::ranges::count(layout.rig.bones, asset.rig.bones[bone].name, &Bone::name) == 0)
                layout.rig.bones.push_back(asset.rig.bones[bone]);
        }
    }
    for (const Asset& asset : assets) {
        std::optional<RigPlaces> places = exactPlaces(asset.rig, layout.rig);
        if (!places || (!sharesLone && places->bones.size() != layout.rig.bones.size()))
            return std::nullopt;
        layout.order.push_back(layout.order.size());
        layout.places.push_back(std::move(*places));
    }
    return layout;
}

/// The powers of ten in the scale of a typical bone.
long decadesOfScale(const Rig& rig) {
    const double volume = std::abs(restWorld(rig)[rig.bones.size() / 2].linear().determinant());
    return std::isnormal(volume) ? std::lround(std::log10(volume) / 3) : 0;
}

/// The best model first. It depends on the files alone, and not on the order in which they come.
std::vector<std::size_t> orderAsModels(std::span<const Asset> assets, const Rig* character) {
    std::map<std::string_view, long> fileCounts;
    for (const Asset& asset : assets) {
        for (const Bone& bone : asset.rig.bones)
            ++fileCounts[bone.name];
    }
    std::set<std::string_view> characterNames;
    for (std::size_t bone = 0; character && bone < character->bones.size(); ++bone)
        characterNames.insert(character->bones[bone].name);
    const long wantedDecades = character ? decadesOfScale(*character) : 0;

    const auto rankOf = [&](const Asset& asset) {
        std::vector<std::string_view> names;
        std::vector<long> uses;
        std::size_t namespaceSize = 0;
        std::size_t countInCharacter = 0;
        for (const Bone& bone : asset.rig.bones) {
            names.emplace_back(bone.name);
            uses.push_back(fileCounts[bone.name]);
            namespaceSize = std::max(namespaceSize, bone.name.size() - withoutNamespace(bone.name).size());
            countInCharacter += characterNames.count(bone.name);
        }
        std::ranges::sort(uses);
        return std::tuple(2 * countInCharacter < std::min(names.size(), characterNames.size()),
                          asset.mesh.vertices.empty(), std::abs(decadesOfScale(asset.rig) - wantedDecades),
                          -uses[uses.size() / 2], namespaceSize, -std::ssize(names), names, asset.file);
    };
    std::vector<decltype(rankOf(assets.front()))> ranks;
    std::ranges::transform(assets, std::back_inserter(ranks), rankOf);
    std::vector<std::size_t> order(assets.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) { return ranks[a] < ranks[b]; });
    return order;
}

/// Two files with much of their own are still of one rig if a plain file fits both.
void refuseOtherRigs(std::span<const Asset> assets, const std::vector<std::size_t>& order) {
    const Asset& model = assets[order.front()];
    const Asset& plainest =
        assets[std::ranges::min(order, {}, [&](std::size_t i) { return assets[i].rig.bones.size(); })];
    const bool plainestFits = !firstDifference(plainest.rig, model.rig);
    for (const Asset& asset : assets) {
        const std::optional<std::string> difference = firstDifference(asset.rig, model.rig);
        if (!difference || (plainestFits && !firstDifference(asset.rig, plainest.rig)))
            continue;
        // The later file is the one that the user takes for odd.
        if (const auto reverse = firstDifference(model.rig, asset.rig); reverse && &asset < &model)
            refuseSkeleton(model, asset, *reverse);
        refuseSkeleton(asset, model, *difference);
    }
}

/// Whether it has no children, and no clip has keys for it or a bone above it.
bool isStillEnd(const Asset& asset, std::size_t end) {
    std::vector<bool> carries(asset.rig.bones.size());
    for (std::optional<std::size_t> bone = end; bone; bone = parentBone(asset.rig, *bone))
        carries[*bone] = true;
    const auto moves = [&](const Curve& curve) {
        return curve.track.channel != Channel::Weight && carries[curve.track.target];
    };
    return std::ranges::count(asset.rig.bones, static_cast<int>(end), &Bone::parent) == 0 &&
           std::ranges::none_of(asset.clips,
                                [&](const SourceClip& clip) { return std::ranges::any_of(clip.curves, moves); });
}

/// Blender saves a skinned mesh below its armature in glTF, and beside it in FBX. It can be beside it in all.
void hangMeshesAlike(std::span<Asset> assets) {
    std::set<std::string> roots;
    for (const Asset& asset : assets) {
        for (const Bone& bone : asset.rig.bones) {
            if (bone.parent == noParent)
                roots.insert(looseName(bone.name));
        }
    }
    for (Asset& asset : assets) {
        for (const MorphTarget& morph : asset.rig.morphs) {
            Bone& mesh = asset.rig.bones[morph.bone];
            if (mesh.parent == noParent || !roots.contains(looseName(mesh.name)) || !isStillEnd(asset, morph.bone))
                continue;
            const Affine world = restWorld(asset.rig)[morph.bone];
            if (toAffine(decompose(world)).isApprox(world, 1e-6))
                mesh = {mesh.name, noParent, decompose(world), mesh.tip};
        }
    }
}

Layout mergedLayout(std::span<Asset> assets, const Rig* character) {
    hangMeshesAlike(assets);
    std::vector<std::size_t> order = orderAsModels(assets, character);
    refuseOtherRigs(assets, order);
    MergedRig merged;
    for (const std::size_t asset : order) {
        try {
            merged.add(assets[asset].rig);
        } catch (const Error& difference) {
            refuseSkeleton(assets[asset], assets[order.front()], difference.what());
        }
    }
    return {merged.rig(), std::move(order), merged.places(), true};
}

/// For each shared bone, itself if the file has it.
BoneMatches bonesAt(const RigPlaces& places, const Rig& shared) {
    BoneMatches present(shared.bones.size());
    for (const std::size_t bone : places.bones)
        present[bone] = bone;
    return present;
}

/// Those, and the ancestors that it gains.
BoneMatches withAncestors(BoneMatches present, const Rig& shared) {
    for (std::size_t bone = present.size(); bone-- > 0;) {
        if (const std::optional<std::size_t> parent = parentBone(shared, bone); parent && present[bone])
            present[*parent] = parent;
    }
    return present;
}

void moveCurves(std::vector<SourceClip>& clips, const RigPlaces& places) {
    for (SourceClip& clip : clips) {
        for (Curve& curve : clip.curves)
            curve.track.target =
                (curve.track.channel == Channel::Weight ? places.morphs : places.bones)[curve.track.target];
    }
}

/// The bones that it gains are at the identity.
void moveOnto(Asset& asset, const Rig& shared, const RigPlaces& places) {
    Rig rig = shared;
    for (Bone& bone : rig.bones)
        bone = {bone.name, bone.parent};
    for (std::size_t bone = 0; bone < places.bones.size(); ++bone) {
        rig.bones[places.bones[bone]].rest = asset.rig.bones[bone].rest;
        rig.bones[places.bones[bone]].tip = asset.rig.bones[bone].tip;
    }
    std::vector<std::vector<MorphOffset>> offsets(rig.morphs.size());
    for (std::size_t morph = 0; morph < places.morphs.size(); ++morph) {
        MorphTarget& target = rig.morphs[places.morphs[morph]];
        const MorphTarget& own = asset.rig.morphs[morph];
        target = {target.name, places.bones[own.bone], own.restWeight, own.reachMetres};
        if (morph < asset.mesh.morphOffsets.size())
            offsets[places.morphs[morph]] = std::move(asset.mesh.morphOffsets[morph]);
    }
    asset.mesh.morphOffsets = std::move(offsets);
    for (SkinJoint& joint : asset.mesh.joints)
        joint.bone = places.bones[joint.bone];
    moveCurves(asset.clips, places);
    asset.rig = std::move(rig);
}

/// Brings a file that is on the shared bones into the spaces of those before it.
FrameFit adoptFrames(Asset& asset, const BoneMatches& own, const Rig& model, const BoneMatches& known,
                     std::vector<BoneUse> uses) {
    BoneMatches matches = withAncestors(own, model);
    for (const SkinJoint& joint : asset.mesh.joints)
        uses[joint.bone] = std::max(uses[joint.bone], BoneUse::Skin);
    for (std::size_t bone = 0; bone < matches.size(); ++bone) {
        if (matches[bone] && !own[bone])
            uses[bone] = BoneUse::Stand;
        if (!known[bone])
            matches[bone].reset();
    }
    FrameFit fit = fitFrames(asset.rig, model, matches, uses);
    for (std::size_t bone = 0; bone < matches.size(); ++bone) {
        if (scalesUnevenly(asset.rig.bones[bone].rest))
            fit.changes[bone].turn = {};
    }
    for (const SourceClip& clip : asset.clips) {
        for (const Curve& curve : clip.curves) {
            if (scalesUnevenly(curve))
                fit.changes[curve.track.target].turn = {};
        }
    }
    changeFrames(asset.rig, fit.changes);
    for (SourceClip& clip : asset.clips)
        changeFrames(clip, asset.rig, fit.changes);
    for (SkinJoint& joint : asset.mesh.joints) {
        if (const FrameChange& change = fit.changes[joint.bone]; !change.isNone())
            joint.inverseBind = toMatrix(toAffine(transformOf(change)).inverse() * toAffine(joint.inverseBind));
    }
    return fit;
}

std::vector<BoneUse> usesInModel(const Asset& model, const BoneMatches& own) {
    const BoneMatches posed = withAncestors(own, model.rig);
    std::vector<BoneUse> uses(own.size());
    for (std::size_t bone = 0; bone < own.size(); ++bone)
        uses[bone] = posed[bone] && !own[bone] ? BoneUse::Stand : BoneUse::Unknown;
    for (const SkinJoint& joint : model.mesh.joints)
        uses[joint.bone] = BoneUse::Skin;
    return uses;
}

/// Against the model, whose bones have the shared names.
MatchReport reportOnFile(const Rig& rig, const RigPlaces& places, const Rig& model, const Layout& layout) {
    const RigPlaces& modelPlaces = layout.places.front();
    const BoneMatches inModel = inverted({modelPlaces.bones.begin(), modelPlaces.bones.end()}, layout.rig.bones.size());
    BoneMatches matches;
    for (const std::size_t bone : places.bones)
        matches.push_back(inModel[bone]);
    MatchReport report = reportOf(rig, model, matches);
    report.extraBones.clear();
    for (std::size_t bone = 0; bone < matches.size(); ++bone) {
        const std::string& sharedName = layout.rig.bones[places.bones[bone]].name;
        if (matches[bone])
            continue;
        report.extraBones.push_back(sharedName);
        if (sharedName != rig.bones[bone].name)
            report.renamed.emplace_back(rig.bones[bone].name, sharedName);
    }
    for (std::size_t morph = 0; morph < layout.rig.morphs.size(); ++morph) {
        const bool has = std::ranges::count(places.morphs, morph) > 0;
        if (has != (morph < model.morphs.size()))
            (has ? report.extraMorphs : report.lackedMorphs).push_back(layout.rig.morphs[morph].name);
    }
    return report;
}

std::string describeMatch(const MatchReport& report, const FrameFit& fit) {
    const std::string spaces = describeFit(fit);
    if (report.isExact() && spaces.empty())
        return {};
    const bool isUneven = !report.extraBones.empty() || !report.lackedBones.empty() || !report.extraMorphs.empty() ||
                          !report.lackedMorphs.empty();
    return report.text() + (spaces.empty() ? "" : "; its bones were " + spaces + ", and are converted") +
           (isUneven ? "; what a file lacks stays at rest in its clips" : "");
}

/// A folder of like files gets one warning.
void warnOfMatches(std::span<Asset> assets, const std::vector<std::string>& matches, const std::string& modelFile) {
    std::map<std::string_view, std::vector<std::size_t>> filesOfMatch;
    for (std::size_t asset = 0; asset < assets.size(); ++asset) {
        if (!matches[asset].empty())
            filesOfMatch[matches[asset]].push_back(asset);
    }
    for (const auto& [match, files] : filesOfMatch) {
        Asset& first = assets[files.front()];
        first.warnings.push_back(first.file + andMore(files.size() - 1) + ": matched to the skeleton of " + modelFile +
                                 ": " + std::string(match));
    }
}

} // namespace

std::vector<SkeletonFit> shareSkeleton(std::span<Asset> assets, const Rig* character) {
    std::optional<Layout> exact = exactLayout(assets);
    const Layout layout = exact ? std::move(*exact) : mergedLayout(assets, character);
    const Asset& model = assets[layout.order.front()];
    const Rig modelAsRead = model.rig;

    std::vector<SkeletonFit> fits(assets.size());
    std::vector<std::string> matches(assets.size());
    // The rest pose of each bone that a file has had so far.
    Rig rests = layout.rig;
    BoneMatches known(rests.bones.size());
    std::vector<BoneUse> uses;
    for (std::size_t rank = 0; rank < assets.size(); ++rank) {
        const std::size_t index = layout.order[rank];
        Asset& asset = assets[index];
        const RigPlaces& places = layout.places[rank];
        const MatchReport report = reportOnFile(asset.rig, places, modelAsRead, layout);
        fits[index] = {digestOfNames(asset.rig), places, {}};
        moveOnto(asset, layout.rig, places);

        const BoneMatches own = bonesAt(places, rests);
        if (rank == 0)
            uses = usesInModel(asset, own);
        const FrameFit fit =
            rank > 0 && layout.changesFrames ? adoptFrames(asset, own, rests, known, uses) : FrameFit();
        fits[index].changes = fit.changes;
        matches[index] = describeMatch(report, fit);
        for (const std::optional<std::size_t>& bone : withAncestors(own, rests)) {
            if (bone && !std::exchange(known[*bone], bone))
                rests.bones[*bone] = asset.rig.bones[*bone];
        }
    }
    for (std::size_t rank = 0; rank < assets.size(); ++rank) {
        const BoneMatches posed = withAncestors(bonesAt(layout.places[rank], rests), rests);
        Rig& rig = assets[layout.order[rank]].rig;
        for (std::size_t bone = 0; bone < posed.size(); ++bone) {
            if (!posed[bone])
                rig.bones[bone] = rests.bones[bone];
        }
        for (std::size_t morph = 0; layout.changesFrames && morph < rig.morphs.size(); ++morph)
            rig.morphs[morph].bone = rests.morphs[morph].bone;
    }
    warnOfMatches(assets, matches, model.file);
    return fits;
}

void reduceToOutline(Asset& asset) {
    std::vector<bool> carriesMesh(asset.rig.bones.size());
    for (const MorphTarget& morph : asset.rig.morphs) {
        for (std::optional<std::size_t> bone = morph.bone; bone; bone = parentBone(asset.rig, *bone))
            carriesMesh[*bone] = true;
    }
    for (SourceClip& clip : asset.clips) {
        std::erase_if(clip.curves, [&](const Curve& curve) {
            return curve.track.channel == Channel::Weight ||
                   !(carriesMesh[curve.track.target] || scalesUnevenly(curve));
        });
        for (Curve& curve : clip.curves) {
            if (!scalesUnevenly(curve))
                curve = {curve.track, curve.interpolation, {}, {}};
        }
        clip.curves.shrink_to_fit();
    }
}

void fitClips(Asset& asset, const SkeletonFit& fit, const Rig& shared) {
    if (digestOfNames(asset.rig) != fit.names)
        throw Error("the file has changed since it was first read");
    moveCurves(asset.clips, fit.places);
    for (std::size_t clip = 0; !fit.changes.empty() && clip < asset.clips.size(); ++clip)
        changeFrames(asset.clips[clip], shared, fit.changes);
}

void refuseSkeleton(const Asset& asset, const Asset& other, const std::string& difference) {
    throw Error(asset.file + ": its skeleton is not that of " + other.file + " (" + difference +
                "), so the two cannot share a pack");
}

} // namespace posepress
