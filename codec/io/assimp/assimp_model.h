#pragma once

#include "codec/clip/mesh.h"

#include <tuple>
#include <type_traits>

/// What Assimp reads from a file, as it passes from the process that runs Assimp to the one that asked.
namespace posepress::assimp {

/// The worker's one argument. Without it, it says what it is for and waits for no input.
inline constexpr const char* meshesArgument = "--meshes";

struct Joint {
    struct Weight {
        std::uint32_t vertex = 0;
        float weight = 0;
    };

    /// As the skin has it.
    std::string name;
    Matrix inverseBind;
    std::vector<Weight> weights;

    auto members() { return std::tie(name, inverseBind, weights); }
};

struct Triangles {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<std::uint32_t> indices;
    std::vector<Joint> joints;
    std::vector<std::array<float, 2>> uvs;

    auto members() { return std::tie(positions, normals, indices, joints, uvs); }
};

struct Node {
    /// One for each material.
    std::vector<Triangles> meshes;

    auto members() { return std::tie(meshes); }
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
