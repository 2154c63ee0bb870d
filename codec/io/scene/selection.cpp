#include "codec/io/scene/to_asset.h"

namespace posepress {
namespace {

std::vector<std::optional<std::size_t>> numberChosen(const std::vector<bool>& chosen) {
    std::vector<std::optional<std::size_t>> numbers(chosen.size());
    std::size_t next = 0;
    for (std::size_t i = 0; i < chosen.size(); ++i)
        if (chosen[i])
            numbers[i] = next++;
    return numbers;
}

void addRelatives(const std::vector<SceneNode>& nodes, std::vector<bool>& isBone) {
    const auto parentOf = [&](std::size_t node) { return static_cast<std::size_t>(nodes[node].parent); };
    std::vector<bool> isBelowBone(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        isBelowBone[i] = nodes[i].parent != noParent && (isBone[parentOf(i)] || isBelowBone[parentOf(i)]);
        if (isBelowBone[i] && nodes[i].role != NodeRole::Geometry)
            isBone[i] = true;
    }
    for (std::size_t i = nodes.size(); i-- > 0;)
        if (isBone[i] && nodes[i].parent != noParent)
            isBone[parentOf(i)] = true;
}

} // namespace

Selection selectRig(const Scene& scene) {
    std::vector<bool> isBone(scene.nodes.size());
    std::vector<bool> hasAnimatedMorph(scene.nodes.size());
    for (const SourceClip& clip : scene.clips) {
        for (const Curve& curve : clip.curves) {
            if (curve.track.channel == Channel::Weight)
                hasAnimatedMorph[scene.morphs[curve.track.target].node] = true;
            else
                isBone[curve.track.target] = true;
        }
    }
    for (const MeshPart& part : scene.parts)
        for (const MeshPart::Joint& joint : part.joints)
            isBone[joint.node] = true;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i)
        if (scene.nodes[i].role == NodeRole::Joint || hasAnimatedMorph[i])
            isBone[i] = true;
    addRelatives(scene.nodes, isBone);

    std::vector<bool> isTarget;
    for (const SceneMorph& morph : scene.morphs)
        isTarget.push_back(hasAnimatedMorph[morph.node]);
    return {numberChosen(isBone), numberChosen(isTarget)};
}

} // namespace posepress
