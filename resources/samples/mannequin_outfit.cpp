#include "codec/io/glb/glb_file.h"
#include "codec/io/gltf/glb_writer.h"
#include "codec/io/sprites/image_file.h"
#include "resources/samples/loft.h"
#include "resources/samples/mannequin.h"

namespace posepress::samples {
namespace mannequin {
namespace {

using sprites::makePixel;
using sprites::Pixel;

constexpr int textureSide = 512;
constexpr double paintedHeight = 1.8;
/// The body goes round from front to back over this share of the texture's width. The arms and the shield have the
/// rest.
constexpr double bodyShare = 0.3;
constexpr double bodyStart = 0.1;
constexpr float armColumn = 0.65F;
constexpr float shieldColumn = 0.9F;
constexpr double shieldRadius = 0.14;

constexpr Pixel skin = makePixel(226, 176, 142, 255);
constexpr Pixel hair = makePixel(84, 54, 36, 255);
constexpr Pixel shirt = makePixel(232, 226, 208, 255);
constexpr Pixel trim = makePixel(58, 96, 164, 255);
constexpr Pixel leather = makePixel(104, 68, 44, 255);
constexpr Pixel brass = makePixel(214, 172, 74, 255);
constexpr Pixel trousers = makePixel(78, 88, 108, 255);

/// `turn` is 0 at the front and 1 at the back.
Pixel headColour(double turn, double height) {
    if (height > 1.705 - 0.13 * ease(0.25, 0.7, turn))
        return hair;
    const bool isEye = std::hypot((turn - 0.105) / 0.03, (height - 1.652) / 0.007) < 1;
    const bool isBrow = std::abs(turn - 0.11) < 0.05 && std::abs(height - 1.672) < 0.003;
    const bool isMouth = turn < 0.07 && std::abs(height - 1.575) < 0.003;
    return isEye || isBrow || isMouth ? hair : skin;
}

Pixel bodyColour(double turn, double height) {
    if (height > 1.49)
        return headColour(turn, height);
    if (height > 1.03)
        return height > 1.465 || std::abs(height - 1.3) < 0.035 || std::abs(height - 1.23) < 0.012 ? trim : shirt;
    if (height > 0.985)
        return turn < 0.07 ? brass : leather;
    return height > 0.27 ? trousers : height > 0.24 ? brass : leather;
}

/// `reach` is 0 in the middle and 1 at the rim.
Pixel shieldColour(double reach) {
    return reach < 0.25 || reach > 0.9 ? brass : reach < 0.6 ? shirt : trim;
}

sprites::Image paintTexture() {
    sprites::Image image({textureSide, textureSide});
    for (int y = 0; y < textureSide; ++y) {
        const double down = (y + 0.5) / textureSide;
        const double height = (1 - down) * paintedHeight;
        for (int x = 0; x < textureSide; ++x) {
            const double across = (x + 0.5) / textureSide;
            image.row(y)[x] = across < 0.5    ? bodyColour(std::abs(across - bodyStart) / bodyShare, height)
                              : across > 0.8  ? shieldColour(down)
                              : height > 1.27 ? shirt
                              : height > 1.24 ? trim
                                              : skin;
        }
    }
    return image;
}

/// Left and right are alike, so that there is no seam.
std::vector<float> bodyUvs(const Rig& rig, const Mesh& mesh) {
    std::vector<bool> isArm;
    for (const Bone& bone : rig.bones)
        isArm.push_back(bone.name.ends_with("UpperArm") ||
                        (bone.parent != noParent && isArm[static_cast<std::size_t>(bone.parent)]));
    std::vector<float> uvs;
    for (const Vertex& vertex : mesh.vertices) {
        const auto [x, y, z] = vertex.position;
        const double turn = std::atan2(std::abs(x), z) / std::numbers::pi;
        uvs.push_back(isArm[mesh.strongestJoint(vertex).bone] ? armColumn
                                                              : static_cast<float>(bodyStart + turn * bodyShare));
        uvs.push_back(static_cast<float>(1 - y / paintedHeight));
    }
    return uvs;
}

std::size_t addFloats(GlbFile& file, const std::vector<float>& floats, std::size_t width, Json accessor = {}) {
    accessor["componentType"] = GltfComponent::Float;
    accessor["type"] = "VEC" + std::to_string(width);
    accessor["count"] = floats.size() / width;
    return file.addAccessor<float>(floats, accessor);
}

/// A round shield about the Z axis.
Json shieldPrimitive(GlbFile& file) {
    Rig rig;
    addBone(rig, "Shield", "", {0, 0, 0});
    Mesh mesh = bindToRest(rig);
    addLoft(mesh, rig,
            {.space = "Shield",
             .axis = Loft::Axis::Forward,
             .sections = {{0, shieldRadius, shieldRadius}, {0.008, shieldRadius, shieldRadius}},
             .domes = {0.002, 0.03},
             .firstBone = "Shield",
             .handovers = {},
             .sides = 24,
             .ringsPerSection = 1});
    std::vector<float> positions;
    std::vector<float> uvs;
    Eigen::AlignedBox3d box;
    for (const Vertex& vertex : mesh.vertices) {
        const auto [x, y, z] = vertex.position;
        positions.insert(positions.end(), {x, y, z});
        uvs.insert(uvs.end(), {shieldColumn, static_cast<float>(0.01 + 0.98 * std::hypot(x, y) / shieldRadius)});
        box.extend(toEigen(vertex.position));
    }
    const auto corner = [](const Vector3d& point) { return std::array{point.x(), point.y(), point.z()}; };
    const Json indices{
        {"componentType", GltfComponent::UnsignedInt}, {"type", "SCALAR"}, {"count", mesh.indices.size()}};
    return {{"attributes",
             {{"POSITION", addFloats(file, positions, 3, {{"min", corner(box.min())}, {"max", corner(box.max())}})},
              {"TEXCOORD_0", addFloats(file, uvs, 2)}}},
            {"indices", file.addAccessor<std::uint32_t>(mesh.indices, indices)},
            {"material", 0}};
}

} // namespace
} // namespace mannequin

std::vector<std::uint8_t> dressedMannequinGlb() {
    using namespace mannequin;
    const auto [rig, mesh, clips] = makeMannequin();
    const Bytes bare = toGlb(rig, clips, mesh);
    GlbFile file(GltfDocument({"mannequin.glb", bare}));

    file.add("images",
             {{"name", "outfit"}, {"mimeType", "image/png"}, {"bufferView", file.addView(encodePng(paintTexture()))}});
    file.add("textures", {{"source", 0}});
    file.add("materials", {{"name", "Outfit"},
                           {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}, {"metallicFactor", 0}}}});
    const std::size_t uvs = addFloats(file, bodyUvs(rig, mesh), 2);
    Json& body = file.json["meshes"][0]["primitives"][0];
    body["attributes"]["TEXCOORD_0"] = uvs;
    body["material"] = 0;
    file.json["nodes"].back()["name"] = "Figure";

    // It is strapped to the outside of the forearm.
    const Quaterniond turn = turnDegrees({0, 90, 0});
    const std::size_t shield =
        file.add("nodes", {{"name", "Shield"},
                           {"mesh", file.add("meshes", {{"primitives", Json::array({shieldPrimitive(file)})}})},
                           {"translation", {0.04, -0.14, 0}},
                           {"rotation", {turn.x(), turn.y(), turn.z(), turn.w()}}});
    file.json["nodes"][boneIndex(rig, left.bone("Forearm"))]["children"].push_back(shield);
    return file.bytes();
}

} // namespace posepress::samples
