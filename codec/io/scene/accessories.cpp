#include "codec/io/scene/to_asset.h"

#include "codec/io/text.h"

#include <algorithm>
#include <map>
#include <utility>

namespace posepress {
namespace {

/// Joints, geometry, and all that is above them.
std::vector<bool> findNeededNodes(const Scene& scene) {
    std::vector<bool> isNeeded(scene.nodes.size());
    for (const MeshPart& part : scene.parts)
        for (const MeshPart::Joint& joint : part.joints)
            isNeeded[joint.node] = true;
    for (std::size_t i = scene.nodes.size(); i-- > 0;) {
        const SceneNode& node = scene.nodes[i];
        isNeeded[i] = isNeeded[i] || node.role == NodeRole::Joint || node.role == NodeRole::Geometry;
        if (isNeeded[i] && node.parent != noParent)
            isNeeded[static_cast<std::size_t>(node.parent)] = true;
    }
    return isNeeded;
}

/// 3ds Max gives what it aims a camera or a light at the name "NAME.Target", and saves both as empty nodes where a
/// format lacks their kind.
void markAimedPairs(Scene& scene) {
    std::map<std::string, SceneNode*> loners;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        SceneNode& node = scene.nodes[i];
        const bool isLeaf = i + 1 == scene.nodes.size() || scene.nodes[i + 1].parent == noParent;
        if (node.parent == noParent && isLeaf && (node.role == NodeRole::Empty || node.role == NodeRole::Accessory))
            loners[node.name] = &node;
    }
    for (const auto& [name, node] : loners)
        if (const auto target = loners.find(name + ".Target"); target != loners.end())
            node->role = target->second->role = NodeRole::Accessory;
}

/// Empty nodes below an accessory belong to it. So do groups of nothing else, unless they are sockets of a character.
void spreadAccessories(Scene& scene) {
    const std::vector<bool> isNeeded = findNeededNodes(scene);
    std::vector<bool> isOnCharacter(scene.nodes.size());
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        SceneNode& node = scene.nodes[i];
        if (isNeeded[i] && node.role == NodeRole::Accessory)
            node.role = NodeRole::Empty;
        if (node.parent == noParent)
            continue;
        const auto parent = static_cast<std::size_t>(node.parent);
        const NodeRole above = scene.nodes[parent].role;
        isOnCharacter[i] = isOnCharacter[parent] || above == NodeRole::Joint || above == NodeRole::Geometry;
        if (above == NodeRole::Accessory)
            node.role = NodeRole::Accessory;
    }

    std::vector<bool> holdsAccessory(scene.nodes.size());
    std::vector<bool> holdsOther(scene.nodes.size());
    for (std::size_t i = scene.nodes.size(); i-- > 0;) {
        SceneNode& node = scene.nodes[i];
        if (holdsAccessory[i] && !holdsOther[i] && !isNeeded[i] && !isOnCharacter[i])
            node.role = NodeRole::Accessory;
        if (node.parent != noParent)
            (node.role == NodeRole::Accessory ? holdsAccessory : holdsOther)[static_cast<std::size_t>(node.parent)] =
                true;
    }
}

std::string firstFewOf(std::vector<std::string> names) {
    constexpr std::size_t mostShown = 3;
    if (const std::size_t count = names.size(); count > mostShown + 1) {
        names.resize(mostShown);
        names.push_back(std::to_string(count - mostShown) + " more");
    }
    return listed(names);
}

} // namespace

void leaveOutAccessories(Scene& scene) {
    markAimedPairs(scene);
    spreadAccessories(scene);
    const auto isOfAccessory = [&](const Curve& curve) {
        return curve.track.channel != Channel::Weight && scene.nodes[curve.track.target].role == NodeRole::Accessory;
    };
    std::set<std::size_t> moving = findMovingNodes(scene);
    std::erase_if(moving, [&](std::size_t node) { return scene.nodes[node].role != NodeRole::Accessory; });
    const bool hasRig = std::ranges::count(scene.nodes, NodeRole::Joint, &SceneNode::role) > 0 ||
                        std::ranges::any_of(scene.clips, [&](const SourceClip& clip) {
                            return !std::ranges::all_of(clip.curves, isOfAccessory);
                        });
    // Such a file is a camera's flight, and that is what its user wants packed.
    if (!hasRig)
        for (const std::size_t node : std::exchange(moving, {}))
            scene.nodes[node].role = NodeRole::Empty;

    std::vector<std::string> movers;
    movers.reserve(moving.size());
    for (const std::size_t node : moving)
        movers.push_back(inQuotes(scene.nodes[node].name));
    if (!movers.empty())
        scene.warnings.push_back("cameras, lights and rig controls are not bones, so the motion of " +
                                 firstFewOf(movers) + " is left out");

    std::vector<SourceClip> kept;
    std::vector<std::string> emptied;
    for (SourceClip& clip : scene.clips) {
        if (std::erase_if(clip.curves, isOfAccessory) > 0 && clip.curves.empty())
            emptied.push_back(inQuotes(clip.name));
        else
            kept.push_back(std::move(clip));
    }
    scene.clips = std::move(kept);
    if (!emptied.empty())
        scene.warnings.push_back("left out " + counted(emptied.size(), "clip") +
                                 " with keys only on cameras, lights or rig controls: " + firstFewOf(emptied) +
                                 "; if controls drive the skeleton, export with baked animation");
}

} // namespace posepress
