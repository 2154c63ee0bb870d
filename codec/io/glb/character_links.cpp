#include "codec/io/glb/character_links.h"

#include "codec/clip/match/bone_frames.h"
#include "codec/io/scene/to_asset.h"
#include "codec/io/text.h"

#include <algorithm>
#include <utility>

namespace posepress {
namespace {

/// A prop that only another file animates is no bone of the character's own.
void linkProps(const Scene& character, const Selection& selection, const Rig& rig, const BoneMatches& back,
               NodeLinks& links) {
    std::map<std::string, std::size_t> unmatched;
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        if (!back[bone])
            unmatched.try_emplace(looseName(rig.bones[bone].name), bone);
    }
    for (std::size_t node = 0; node < character.nodes.size(); ++node) {
        const auto same = unmatched.find(looseName(storedName(character.nodes[node].name)));
        if (!selection.boneOfNode[node] && same != unmatched.end()) {
            links.bones[node] = same->second;
            unmatched.erase(same);
        }
    }
}

/// For each shape of a node, one of the targets that a bone carries: by name, or else by order.
std::vector<std::optional<std::size_t>> matchShapes(std::span<const std::string> shapes, const Rig& rig,
                                                    std::vector<std::size_t> targets, bool isSameMesh) {
    std::vector<std::optional<std::size_t>> matches(shapes.size());
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        const auto same = std::ranges::find_if(targets, [&](std::size_t target) {
            return withoutNamespace(shapeNameOf(rig, rig.morphs[target])) == withoutNamespace(shapes[shape]);
        });
        if (same != targets.end()) {
            matches[shape] = *same;
            targets.erase(same);
        }
    }
    if (isSameMesh && std::cmp_equal(std::ranges::count(matches, std::optional<std::size_t>()), targets.size())) {
        auto next = targets.begin();
        for (std::optional<std::size_t>& match : matches)
            match = match ? *match : *next++;
    }
    return matches;
}

void linkMorphs(const Scene& character, const Rig& rig, NodeLinks& links) {
    std::map<std::size_t, std::vector<std::string>> shapesOfNode;
    for (const SceneMorph& morph : character.morphs)
        shapesOfNode[morph.node].push_back(storedName(morph.name));
    std::map<std::size_t, std::vector<std::size_t>> targetsOfBone;
    for (std::size_t target = 0; target < rig.morphs.size(); ++target)
        targetsOfBone[rig.morphs[target].bone].push_back(target);

    // A mesh of another name is only taken where none has the right one.
    for (const bool needsSameMesh : {true, false}) {
        for (const auto& [node, shapes] : shapesOfNode) {
            for (auto each = targetsOfBone.begin(); !links.morphs.contains(node) && each != targetsOfBone.end();
                 ++each) {
                const bool isSameMesh = links.bones.contains(node) && links.bones[node] == each->first;
                auto matches = matchShapes(shapes, rig, each->second, isSameMesh);
                if ((needsSameMesh && !isSameMesh) || matches == decltype(matches)(shapes.size()))
                    continue;
                links.morphs[node] = std::move(matches);
                each->second.clear();
            }
        }
    }
}

} // namespace

NodeLinks linkCharacter(const Scene& character, std::span<const Asset> files) {
    Selection selection;
    const Asset own = toAsset(character, "clip", &selection);
    const Rig& rig = files.front().rig;
    const BoneMatches matches = matchNames(own.rig, rig);
    const BoneMatches back = inverted(matches, rig.bones.size());

    NodeLinks links;
    for (std::size_t node = 0; node < character.nodes.size(); ++node) {
        const std::optional<std::size_t> bone = selection.boneOfNode[node];
        if (const std::optional<std::size_t> match = bone ? matches[*bone] : std::nullopt)
            links.bones[node] = *match;
    }
    linkProps(character, selection, rig, back, links);
    linkMorphs(character, rig, links);

    std::vector<BoneUse> uses(rig.bones.size());
    for (const SkinJoint& joint : own.mesh.joints) {
        if (const std::optional<std::size_t> match = matches[joint.bone])
            uses[*match] = BoneUse::Skin;
    }
    for (const Asset& file : files) {
        std::ranges::transform(fitFrames(file.rig, own.rig, back, uses).changes,
                               std::back_inserter(links.frames.emplace_back()), transformOf);
    }
    return links;
}

} // namespace posepress
