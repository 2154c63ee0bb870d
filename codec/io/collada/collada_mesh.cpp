#include "codec/io/collada/collada_mesh.h"

#include "codec/clip/geometry.h"
#include "codec/core/error.h"
#include "codec/io/assimp/assimp_scene.h"
#include "codec/io/collada/collada_material.h"
#include "codec/io/scene/to_asset.h"
#include "codec/io/text.h"

#include <cstring>
#include <set>
#include <sstream>

namespace posepress {
namespace {

/// A Collada file for Assimp, with nothing but meshes and skins, each on a node of its own. So no fault in the rest
/// does harm. Joints are called by their numbers.
class MeshOrder {
public:
    MeshOrder() {
        pugi::xml_node root = document_.append_child("COLLADA");
        root.append_attribute("version") = "1.4.1";
        geometries_ = root.append_child("library_geometries");
        controllers_ = root.append_child("library_controllers");
        scene_ = root.append_child("library_visual_scenes").append_child("visual_scene");
        scene_.append_attribute("id") = "posepress scene";
        root.append_child("scene").append_child("instance_visual_scene").append_attribute("url") = "#posepress scene";
    }

    /// Returns its place among the nodes. Asking again gives the same.
    std::size_t add(pugi::xml_node geometry, pugi::xml_node skin = {}, std::size_t jointCount = 0) {
        const auto [entry, isNew] = places_.try_emplace({geometry, skin}, places_.size());
        if (!isNew)
            return entry->second;
        if (copied_.insert(geometry).second)
            geometries_.append_copy(geometry);
        const std::string number = std::to_string(entry->second);
        std::string url = std::string("#") + geometry.attribute("id").value();
        if (skin) {
            if (std::strchr(skin.child("vertex_weights").child_value("v"), '-'))
                throw Error("the skin " + inQuotes(colladaName(skin.parent())) +
                            " has weights on its bind shape (joint -1), which Assimp misreads");
            pugi::xml_node controller = controllers_.append_child("controller");
            controller.append_copy(skin).attribute("source") = url.c_str();
            numberJoints(controller.child("skin"), jointCount);
            url = "#posepress skin " + number;
            controller.append_attribute("id") = url.substr(1).c_str();
        }
        pugi::xml_node node = scene_.append_child("node");
        node.append_attribute("id") = ("posepress node " + number).c_str();
        node.append_child(skin ? "instance_controller" : "instance_geometry").append_attribute("url") = url.c_str();
        return entry->second;
    }

    [[nodiscard]] std::vector<assimp::Node> read() const {
        if (places_.empty())
            return {};
        std::ostringstream text;
        document_.save(text, "", pugi::format_raw);
        return readWithAssimp(text.view(), places_.size());
    }

private:
    static void numberJoints(pugi::xml_node skin, std::size_t jointCount) {
        std::string numbers;
        for (std::size_t joint = 0; joint < jointCount; ++joint)
            numbers += (joint == 0 ? "" : " ") + std::to_string(joint);
        for (const pugi::xml_node source : skin.children("source")) {
            for (const char* tag : {"Name_array", "IDREF_array"}) {
                source.child(tag).text() = numbers.c_str();
                source.child(tag).attribute("count") = jointCount;
            }
        }
    }

    pugi::xml_document document_;
    pugi::xml_node geometries_, controllers_, scene_;
    std::map<std::pair<pugi::xml_node, pugi::xml_node>, std::size_t> places_;
    std::set<pugi::xml_node> copied_;
};

MeshPart partOf(const assimp::Triangles& mesh, const ColladaInstance& instance) {
    MeshPart part{instance.node, mesh.positions, mesh.normals, mesh.indices, {}, {}, {}, mesh.uvs};
    for (const assimp::Joint& joint : mesh.joints) {
        const double number = parseNumber(joint.name).value_or(-1);
        const ColladaInstance::Joint named = number >= 0 && number < static_cast<double>(instance.joints.size())
                                                 ? instance.joints[static_cast<std::size_t>(number)]
                                                 : ColladaInstance::Joint{joint.name, std::nullopt};
        if (!named.node)
            throw Error("the skin " + inQuotes(colladaName(instance.skin.parent())) + " has a joint " +
                        inQuotes(named.name) + ", which is not in the scene");
        for (const auto& [vertex, weight] : joint.weights)
            part.influences.push_back({vertex, static_cast<std::uint32_t>(part.joints.size()), weight});
        part.joints.push_back({*named.node, joint.inverseBind});
    }
    return part;
}

/// A target has the polygons of its base, and so Assimp gives it the same vertices.
std::vector<MorphOffset> offsetsTo(const assimp::Triangles& target, const MeshPart& base, bool isRelative) {
    std::vector<MorphOffset> offsets;
    const bool hasNormals = !isRelative && !base.normals.empty() && !target.normals.empty();
    for (std::uint32_t vertex = 0; vertex < base.positions.size(); ++vertex) {
        const Eigen::Vector3d move =
            toEigen(target.positions[vertex]) - toEigen(isRelative ? Vec3{} : base.positions[vertex]);
        if (!move.isZero(0))
            offsets.push_back(
                {vertex, toVec3(move),
                 hasNormals ? toVec3(toEigen(target.normals[vertex]) - toEigen(base.normals[vertex])) : Vec3{}});
    }
    return offsets;
}

} // namespace

void readColladaMeshes(ColladaDocument& document, std::span<const ColladaInstance> instances, Detail detail,
                       Scene& scene) {
    const std::vector<bool> isCarried = findCarriedNodes(scene);
    std::vector<const ColladaInstance*> wanted;
    MeshOrder order;
    for (const ColladaInstance& instance : instances) {
        if (detail == Detail::Rig && !instance.skin && !isCarried[instance.node])
            continue;
        wanted.push_back(&instance);
        order.add(instance.geometry, instance.skin, instance.joints.size());
        for (const pugi::xml_node target : instance.morphTargets)
            order.add(target ? target : instance.geometry);
    }

    const std::vector<assimp::Node> read = order.read();
    std::set<std::size_t> unfitMorphs;
    ColladaMaterials materials(document, scene);
    for (const ColladaInstance* instance : wanted) {
        const bool isRelative = instance->morph.attribute("method").value() == std::string_view("RELATIVE");
        const std::vector<assimp::Triangles>& meshes = read[order.add(instance->geometry, instance->skin)].meshes;
        for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
            document.spend(meshes[mesh].positions.size() * (6 + instance->morphTargets.size()));
            MeshPart& part = scene.parts.emplace_back(partOf(meshes[mesh], *instance));
            if (detail == Detail::Looks)
                part.materials.assign(part.indices.size() / 3, materials.ofPrimitive(*instance, mesh));
            for (std::size_t i = 0; i < instance->morphTargets.size(); ++i) {
                const pugi::xml_node element = instance->morphTargets[i];
                const auto* target = element ? &read[order.add(element)].meshes : nullptr;
                if (target && target->size() == meshes.size() &&
                    (*target)[mesh].positions.size() == part.positions.size())
                    part.shapes.push_back({instance->firstMorph + i, offsetsTo((*target)[mesh], part, isRelative)});
                else
                    unfitMorphs.insert(instance->firstMorph + i);
            }
        }
    }
    if (!unfitMorphs.empty())
        scene.warnings.push_back("the mesh is shown and measured without " +
                                 counted(unfitMorphs.size(), "morph target") + " with other polygons than its own, " +
                                 "such as " + inQuotes(scene.morphs[*unfitMorphs.begin()].name));
    anchorUnweightedVertices(scene);
}

} // namespace posepress
