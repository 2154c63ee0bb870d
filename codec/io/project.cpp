#include "codec/io/project.h"

#include "codec/clip/error.h"
#include "codec/io/import.h"

#include <algorithm>

namespace posepress {
namespace {

/// A bone without parent, children or morph targets: a camera, its target, or a prop.
bool standsAlone(const Rig& rig, std::size_t bone) {
    return rig.bones[bone].parent == noParent &&
           std::ranges::count(rig.bones, static_cast<int>(bone), &Bone::parent) == 0 &&
           std::ranges::count(rig.morphs, bone, &MorphTarget::bone) == 0;
}

/// Files of one character differ in which of the things around it are animated, and so are bones. Each file gets
/// those that it lacks, at rest, so that they can still share a pack.
void shareLoneBones(std::span<Asset> assets) {
    std::vector<Bone> lone;
    for (const Asset& asset : assets) {
        const std::size_t before = lone.size();
        for (std::size_t bone = 0; bone < asset.rig.bones.size(); ++bone)
            if (standsAlone(asset.rig, bone))
                lone.push_back(asset.rig.bones[bone]);
        // Nothing then shows that the files belong together.
        if (lone.size() - before == asset.rig.bones.size())
            return;
    }
    for (Asset& asset : assets)
        for (const Bone& bone : lone)
            if (std::ranges::count(asset.rig.bones, bone.name, &Bone::name) == 0)
                asset.rig.bones.push_back(bone);
}

} // namespace

Library loadLibrary(std::span<const Source> sources, const Work& work) {
    if (sources.empty())
        throw Error("there are no source files");
    std::vector<Asset> assets(sources.size());
    parallelFor(sources.size(), work, [&](std::size_t i, const Work&) {
        assets[i] = importAsset(sources[i].path, sources[i].metresPerUnit);
        if (assets[i].clips.empty())
            throw Error(assets[i].file + ": the file has no animation");
    });
    shareLoneBones(assets);
    return Library(std::move(assets));
}

} // namespace posepress
