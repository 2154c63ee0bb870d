#pragma once

#include <string>

/// Small files with materials.
namespace posepress::testing {

/// A skinned square of two triangles, of which the second has a texture.
[[nodiscard]] std::string squareFbx(const std::string& texturePath);
/// An arm, and a square of scenery, "wall", with the texture "my skin.png".
[[nodiscard]] std::string paintedCollada();
/// A square "body" of one metre that faces +Z and sways, with this material and the image "paint.png". On its socket
/// are a green "sword", and in the same place a "pike" twice as long. Behind it stands a blue "cape", twice as wide.
[[nodiscard]] std::string
guardGltf(const std::string& material = R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}})");
/// Two pixels side by side, as ARGB.
[[nodiscard]] std::string pngOf(unsigned left, unsigned right);

} // namespace posepress::testing
