// posepress-assimp: reads a file from standard input with Assimp, and writes the model to standard output. Assimp can
// crash, hang or run out of memory on a damaged file, and here that ends only this process.

#include "codec/io/assimp/assimp_model.h"
#include "codec/io/scene/depth_first.h"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <cstdio>
#include <span>
#include <sys/resource.h>

namespace {

using namespace posepress;
using namespace posepress::assimp;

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

/// Assimp stores where vertices end up, not how far they move.
Shape readShape(const aiMesh& mesh, const aiAnimMesh& shape) {
    std::vector<MorphOffset> offsets;
    for (unsigned i = 0; shape.HasPositions() && i < std::min(mesh.mNumVertices, shape.mNumVertices); ++i) {
        const aiVector3D moved = shape.mVertices[i] - mesh.mVertices[i];
        const aiVector3D turned =
            mesh.HasNormals() && shape.HasNormals() ? shape.mNormals[i] - mesh.mNormals[i] : aiVector3D();
        if (moved != aiVector3D())
            offsets.push_back({i, toVec3(moved), toVec3(turned)});
    }
    return {shape.mName.C_Str(), std::move(offsets)};
}

Triangles readMesh(const aiMesh& mesh) {
    Triangles read;
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        read.positions.push_back(toVec3(mesh.mVertices[i]));
        if (mesh.HasNormals())
            read.normals.push_back(toVec3(mesh.mNormals[i]));
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        if (face.mNumIndices == 3)
            read.indices.insert(read.indices.end(), face.mIndices, face.mIndices + 3);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        Joint& joint = read.joints.emplace_back(Joint{bone->mName.C_Str(), toMatrix(bone->mOffsetMatrix), {}});
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
            joint.weights.push_back({weight.mVertexId, weight.mWeight});
    }
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes))
        read.shapes.push_back(readShape(mesh, *shape));
    return read;
}

std::array<float, 3> components(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

std::array<float, 4> components(const aiQuaternion& q) {
    return {q.x, q.y, q.z, q.w};
}

Animation readAnimation(const aiAnimation& animation) {
    Animation read{animation.mName.C_Str(), {}, animation.mNumMorphMeshChannels};
    for (const aiNodeAnim* node : std::span(animation.mChannels, animation.mNumChannels)) {
        const auto add = [&](Channel channel, const auto& keys) {
            if (keys.empty())
                return;
            Keys& track = read.tracks.emplace_back(Keys{node->mNodeName.C_Str(), channel, {}, {}});
            for (const auto& key : keys) {
                track.timesSeconds.push_back(key.mTime / animation.mTicksPerSecond);
                std::ranges::copy(components(key.mValue), std::back_inserter(track.values));
            }
        };
        add(Channel::Rotation, std::span(node->mRotationKeys, node->mNumRotationKeys));
        add(Channel::Translation, std::span(node->mPositionKeys, node->mNumPositionKeys));
        add(Channel::Scale, std::span(node->mScalingKeys, node->mNumScalingKeys));
    }
    return read;
}

Model readModel(const aiScene& scene) {
    Model model;
    model.space = toMatrix(scene.mRootNode->mTransformation);
    const auto childrenOf = [](const aiNode* node) {
        return std::vector<const aiNode*>(node->mChildren, node->mChildren + node->mNumChildren);
    };
    visitDepthFirst(childrenOf(scene.mRootNode), [&](const aiNode* node, int parent) {
        model.nodes.push_back({node->mName.C_Str(),
                               parent,
                               toMatrix(node->mTransformation),
                               {node->mMeshes, node->mMeshes + node->mNumMeshes}});
        return childrenOf(node);
    });
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes))
        model.meshes.push_back(readMesh(*mesh));
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations))
        model.animations.push_back(readAnimation(*animation));
    return model;
}

std::string readInput() {
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin))
        bytes.append(block.data(), count);
    return bytes;
}

/// Far more than a sound file of this size takes.
void limitResources(std::size_t fileBytes) {
    const auto limit = [](auto resource, rlim_t most) {
        const rlimit wanted{most, most};
        setrlimit(resource, &wanted);
    };
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_CPU, 10 + (fileBytes >> 18U));
    limit(RLIMIT_AS, (rlim_t{1} << 30U) + 400 * fileBytes);
}

struct Output {
    static void bytes(const void* address, std::size_t size) {
        if (size > 0)
            std::fwrite(address, 1, size, stdout);
    }
    static std::size_t count(std::size_t size) {
        bytes(&size, sizeof size);
        return size;
    }
};

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("Posepress runs this program itself.\n", stderr);
        return 2;
    }
    const auto task = static_cast<Task>(argv[1][0]);
    const std::string file = readInput();
    limitResources(file.size());

    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, task == Task::ColladaByName);
    for (const char* unwanted : {AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS,
                                 AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
                                 AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS})
        importer.SetPropertyBool(unwanted, false);
    const aiScene* scene = importer.ReadFileFromMemory(file.data(), file.size(), aiProcess_Triangulate,
                                                       task == Task::FbxMeshes ? "fbx" : "dae");
    if (!scene || !scene->mRootNode) {
        std::fputs(importer.GetErrorString(), stderr);
        return 1;
    }
    Model model = readModel(*scene);
    Output output;
    transfer(output, model);
    return std::fflush(stdout) == 0 ? 0 : 1;
}
