#include "codec/io/glb/scene_glb.h"

#include "codec/io/glb/glb_images.h"
#include "codec/io/glb/scene_primitives.h"
#include "codec/io/scene/space.h"
#include "codec/io/scene/to_asset.h"
#include "codec/io/text.h"

#include <algorithm>
#include <numeric>

namespace posepress {
namespace {

/// The joints of all parts of one mesh.
class SkinList {
public:
    std::uint16_t placeOf(MeshPart::Joint joint) {
        // Exporters round the last row, which glTF wants exact.
        for (std::size_t column = 0; column < 4; ++column)
            joint.inverseBind.m[4 * column + 3] = column == 3 ? 1 : 0;
        const auto same = std::ranges::find_if(joints, [&](const MeshPart::Joint& known) {
            return known.node == joint.node && std::ranges::equal(known.inverseBind.m, joint.inverseBind.m);
        });
        const auto place = static_cast<std::uint16_t>(same - joints.begin());
        if (same == joints.end())
            joints.push_back(joint);
        return place;
    }

    /// A vertex without weights goes with `fallback`.
    std::vector<std::vector<JointWeight>> weightsOf(const MeshPart& part, const MeshPart::Joint& fallback) {
        std::vector<std::uint16_t> places;
        places.reserve(part.joints.size());
        for (const MeshPart::Joint& joint : part.joints)
            places.push_back(placeOf(joint));
        std::vector<std::vector<JointWeight>> weights(part.positions.size());
        for (const MeshPart::Influence& influence : part.influences) {
            std::vector<JointWeight>& own = weights[influence.vertex];
            const auto same = std::ranges::find(own, places[influence.joint], &JointWeight::joint);
            if (influence.weight > 0)
                (same != own.end() ? *same : own.emplace_back(JointWeight{0, places[influence.joint]})).weight +=
                    influence.weight;
        }
        for (std::vector<JointWeight>& own : weights) {
            if (own.empty())
                own.push_back({1, placeOf(fallback)});
            std::ranges::stable_sort(own, std::greater(), &JointWeight::weight);
            const float total = std::accumulate(own.begin(), own.end(), 0.0F,
                                                [](float sum, JointWeight each) { return sum + each.weight; });
            for (JointWeight& each : own)
                each.weight /= total;
        }
        return weights;
    }

    std::vector<MeshPart::Joint> joints;
};

class SceneWriter {
public:
    SceneWriter(GlbFile& file, const Scene& scene)
        : file_(file), scene_(scene), selection_(selectRig(scene)), carriers_(findMeshCarriers(scene, selection_)) {}

    void write() && {
        std::map<std::size_t, std::vector<const MeshPart*>> partsOfNode;
        for (const MeshPart& part : scene_.parts) {
            if (!part.indices.empty())
                partsOfNode[part.node].push_back(&part);
        }
        for (const SceneNode& node : scene_.nodes) {
            file_.add("nodes", node.name.empty() ? Json::object() : Json{{"name", storedName(node.name)}});
            setNodeTransform(file_.json["nodes"].back(), node.rest);
        }
        for (const auto& [node, parts] : partsOfNode)
            addMesh(node, parts);
        linkNodes();
    }

private:
    Json& nodeAt(std::size_t node) { return file_.json["nodes"][node]; }

    [[nodiscard]] MeshForm formOf(std::size_t node, std::span<const MeshPart* const> parts) const {
        const auto first = std::ranges::find(scene_.morphs, node, &SceneMorph::node);
        MeshForm form{static_cast<std::size_t>(first - scene_.morphs.begin()),
                      static_cast<std::size_t>(std::ranges::count(scene_.morphs, node, &SceneMorph::node))};
        const auto turns = [](const MorphOffset& each) {
            return each.normal.x != 0 || each.normal.y != 0 || each.normal.z != 0;
        };
        for (const MeshPart* part : parts) {
            for (const MeshPart::Shape& shape : part->shapes)
                form.hasMorphNormals = form.hasMorphNormals || std::ranges::any_of(shape.offsets, turns);
        }
        return form;
    }

    void addMesh(std::size_t node, std::span<const MeshPart* const> parts) {
        const auto skinned = std::ranges::find_if(parts, [](const MeshPart* part) { return !part->joints.empty(); });
        std::optional<MeshPart::Joint> fallback;
        if (const std::optional<SkinJoint>& carrier = carriers_[node]; carrier && skinned != parts.end()) {
            const auto carrying = std::ranges::find(selection_.boneOfNode, carrier->bone);
            fallback = {static_cast<std::size_t>(carrying - selection_.boneOfNode.begin()), carrier->inverseBind};
        } else if (skinned != parts.end()) {
            fallback = (*skinned)->joints.front();
        }

        const MeshForm form = formOf(node, parts);
        Json mesh{{"name", storedName(scene_.nodes[node].name)}};
        SkinList skin;
        for (const MeshPart* part : parts) {
            const auto weights = fallback ? skin.weightsOf(*part, *fallback) : std::vector<std::vector<JointWeight>>();
            for (Json& primitive : addPrimitives(file_, scene_, *part, form, weights))
                mesh["primitives"].push_back(std::move(primitive));
        }
        for (const SceneMorph& morph : std::span(scene_.morphs).subspan(form.firstMorph, form.morphCount)) {
            mesh["weights"].push_back(morph.restWeight);
            mesh["extras"]["targetNames"].push_back(storedName(morph.name));
        }
        const std::size_t meshPlace = file_.add("meshes", std::move(mesh));
        nodeAt(node)["mesh"] = meshPlace;
        if (fallback) {
            const std::size_t skinPlace = addSkin(skin.joints);
            nodeAt(node)["skin"] = skinPlace;
        }
    }

    std::size_t addSkin(std::span<const MeshPart::Joint> joints) {
        std::vector<std::size_t> nodes;
        std::vector<Matrix> inverseBinds;
        for (const auto& [node, inverseBind] : joints) {
            jointNodes_.insert(node);
            inverseBinds.push_back(inverseBind);
            if (std::ranges::count(nodes, node) == 0) {
                nodes.push_back(node);
                continue;
            }
            // A skin may list a node only once, so a bone's second binding gets a child that coincides with it.
            nodes.push_back(file_.add("nodes", {{"name", "binding" + std::to_string(file_.json["nodes"].size())}}));
            nodeAt(node)["children"].push_back(nodes.back());
        }
        const Json accessor{{"componentType", GltfComponent::Float}, {"type", "MAT4"}, {"count", nodes.size()}};
        return file_.add(
            "skins", {{"joints", nodes}, {"inverseBindMatrices", file_.addAccessor<Matrix>(inverseBinds, accessor)}});
    }

    void linkNodes() {
        std::vector<std::size_t> roots;
        std::set<std::size_t> holdsJoints = jointNodes_;
        for (std::size_t node = scene_.nodes.size(); node-- > 0;) {
            const int parent = scene_.nodes[node].parent;
            // glTF places a skin by its joints alone, and wants its node out of their way.
            const bool isOnlySkin =
                nodeAt(node).contains("skin") && !nodeAt(node).contains("children") && !jointNodes_.contains(node);
            if (isOnlySkin)
                setNodeTransform(nodeAt(node), {});
            if (isOnlySkin || parent == noParent) {
                roots.insert(roots.begin(), node);
                continue;
            }
            Json& children = nodeAt(static_cast<std::size_t>(parent)).emplace("children", Json::array()).first.value();
            children.insert(children.begin(), node);
            if (holdsJoints.contains(node))
                holdsJoints.insert(static_cast<std::size_t>(parent));
        }
        file_.json["scene"] = file_.add("scenes", {{"nodes", roots}});
        // The joints of a skin must have a common root.
        std::erase_if(roots, [&](std::size_t root) { return !holdsJoints.contains(root); });
        if (roots.size() > 1)
            addNodeAbove(file_, roots, "posepress_root");
    }

    GlbFile& file_;
    const Scene& scene_;
    Selection selection_;
    std::vector<std::optional<SkinJoint>> carriers_;
    std::set<std::size_t> jointNodes_;
};

} // namespace

GlbFile glbOfScene(Scene scene, const SourceFile& source, std::vector<std::string>& warnings) {
    leaveOutAccessories(scene);
    convertSpace(scene);
    GlbFile file;
    SceneWriter(file, scene).write();
    addMaterials(file, scene, source, warnings);
    return file;
}

void setNodeTransform(Json& node, const Transform& transform) {
    const auto set = [&node](const char* key, const std::vector<float>& value, const std::vector<float>& usual) {
        node.erase(key);
        if (value != usual)
            node[key] = value;
    };
    const auto& [rotation, translation, scale] = transform;
    node.erase("matrix");
    set("translation", {translation.x, translation.y, translation.z}, {0, 0, 0});
    set("rotation", {rotation.x, rotation.y, rotation.z, rotation.w}, {0, 0, 0, 1});
    set("scale", {scale.x, scale.y, scale.z}, {1, 1, 1});
}

std::size_t addNodeAbove(GlbFile& file, const std::vector<std::size_t>& roots, const std::string& name,
                         const Transform& transform) {
    Json node{{"name", name}, {"children", roots}};
    setNodeTransform(node, transform);
    const std::size_t place = file.add("nodes", std::move(node));
    visitJson(file.json, "scenes/*/nodes", [&](Json& listed) {
        auto tops = listed.get<std::vector<std::size_t>>();
        if (std::erase_if(tops, [&](std::size_t top) { return std::ranges::count(roots, top) > 0; }) > 0)
            tops.insert(tops.begin(), place);
        listed = tops;
    });
    return place;
}

} // namespace posepress
