#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

/// How a mesh is coloured. No figure depends on it.
namespace posepress {

/// Red, green, blue and alpha, from 0 to 1, in linear light.
using LinearColour = std::array<float, 4>;

enum class TextureWrap : std::uint8_t { Repeat, Clamp, Mirror };

struct TextureSampling {
    TextureWrap across = TextureWrap::Repeat;
    TextureWrap down = TextureWrap::Repeat;
    bool isPixelated = false;

    bool operator==(const TextureSampling&) const = default;
    bool operator<(const TextureSampling& other) const {
        return std::tie(across, down, isPixelated) < std::tie(other.across, other.down, other.isPixelated);
    }
};

struct Texture {
    int width = 0;
    int height = 0;
    /// Four bytes a pixel, in sRGB, from the top left.
    std::vector<std::uint8_t> rgba;
    TextureSampling sampling;
};

enum class Opacity : std::uint8_t { Opaque, CutOut, Blended };

/// What triangles that are drawn together have in common.
struct Finish {
    /// An index into Looks::textures.
    std::optional<std::size_t> texture = std::nullopt;
    Opacity opacity = Opacity::Opaque;
    /// A cut-out has holes where its alpha is lower.
    float leastAlpha = 0;
    bool isOneSided = false;

    bool operator==(const Finish&) const = default;
    bool operator<(const Finish& other) const {
        return std::tie(texture, opacity, leastAlpha, isOneSided) <
               std::tie(other.texture, other.opacity, other.leastAlpha, other.isOneSided);
    }
};

struct CornerLook {
    /// From the texture's top left.
    std::array<float, 2> uv{};
    /// It multiplies the texture. Nothing where the file gives none, or its texture is missing.
    std::optional<LinearColour> colour = std::nullopt;

    bool operator==(const CornerLook&) const = default;
    bool operator<(const CornerLook& other) const { return std::tie(uv, colour) < std::tie(other.uv, other.colour); }
};

struct Looks {
    /// One for each of the mesh's indices, and one for each of its triangles. Both are empty for a plain mesh.
    std::vector<CornerLook> corners;
    std::vector<Finish> finishes;
    std::vector<Texture> textures;
    /// What is drawn plain, and why. Each names the file.
    std::vector<std::string> warnings;
};

} // namespace posepress
