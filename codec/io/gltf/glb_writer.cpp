#include "codec/io/gltf/glb_writer.h"

#include "codec/core/error.h"
#include "codec/io/gltf/glb_animation.h"
#include "codec/io/gltf/glb_buffer.h"
#include "codec/io/text.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <sstream>

namespace posepress {
namespace {

int addNode(tinygltf::Model& model, std::string_view name, int parent) {
    tinygltf::Node node;
    node.name = name;
    const int index = addItem(model.nodes, std::move(node));
    if (parent != noParent)
        model.nodes[static_cast<std::size_t>(parent)].children.push_back(index);
    return index;
}

/// Returns the node that all bones descend from.
int addBones(tinygltf::Model& model, const Rig& rig) {
    std::vector<int> roots;
    for (const Bone& bone : rig.bones) {
        const int index = addNode(model, bone.name, bone.parent);
        const auto& [rotation, translation, scale] = bone.rest;
        tinygltf::Node& node = model.nodes.back();
        node.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
        node.translation = {translation.x, translation.y, translation.z};
        node.scale = {scale.x, scale.y, scale.z};
        if (bone.parent == noParent)
            roots.push_back(index);
    }
    if (roots.size() == 1)
        return roots.front();
    // The joints of a skin must have a common root.
    const int commonRoot = addNode(model, "posepress_root", noParent);
    model.nodes.back().children = roots;
    return commonRoot;
}

/// The mesh's joints come first, so that its vertices keep their indices.
void addSkin(tinygltf::Model& model, const Rig& rig, const Mesh& mesh) {
    tinygltf::Skin skin;
    std::vector<float> inverseBinds;
    std::vector<bool> isListed(rig.bones.size());
    const auto addJoint = [&](const SkinJoint& joint) {
        const auto bone = static_cast<int>(joint.bone);
        // A skin may list a node only once, so a bone's second binding gets a child that coincides with it.
        skin.joints.push_back(
            isListed[joint.bone] ? addNode(model, "binding" + std::to_string(skin.joints.size()), bone) : bone);
        isListed[joint.bone] = true;
        inverseBinds.insert(inverseBinds.end(), std::begin(joint.inverseBind.m), std::end(joint.inverseBind.m));
    };
    std::ranges::for_each(mesh.joints, addJoint);
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone)
        if (!isListed[bone])
            addJoint({bone, {}});
    if (!mesh.vertices.empty())
        skin.inverseBindMatrices = addAccessor(model, inverseBinds, TINYGLTF_TYPE_MAT4, AccessorUse::Matrices);
    model.skins.push_back(std::move(skin));
}

/// Adds POSITION and NORMAL for vertices or morph offsets.
template <typename Point>
std::map<std::string, int> addPoints(tinygltf::Model& model, const std::vector<Point>& points) {
    std::vector<float> positions;
    std::vector<float> normals;
    for (const Point& point : points) {
        positions.insert(positions.end(), {point.position.x, point.position.y, point.position.z});
        normals.insert(normals.end(), {point.normal.x, point.normal.y, point.normal.z});
    }
    return {{"POSITION", addAccessor(model, positions, TINYGLTF_TYPE_VEC3, AccessorUse::Positions)},
            {"NORMAL", addAccessor(model, normals, TINYGLTF_TYPE_VEC3, AccessorUse::VertexData)}};
}

tinygltf::Primitive skinnedTriangles(tinygltf::Model& model, const Mesh& mesh) {
    std::vector<std::uint16_t> joints;
    std::vector<float> weights;
    for (const Vertex& vertex : mesh.vertices) {
        for (std::size_t i = 0; i < vertex.joints.size(); ++i) {
            joints.push_back(vertex.weights[i] > 0 ? vertex.joints[i] : 0);
            weights.push_back(vertex.weights[i]);
        }
    }
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes = addPoints(model, mesh.vertices);
    primitive.attributes["JOINTS_0"] = addAccessor(model, joints, TINYGLTF_TYPE_VEC4, AccessorUse::VertexData);
    primitive.attributes["WEIGHTS_0"] = addAccessor(model, weights, TINYGLTF_TYPE_VEC4, AccessorUse::VertexData);
    primitive.indices = addAccessor(model, mesh.indices, TINYGLTF_TYPE_SCALAR, AccessorUse::Indices);
    for (const std::vector<MorphOffset>& offsets : mesh.morphOffsets) {
        std::vector<MorphOffset> everyVertex(mesh.vertices.size());
        for (const MorphOffset& offset : offsets)
            everyVertex[offset.vertex] = offset;
        primitive.targets.push_back(addPoints(model, everyVertex));
    }
    return primitive;
}

tinygltf::Primitive singlePoint(tinygltf::Model& model, std::size_t targetCount) {
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_POINTS;
    primitive.attributes["POSITION"] =
        addAccessor(model, std::array<float, 3>{}, TINYGLTF_TYPE_VEC3, AccessorUse::Positions);
    primitive.targets.assign(targetCount, primitive.attributes);
    return primitive;
}

int addMesh(tinygltf::Model& model, tinygltf::Primitive primitive, const Rig& rig,
            std::span<const std::size_t> morphs) {
    tinygltf::Mesh mesh;
    mesh.primitives.push_back(std::move(primitive));
    tinygltf::Value::Array names;
    for (const std::size_t morph : morphs) {
        mesh.weights.push_back(rig.morphs[morph].restWeight);
        names.emplace_back(rig.morphs[morph].name);
    }
    if (!names.empty())
        mesh.extras = tinygltf::Value(tinygltf::Value::Object{{"targetNames", tinygltf::Value(std::move(names))}});
    return addItem(model.meshes, std::move(mesh));
}

MorphsByNode addSkinnedMesh(tinygltf::Model& model, const Rig& rig, const Mesh& mesh) {
    std::vector<std::size_t> morphs(rig.morphs.size());
    std::iota(morphs.begin(), morphs.end(), std::size_t{0});
    const int node = addNode(model, "Mesh", noParent);
    model.nodes.back().mesh = addMesh(model, skinnedTriangles(model, mesh), rig, morphs);
    model.nodes.back().skin = 0;
    model.scenes.front().nodes.push_back(node);
    return {{node, morphs}};
}

MorphsByNode addPlaceholderMeshes(tinygltf::Model& model, const Rig& rig) {
    MorphsByNode morphsByNode;
    for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph)
        morphsByNode[static_cast<int>(rig.morphs[morph].bone)].push_back(morph);
    for (const auto& [node, morphs] : morphsByNode)
        model.nodes[static_cast<std::size_t>(node)].mesh =
            addMesh(model, singlePoint(model, morphs.size()), rig, morphs);
    return morphsByNode;
}

Bytes serialize(const tinygltf::Model& model) {
    std::ostringstream stream;
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, stream, /*prettyPrint=*/false, /*writeBinary=*/true))
        throw Error("the GLB could not be put together");
    const std::span<const std::uint8_t> bytes = asBytes(stream.view());
    if (bytes.size() > std::numeric_limits<std::uint32_t>::max())
        throw Error("the animation is larger than the 4 GiB that a GLB can hold");
    return {bytes.begin(), bytes.end()};
}

} // namespace

Bytes toGlb(const Rig& rig, std::size_t clipCount, const std::function<UnpackedClip(std::size_t)>& clipAt,
            const Mesh& mesh) {
    tinygltf::Model model;
    model.asset.version = "2.0";
    model.asset.generator = "Posepress";
    model.defaultScene = 0;
    model.scenes.emplace_back().nodes.push_back(addBones(model, rig));
    addSkin(model, rig, mesh);
    const MorphsByNode morphs =
        mesh.vertices.empty() ? addPlaceholderMeshes(model, rig) : addSkinnedMesh(model, rig, mesh);
    for (std::size_t clip = 0; clip < clipCount; ++clip)
        addAnimation(model, rig, morphs, clipAt(clip));
    return serialize(model);
}

} // namespace posepress
