#pragma once

#include "codec/clip/asset.h"

#include <filesystem>
#include <span>

namespace posepress {

class InputLog;

/// What a format's reader is given.
struct SourceFile {
    std::filesystem::path path;
    std::span<const std::uint8_t> bytes;
    /// For further files that it names.
    InputLog* log = nullptr;
};

/// The rate of a clip whose file states none. It is then found from the keys.
inline constexpr double unstatedFps = 0;

enum class NodeRole : std::uint8_t {
    /// A group, a socket or an end bone.
    Empty,
    /// Used by a skin, or marked as a joint by the file.
    Joint,
    Geometry,
    /// A camera, a light or a control of a rig.
    Accessory,
};

struct SceneNode {
    /// May be empty, repeated, or in another encoding than UTF-8.
    std::string name;
    int parent = noParent;
    NodeRole role = NodeRole::Empty;
    Transform rest = {};
    std::optional<Vec3> tip = std::nullopt;
};

struct SceneMorph {
    std::string name;
    std::size_t node = 0;
    float restWeight = 0;
};

/// Triangles in the space of one node. Readers check every index in it.
struct MeshPart {
    struct Joint {
        std::size_t node = 0;
        Matrix inverseBind;
    };
    struct Influence {
        std::uint32_t vertex = 0;
        /// An index into `joints`.
        std::uint32_t joint = 0;
        float weight = 0;
    };
    struct Shape {
        /// An index into Scene::morphs.
        std::size_t morph = 0;
        std::vector<MorphOffset> offsets;
    };

    std::size_t node = 0;
    std::vector<Vec3> positions;
    /// One for each position, or none.
    std::vector<Vec3> normals;
    std::vector<std::uint32_t> indices;
    /// Empty for a rigid part.
    std::vector<Joint> joints;
    std::vector<Influence> influences;
    std::vector<Shape> shapes;
};

/// The directions in a file's space that become X, Y and Z.
struct Axes {
    Vec3 right{1, 0, 0};
    Vec3 up{0, 1, 0};
    Vec3 front{0, 0, 1};
};

/// A file's contents in its own units and axes: what every reader makes, and toAsset finishes.
struct Scene {
    /// Parents come before their children.
    std::vector<SceneNode> nodes;
    std::vector<SceneMorph> morphs;
    std::vector<MeshPart> parts;
    /// Their tracks point into `nodes` and `morphs`.
    std::vector<SourceClip> clips;
    double metresPerUnit = 1;
    UnitOrigin unitOrigin = UnitOrigin::File;
    Axes axes;
    /// Without the file's name.
    std::vector<std::string> warnings;
};

} // namespace posepress
