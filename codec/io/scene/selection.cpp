#include "codec/io/scene/to_asset.h"

#include "codec/clip/track_samples.h"

#include <cmath>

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
        if (isBelowBone[i] && nodes[i].role != NodeRole::Geometry && nodes[i].role != NodeRole::Accessory)
            isBone[i] = true;
    }
    for (std::size_t i = nodes.size(); i-- > 0;)
        if (isBone[i] && nodes[i].parent != noParent)
            isBone[parentOf(i)] = true;
}

bool leavesRest(const Curve& curve, const Transform& rest) {
    // Above the rounding in the keys that exporters give to all that stands still.
    constexpr float noticeable = 1e-4F;
    const Channel channel = curve.track.channel;
    const TrackValue atRest = channelOf(rest, channel);
    const std::size_t width = componentCount(channel);
    const auto differs = [&](std::size_t start, float factor) {
        for (std::size_t i = 0; i < width; ++i)
            if (std::abs(curve.values[start + i] - factor * atRest[i]) > noticeable * (1 + std::abs(atRest[i])))
                return true;
        return false;
    };
    for (std::size_t start = 0; start + width <= curve.values.size(); start += width) {
        const bool isTangent = curve.interpolation == Interpolation::Cubic && start / width % 3 != 1;
        if (isTangent ? differs(start, 0) : differs(start, 1) && (channel != Channel::Rotation || differs(start, -1)))
            return true;
    }
    return false;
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

std::vector<bool> findCarriedNodes(const Scene& scene) {
    const Selection selection = selectRig(scene);
    std::vector<bool> isCarried;
    for (const SceneNode& node : scene.nodes)
        isCarried.push_back(selection.boneOfNode[isCarried.size()] ||
                            (node.parent != noParent && isCarried[static_cast<std::size_t>(node.parent)]));
    return isCarried;
}

std::set<std::size_t> findMovingNodes(const Scene& scene) {
    std::set<std::size_t> moving;
    for (const SourceClip& clip : scene.clips)
        for (const Curve& curve : clip.curves)
            if (curve.track.channel != Channel::Weight && leavesRest(curve, scene.nodes[curve.track.target].rest))
                moving.insert(curve.track.target);
    return moving;
}

} // namespace posepress
