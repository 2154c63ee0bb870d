#include "codec/io/assimp/assimp_scene.h"

#include "codec/core/error.h"
#include "codec/io/scene/depth_first.h"
#include "codec/io/text.h"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>

namespace posepress {
namespace {

Vec3 toVec3(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

Matrix toMatrix(const aiMatrix4x4& rowMajor) {
    Matrix matrix;
    for (unsigned row = 0; row < 4; ++row)
        for (unsigned column = 0; column < 4; ++column)
            matrix.m[column * 4 + row] = rowMajor[row][column];
    return matrix;
}

std::uint32_t checkedVertex(const aiMesh& mesh, unsigned vertex) {
    if (vertex >= mesh.mNumVertices)
        throw Error("a mesh refers to a vertex that does not exist");
    return vertex;
}

MeshPart readTriangles(const aiMesh& mesh) {
    MeshPart part;
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        part.positions.push_back(toVec3(mesh.mVertices[i]));
        if (mesh.HasNormals())
            part.normals.push_back(toVec3(mesh.mNormals[i]));
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        if (face.mNumIndices == 3)
            for (const unsigned vertex : std::span(face.mIndices, 3))
                part.indices.push_back(checkedVertex(mesh, vertex));
    return part;
}

/// Assimp stores where vertices end up, not how far they move.
std::vector<MorphOffset> readOffsets(const aiMesh& mesh, const aiAnimMesh& shape) {
    std::vector<MorphOffset> offsets;
    for (unsigned i = 0; shape.HasPositions() && i < std::min(mesh.mNumVertices, shape.mNumVertices); ++i) {
        const aiVector3D moved = shape.mVertices[i] - mesh.mVertices[i];
        const aiVector3D turned =
            mesh.HasNormals() && shape.HasNormals() ? shape.mNormals[i] - mesh.mNormals[i] : aiVector3D();
        if (moved != aiVector3D())
            offsets.push_back({i, toVec3(moved), toVec3(turned)});
    }
    return offsets;
}

void readShapes(const aiMesh& mesh, std::span<const SceneMorph> morphs, MeshPart& part) {
    for (std::size_t morph = 0; morph < morphs.size(); ++morph) {
        // In-between shapes share the morph's name, and the last is the one at full weight.
        const aiAnimMesh* full = nullptr;
        for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes))
            if (morphs[morph].node == part.node && morphs[morph].name == shape->mName.C_Str())
                full = shape;
        if (full)
            part.shapes.push_back({morph, readOffsets(mesh, *full)});
    }
}

} // namespace

void checkAssimpDepth(int depth) {
    constexpr int maxDepth = 1024;
    if (depth > maxDepth)
        throw Error("its nodes are nested more than " + std::to_string(maxDepth) + " deep");
}

AssimpScene::AssimpScene(const SourceFile& file, AssimpTask task) : importer_(std::make_unique<Assimp::Importer>()) {
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, task == AssimpTask::ColladaByName);
    for (const char* unwanted : {AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS,
                                 AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
                                 AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS})
        importer_->SetPropertyBool(unwanted, false);

    const aiScene* scene = importer_->ReadFileFromMemory(file.bytes.data(), file.bytes.size(), aiProcess_Triangulate,
                                                         task == AssimpTask::FbxMeshes ? "fbx" : "dae");
    if (!scene || !scene->mRootNode)
        throw Error("Assimp cannot read it: " + toUtf8(importer_->GetErrorString()));
    listNodes();
}

AssimpScene::~AssimpScene() = default;

const aiScene& AssimpScene::scene() const {
    return *importer_->GetScene();
}

Matrix AssimpScene::matrixOf(const aiNode& node) {
    return toMatrix(node.mTransformation);
}

void AssimpScene::listNodes() {
    const auto childrenOf = [](const aiNode* node) {
        return std::vector<const aiNode*>(node->mChildren, node->mChildren + node->mNumChildren);
    };
    visitDepthFirst(childrenOf(scene().mRootNode), [&](const aiNode* node, int parent) {
        nodesByName_[node->mName.C_Str()].push_back(nodes_.size());
        nodes_.push_back({node, parent});
        return childrenOf(node);
    });
}

std::size_t AssimpScene::findNode(const std::string& name) const {
    const auto found = nodesByName_.find(name);
    if (found == nodesByName_.end())
        throw Error("the file refers to a node " + inQuotes(name) + ", which does not exist");
    if (found->second.size() > 1)
        throw Error(counted(found->second.size(), "node") + " are named " + inQuotes(name) +
                    "; give each its own name");
    return found->second.front();
}

void AssimpScene::readSkin(const aiMesh& mesh, MeshPart& part) const {
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const auto joint = static_cast<std::uint32_t>(part.joints.size());
        part.joints.push_back({findNode(bone->mName.C_Str()), toMatrix(bone->mOffsetMatrix)});
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
            part.influences.push_back({checkedVertex(mesh, weight.mVertexId), joint, weight.mWeight});
    }
}

std::vector<MeshPart> AssimpScene::meshParts(std::span<const SceneMorph> morphs) const {
    std::vector<MeshPart> parts;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        for (const unsigned index : std::span(nodes_[i].node->mMeshes, nodes_[i].node->mNumMeshes)) {
            const aiMesh& mesh = *scene().mMeshes[index];
            MeshPart& part = parts.emplace_back(readTriangles(mesh));
            part.node = i;
            readSkin(mesh, part);
            readShapes(mesh, morphs, part);
        }
    }
    return parts;
}

} // namespace posepress
