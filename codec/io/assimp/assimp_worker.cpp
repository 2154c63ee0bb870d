// posepress-assimp: reads Collada from standard input with Assimp, and writes its meshes to standard output. Assimp can
// crash, hang or run out of memory on a damaged file, and here that ends only this process.

#include "codec/io/assimp/assimp_model.h"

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

Triangles readMesh(const aiMesh& mesh) {
    Triangles read;
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        read.positions.push_back(toVec3(mesh.mVertices[i]));
        if (mesh.HasNormals())
            read.normals.push_back(toVec3(mesh.mNormals[i]));
        if (mesh.HasTextureCoords(0))
            read.uvs.push_back({mesh.mTextureCoords[0][i].x, mesh.mTextureCoords[0][i].y});
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        if (face.mNumIndices == 3)
            read.indices.insert(read.indices.end(), face.mIndices, face.mIndices + 3);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        Joint& joint = read.joints.emplace_back(Joint{bone->mName.C_Str(), toMatrix(bone->mOffsetMatrix), {}});
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
            joint.weights.push_back({weight.mVertexId, weight.mWeight});
    }
    return read;
}

std::vector<Node> readNodes(const aiScene& scene) {
    std::vector<Node> nodes;
    for (const aiNode* node : std::span(scene.mRootNode->mChildren, scene.mRootNode->mNumChildren)) {
        Node& read = nodes.emplace_back();
        for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes))
            read.meshes.push_back(readMesh(*scene.mMeshes[mesh]));
    }
    return nodes;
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
    if (argc != 2 || argv[1] != std::string_view(meshesArgument)) {
        std::fputs("Posepress runs this program itself.\n", stderr);
        return 2;
    }
    const std::string file = readInput();
    limitResources(file.size());

    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFileFromMemory(file.data(), file.size(), aiProcess_Triangulate, "dae");
    if (!scene || !scene->mRootNode) {
        std::fputs(importer.GetErrorString(), stderr);
        return 1;
    }
    std::vector<Node> nodes = readNodes(*scene);
    Output output;
    transfer(output, nodes);
    return std::fflush(stdout) == 0 ? 0 : 1;
}
