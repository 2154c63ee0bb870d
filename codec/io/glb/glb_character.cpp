#include "codec/io/glb/glb_character.h"

#include "codec/clip/baking.h"
#include "codec/clip/root_path.h"
#include "codec/clip/seen/body.h"
#include "codec/io/glb/character_links.h"
#include "codec/io/glb/glb_images.h"
#include "codec/io/glb/scene_glb.h"
#include "codec/io/import.h"
#include "codec/io/scene/readers.h"
#include "codec/io/scene/space.h"
#include "codec/io/scene/to_asset.h"

#include <algorithm>

namespace posepress {
namespace {

template <typename Item>
std::optional<std::size_t> placeOfName(const std::vector<Item>& items, const std::string& name) {
    const auto found = std::ranges::find(items, name, &Item::name);
    return found == items.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - items.begin()));
}

bool isOnlyASkin(const Json& json, std::size_t node) {
    const Json& own = json.at("nodes").at(node);
    const auto listsIt = [node](const Json& skin) { return std::ranges::count(skin.at("joints"), Json(node)) > 0; };
    return own.contains("skin") && !own.contains("children") && std::ranges::none_of(json.at("skins"), listsIt);
}

/// The roots that have one of these nodes at or below them.
std::vector<std::size_t> rootsAbove(const Json& json, const std::set<std::size_t>& nodes) {
    std::map<std::size_t, std::size_t> parents;
    for (std::size_t node = 0; node < json.at("nodes").size(); ++node) {
        for (const Json& child : json["nodes"][node].value("children", Json::array()))
            parents[child.get<std::size_t>()] = node;
    }
    std::set<std::size_t> roots;
    for (std::size_t node : nodes) {
        while (parents.contains(node))
            node = parents[node];
        roots.insert(node);
    }
    return {roots.begin(), roots.end()};
}

class CharacterBuilder {
public:
    CharacterBuilder(GlbCharacter& character, const Library& imported, const Library& library)
        : character_(character), imported_(imported), library_(library) {}

    void build(CharacterUse use, InputLog* log) && {
        const auto& [path, metresPerUnit, up] = library_.characterFile();
        Scene scene = importScene(path, metresPerUnit, up, log);
        links_ = linkCharacter(scene, imported_.assets());
        for (std::size_t node = 0; node < scene.nodes.size(); ++node)
            sceneNodes_[scene.nodes[node].indexInFile.value_or(node)] = node;
        const bool isGltf = isGltfFile(path);
        if (isGltf) {
            const Bytes bytes = readFile(path);
            const SourceFile source{path, bytes, log};
            character_.file = GlbFile(GltfDocument(source));
            embedLinkedImages(character_.file, source, character_.warnings);
        } else {
            character_.file = glbOfScene(scene, {path, {}, log}, character_.warnings);
        }
        findDrivenNodes();
        if (isGltf)
            standInSpace(scene);
        bool travels = false;
        for (const std::size_t clip : library_.packedClips())
            travels = travels || !library_.source(clip).rootMotion.empty();
        if (travels && use == CharacterUse::WithClips && !character_.drivenNodes.empty())
            rootMotionNode_ = addAboveBones("posepress_root_motion", {});
        readRig();
        linkRig();
    }

private:
    void findDrivenNodes() {
        const Json& json = character_.file.json;
        for (const auto& [node, inScene] : sceneNodes_) {
            if (links_.bones.contains(inScene) && !isOnlyASkin(json, node))
                character_.drivenNodes.insert(node);
            if (links_.morphs.contains(inScene) && json["nodes"][node].contains("mesh"))
                character_.drivenMeshes.insert(node);
        }
    }

    std::size_t addAboveBones(const std::string& name, const Transform& transform) {
        return addNodeAbove(character_.file, rootsAbove(character_.file.json, character_.drivenNodes), name, transform);
    }

    /// A unit or an up axis that overrides glTF's own goes into a node above all others.
    void standInSpace(const Scene& scene) {
        Scene probe;
        probe.nodes.emplace_back();
        probe.axes = scene.axes;
        convertSpace(probe);
        const auto unit = static_cast<float>(scene.metresPerUnit);
        const Transform space{probe.nodes.front().rest.rotation, {}, {unit, unit, unit}};
        if (unit == 1 && space.rotation.w == 1)
            return;
        std::set<std::size_t> placed;
        for (const auto& [node, inScene] : sceneNodes_) {
            if (!isOnlyASkin(character_.file.json, node))
                placed.insert(node);
        }
        addNodeAbove(character_.file, rootsAbove(character_.file.json, placed), "posepress_space", space);
        for (std::vector<Transform>& frames : links_.frames) {
            for (Transform& frame : frames)
                frame.scale = toVec3(toEigen(frame.scale) * scene.metresPerUnit);
        }
    }

    /// Errors are measured on the file as it is read again. With an animation of all that is driven in place of its
    /// own, the reader takes just those nodes for bones, and the meshes that they move.
    void readRig() {
        GlbFile probe = character_.file;
        Json animation{{"channels", Json::array()}, {"samplers", Json::array()}};
        const auto zeros = [&](const char* type, std::size_t count) {
            return probe.add("accessors", {{"componentType", GltfComponent::Float}, {"type", type}, {"count", count}});
        };
        const auto drive = [&](std::size_t node, Channel channel, std::size_t output) {
            animation["channels"].push_back({{"sampler", animation["samplers"].size()},
                                             {"target", {{"node", node}, {"path", gltfPathOf(channel)}}}});
            animation["samplers"].push_back({{"input", zeros("SCALAR", 1)}, {"output", output}});
        };
        for (const std::size_t node : character_.drivenNodes)
            drive(node, Channel::Translation, zeros("VEC3", 1));
        for (const std::size_t node : character_.drivenMeshes)
            drive(node, Channel::Weight, zeros("SCALAR", links_.morphs[sceneNodes_[node]].size()));
        probe.json["animations"] = Json::array({animation});

        Scene scene = readGltf({character_.path, probe.bytes()});
        std::vector<std::size_t> places;
        for (SceneNode& node : scene.nodes) {
            places.push_back(node.indexInFile.value());
            if (character_.drivenNodes.contains(places.back()))
                node.role = NodeRole::Joint;
        }
        Selection selection;
        Asset asset = toAsset(std::move(scene), "clip", &selection);
        for (std::size_t node = 0; node < places.size(); ++node) {
            if (selection.boneOfNode[node])
                character_.nodeOfBone.push_back(places[node]);
        }
        character_.rig = std::move(asset.rig);
        character_.body = std::make_shared<const Body>(
            character_.rig, std::make_shared<const Mesh>(std::move(asset.mesh)), library_.ignoredSubmeshes());
    }

    void linkRig() {
        const Rig& before = imported_.assets().front().rig;
        const Rig& after = library_.assets().front().rig;
        Rig& rig = character_.rig;
        character_.links.assign(links_.frames.size(), {std::vector<std::optional<BoneLink>>(rig.bones.size()), {}});
        for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
            const std::size_t node = character_.nodeOfBone[bone];
            if (node == rootMotionNode_)
                character_.rootMotionBone = bone;
            if (!character_.drivenNodes.contains(node))
                continue;
            const std::size_t followed = links_.bones[sceneNodes_[node]];
            rig.bones[bone].name = before.bones[followed].name;
            const std::optional<std::size_t> kept = placeOfName(after.bones, rig.bones[bone].name);
            for (std::size_t file = 0; kept && file < links_.frames.size(); ++file)
                character_.links[file].bones[bone] = BoneLink{*kept, links_.frames[file][followed]};
        }
        std::map<std::size_t, std::size_t> doneOfBone;
        for (MorphTarget& morph : rig.morphs) {
            const auto followed =
                links_.morphs[sceneNodes_[character_.nodeOfBone[morph.bone]]].at(doneOfBone[morph.bone]++);
            if (followed)
                morph.name = before.morphs[*followed].name;
            for (RigLinks& links : character_.links)
                links.morphs.push_back(followed ? placeOfName(after.morphs, morph.name) : std::nullopt);
        }
    }

    GlbCharacter& character_;
    const Library& imported_;
    const Library& library_;
    NodeLinks links_;
    /// By place in the file.
    std::map<std::size_t, std::size_t> sceneNodes_;
    std::optional<std::size_t> rootMotionNode_;
};

void addRootMotion(std::span<const RootKey> keys, std::size_t bone, SourceClip& clip) {
    // A blend takes the shorter way round.
    constexpr double widestTurnRadians = 1;
    std::vector<double> times;
    for (std::size_t key = 0; key < keys.size(); ++key) {
        const RootKey& next = keys[std::min(key + 1, keys.size() - 1)];
        const int pieces =
            1 + static_cast<int>(std::abs(next.headingRadians - keys[key].headingRadians) / widestTurnRadians);
        for (int piece = 0; piece < pieces; ++piece)
            times.push_back(std::lerp(keys[key].seconds, next.seconds, static_cast<double>(piece) / pieces));
    }
    times = distinctTimes(std::move(times), clip.durationSeconds);
    for (const Channel channel : {Channel::Rotation, Channel::Translation}) {
        clip.curves.push_back(bakeCurve({channel, bone}, times, bakingPrecision, [&](double seconds, KeySide side) {
            const RootKey key = (side == KeySide::Before ? rootComingTo : rootAt)(keys, seconds);
            return ExactTransform{Eigen::Quaterniond(Eigen::AngleAxisd(key.headingRadians, Eigen::Vector3d::UnitY())),
                                  Eigen::Vector3d(key.positionMetres.data())}
                .channel(channel);
        }));
    }
}

} // namespace

GlbCharacter::GlbCharacter(const Library& imported, const Library& library, CharacterUse use, InputLog* log)
    : path(library.characterFile().path) {
    try {
        namingFile(path, [&] { CharacterBuilder(*this, imported, library).build(use, log); });
    } catch (const Json::exception& fault) {
        throw Error(path + ": a part of its JSON is not valid glTF: " + fault.what());
    }
    for (std::string& warning : warnings)
        warning.insert(0, path + ": ");
}

const RigLinks& GlbCharacter::linksOf(const Library& library, std::size_t clip) const {
    return links[static_cast<std::size_t>(&library.assetOf(clip) - library.assets().data())];
}

SourceClip GlbCharacter::follow(const Library& library, std::size_t clip) const {
    const SourceClip& source = library.source(clip);
    SourceClip followed = transferClip(source, library.assetOf(clip).rig, rig, linksOf(library, clip));
    if (rootMotionBone && !source.rootMotion.empty())
        addRootMotion(source.rootMotion, *rootMotionBone, followed);
    return followed;
}

std::map<std::size_t, SourceClip> GlbCharacter::readBack(const Bytes& glb) const {
    Scene scene = readGltf({path, glb});
    std::map<std::size_t, std::size_t> bones;
    for (std::size_t bone = 0; bone < nodeOfBone.size(); ++bone)
        bones[nodeOfBone[bone]] = bone;
    const auto placeOf = [&](std::size_t node) { return scene.nodes[node].indexInFile.value(); };
    std::map<std::size_t, std::size_t> morphs;
    for (std::size_t morph = 0; morph < scene.morphs.size(); ++morph) {
        if (drivenMeshes.contains(placeOf(scene.morphs[morph].node)))
            morphs.try_emplace(morph, 0);
    }
    std::map<std::size_t, std::size_t> doneOfBone;
    for (auto& [morph, target] : morphs) {
        const std::size_t bone = bones.at(placeOf(scene.morphs[morph].node));
        target =
            static_cast<std::size_t>(std::ranges::find(rig.morphs, bone, &MorphTarget::bone) - rig.morphs.begin()) +
            doneOfBone[bone]++;
    }

    std::map<std::size_t, SourceClip> clips;
    for (SourceClip& clip : scene.clips) {
        std::erase_if(clip.curves, [&](const Curve& curve) {
            const auto [channel, target] = curve.track;
            if (channel == Channel::Weight)
                return !morphs.contains(target);
            return !drivenNodes.contains(placeOf(target)) &&
                   !(rootMotionBone && nodeOfBone[*rootMotionBone] == placeOf(target));
        });
        for (Curve& curve : clip.curves) {
            std::size_t& target = curve.track.target;
            target = curve.track.channel == Channel::Weight ? morphs[target] : bones[placeOf(target)];
        }
        const std::size_t place = clip.fileAnimation.value().index;
        clips[place] = std::move(clip);
    }
    return clips;
}

bool GlbCharacter::isDriven(const Json& channel) const {
    const Json target = channel.value("target", Json::object());
    const std::string kind = target.value("path", "");
    const bool isOfBone = kind == "rotation" || kind == "translation" || kind == "scale";
    return target.contains("node") && (isOfBone || kind == "weights") &&
           (isOfBone ? drivenNodes : drivenMeshes).contains(target["node"].get<std::size_t>());
}

const char* gltfPathOf(Channel channel) {
    constexpr std::array paths{"rotation", "translation", "scale", "weights"};
    return paths.at(static_cast<std::size_t>(channel));
}

} // namespace posepress
