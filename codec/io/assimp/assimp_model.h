#pragma once

#include "codec/clip/mesh.h"

#include <tuple>
#include <type_traits>

/// What Assimp reads from a file, as it passes from the process that runs Assimp to the one that asked.
namespace posepress::assimp {

/// Its value is the worker's one argument.
enum class Task : char {
    /// One node for each model, and no animation.
    FbxMeshes = 'f',
    ColladaByName = 'n',
    /// Nodes are called by their IDs, which unlike names are unique.
    ColladaById = 'i',
};

struct Node {
    std::string name;
    int parent = noParent;
    Matrix matrix;
    std::vector<std::uint32_t> meshes;

    auto members() { return std::tie(name, parent, matrix, meshes); }
};

struct Joint {
    struct Weight {
        std::uint32_t vertex = 0;
        float weight = 0;
    };

    std::string node;
    Matrix inverseBind;
    std::vector<Weight> weights;

    auto members() { return std::tie(node, inverseBind, weights); }
};

struct Shape {
    std::string name;
    std::vector<MorphOffset> offsets;

    auto members() { return std::tie(name, offsets); }
};

struct Triangles {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<std::uint32_t> indices;
    std::vector<Joint> joints;
    std::vector<Shape> shapes;

    auto members() { return std::tie(positions, normals, indices, joints, shapes); }
};

struct Keys {
    std::string node;
    Channel channel = Channel::Rotation;
    std::vector<double> timesSeconds;
    std::vector<float> values;

    auto members() { return std::tie(node, channel, timesSeconds, values); }
};

struct Animation {
    std::string name;
    std::vector<Keys> tracks;
    std::uint32_t morphTrackCount = 0;

    auto members() { return std::tie(name, tracks, morphTrackCount); }
};

struct Model {
    /// Assimp puts the file's unit and up axis into a root that it adds.
    Matrix space;
    /// Depth first, without that root.
    std::vector<Node> nodes;
    std::vector<Triangles> meshes;
    std::vector<Animation> animations;

    auto members() { return std::tie(space, nodes, meshes, animations); }
};

/// Writes or reads a value, as the pipe does: `pipe.bytes(address, size)` moves memory, and `pipe.count(size)` gives
/// the size that a list is to have.
template <typename Pipe, typename Value>
void transfer(Pipe& pipe, Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
        pipe.bytes(&value, sizeof value);
    } else if constexpr (requires { value.members(); }) {
        std::apply([&pipe](auto&... members) { (transfer(pipe, members), ...); }, value.members());
    } else {
        value.resize(pipe.count(value.size()));
        if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
            pipe.bytes(value.data(), value.size() * sizeof(typename Value::value_type));
        } else {
            for (auto& element : value)
                transfer(pipe, element);
        }
    }
}

} // namespace posepress::assimp
