#include "codec/io/scene/to_asset.h"

#include "codec/clip/input_limits.h"
#include "codec/clip/resample.h"
#include "codec/core/error.h"
#include "codec/io/import.h"
#include "codec/io/scene/space.h"
#include "codec/io/text.h"

#include <map>
#include <set>

namespace posepress {
namespace {

/// The first of equal names stays. The others get the lowest number that makes a name which nothing else has.
template <typename Named>
void makeNamesUnique(std::vector<Named>& items, const std::string& kind, std::vector<std::string>& warnings) {
    std::set<std::string> taken;
    std::vector<Named*> repeats;
    for (Named& item : items)
        if (!taken.insert(item.name).second)
            repeats.push_back(&item);
    if (repeats.empty())
        return;

    const std::string example = repeats.front()->name;
    std::map<std::string, int> lastNumber;
    for (Named* item : repeats) {
        const std::string base = item->name;
        int& number = lastNumber.try_emplace(base, 1).first->second;
        do
            item->name = base + "_" + std::to_string(++number);
        while (!taken.insert(item->name).second);
    }
    warnings.push_back("renamed " + counted(repeats.size(), kind) + " whose name was taken, such as " +
                       inQuotes(example) + " to " + inQuotes(repeats.front()->name));
}

std::vector<Bone> makeBones(const Scene& scene, const Selection& selection) {
    std::vector<Bone> bones;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        if (!selection.boneOfNode[i])
            continue;
        const SceneNode& node = scene.nodes[i];
        Bone bone{storedName(node.name), noParent, node.rest, node.tip};
        if (bone.name.empty())
            bone.name = "bone" + std::to_string(bones.size());
        if (node.parent != noParent)
            bone.parent = static_cast<int>(selection.boneOfNode[static_cast<std::size_t>(node.parent)].value());
        bones.push_back(std::move(bone));
    }
    return bones;
}

std::vector<MorphTarget> makeMorphs(const Scene& scene, const Selection& selection, const std::vector<Bone>& bones) {
    std::vector<MorphTarget> morphs;
    std::map<std::string, std::set<std::size_t>> carriersOfName;
    for (std::size_t i = 0; i < scene.morphs.size(); ++i) {
        if (!selection.targetOfMorph[i])
            continue;
        const SceneMorph& morph = scene.morphs[i];
        const std::string name = morph.name.empty() ? "morph" + std::to_string(morphs.size()) : storedName(morph.name);
        morphs.push_back({name, selection.boneOfNode[morph.node].value(), morph.restWeight});
        carriersOfName[name].insert(morphs.back().bone);
    }
    // A face and its eyelashes commonly have the same shapes.
    for (MorphTarget& morph : morphs)
        if (carriersOfName[morph.name].size() > 1)
            morph.name = bones[morph.bone].name + "." + morph.name;
    return morphs;
}

void adoptClips(std::vector<SourceClip>& clips, const Selection& selection, std::string_view defaultName) {
    for (std::size_t i = 0; i < clips.size(); ++i) {
        SourceClip& clip = clips[i];
        if (clip.name.empty())
            clip.name = std::string(defaultName) + (clips.size() > 1 ? "_" + std::to_string(i + 1) : "");
        clip.name = storedName(clip.name);
        for (Curve& curve : clip.curves) {
            const auto& places =
                curve.track.channel == Channel::Weight ? selection.targetOfMorph : selection.boneOfNode;
            curve.track.target = places[curve.track.target].value();
        }
    }
}

void checkCount(std::size_t count, std::size_t limit, std::string_view noun) {
    if (count > limit)
        throw Error("the file has " + counted(count, noun) + "; the limit is " + std::to_string(limit));
}

} // namespace

Asset toAsset(Scene scene, std::string_view defaultClipName, Selection* selected) {
    leaveOutAccessories(scene);
    convertSpace(scene);
    const Selection selection = selectRig(scene);
    if (selected != nullptr)
        *selected = selection;

    Asset asset;
    asset.metresPerUnit = scene.metresPerUnit;
    asset.unitOrigin = scene.unitOrigin;
    asset.warnings = std::move(scene.warnings);

    asset.rig.bones = makeBones(scene, selection);
    if (asset.rig.bones.empty())
        throw NothingRigged("the file has no skeleton and no animation");
    checkCount(asset.rig.bones.size(), limits::bones, "bone");
    makeNamesUnique(asset.rig.bones, "bone", asset.warnings);

    asset.rig.morphs = makeMorphs(scene, selection, asset.rig.bones);
    checkCount(asset.rig.morphs.size(), limits::morphTargets, "morph target");
    makeNamesUnique(asset.rig.morphs, "morph target", asset.warnings);

    asset.clips = std::move(scene.clips);
    adoptClips(asset.clips, selection, defaultClipName);
    makeNamesUnique(asset.clips, "clip", asset.warnings);

    asset.mesh = mergeMesh(scene, selection);
    checkAsset(asset);

    // These rely on checked numbers.
    measureMorphReach(asset.mesh, asset.rig);
    for (SourceClip& clip : asset.clips)
        if (clip.fps == unstatedFps)
            clip.fps = inferFrameRate(clip.curves);
    return asset;
}

} // namespace posepress
