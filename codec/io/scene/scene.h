#pragma once

#include "codec/clip/asset.h"
#include "codec/clip/looks.h"

#include <filesystem>
#include <span>

namespace posepress {

class InputLog;

enum class Detail : std::uint8_t {
    /// Only what a skeleton moves.
    Rig,
    /// Also texture coordinates and materials, and scenery unless the file is glTF, which passes into a GLB as it is.
    Looks,
};

/// What a format's reader is given.
struct SourceFile {
    std::filesystem::path path;
    std::span<const std::uint8_t> bytes;
    /// For further files that it names.
    InputLog* log = nullptr;
    Detail detail = Detail::Rig;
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
    /// Only glTF numbers its nodes.
    std::optional<std::size_t> indexInFile = std::nullopt;
};

struct SceneMorph {
    std::string name;
    std::size_t node = 0;
    float restWeight = 0;
};

struct SceneImage {
    /// As the file has it, often from another machine.
    std::string path;
    /// If the file holds the image itself.
    std::string bytes = {};
    TextureSampling sampling = {};
};

struct SceneMaterial {
    std::string name;
    std::array<double, 4> colour{1, 1, 1, 1};
    std::optional<SceneImage> colourImage = std::nullopt;
    std::optional<SceneImage> normalImage = std::nullopt;
    /// Whether the alpha of the colour image counts.
    bool hasSeeThroughImage = false;
    /// Only glTF says these. Otherwise the alphas decide, and both sides are drawn.
    std::optional<Opacity> opacity = std::nullopt;
    float leastAlpha = 0;
    bool isOneSided = false;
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
    /// One for each position, or none. V runs upwards.
    std::vector<std::array<float, 2>> uvs = {};
    /// For each triangle an index into Scene::materials, or none at all.
    std::vector<std::optional<std::size_t>> materials = {};
    /// One for each position, or none.
    std::vector<LinearColour> colours = {};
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
    std::vector<SceneMaterial> materials;
};

} // namespace posepress
