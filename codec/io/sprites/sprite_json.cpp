#include "codec/io/sprites/sprite_json.h"

#include "codec/sprites/figures.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace posepress::sprites {
namespace {

/// Written as text, since a tree of a million quads would take many times the memory of the atlas.
template <typename Element>
std::string listOf(std::uint32_t count, const char* lineStart, const Element& element) {
    std::string text = "[";
    for (std::uint32_t index = 0; index < count; ++index)
        text.append(index > 0 ? "," : "").append(lineStart).append(element(index));
    return text + "]";
}

template <typename Value>
std::string field(const char* key, const Value& value) {
    if constexpr (std::is_same_v<Value, std::string>)
        return std::string("\"") + key + "\":" + value;
    else if constexpr (std::is_integral_v<Value> && !std::is_same_v<Value, bool>)
        return field(key, std::to_string(value));
    else
        return field(key, Json(value).dump());
}

std::string objectOf(std::initializer_list<std::string> fields, const char* separator = ",") {
    std::string text = "{";
    for (const std::string& each : fields)
        text.append(text.size() > 1 && !each.empty() ? separator : "").append(each);
    return text + "}";
}

std::string quadText(const runtime::SpriteQuad& quad, const runtime::SpriteFrame& frame) {
    static const std::string words[] = {"false", "true"};
    return objectOf({field("chunk", quad.chunk), field("x", std::lround(quad.left + frame.pivotX)),
                     field("y", std::lround(quad.top + frame.pivotY)), field("flip_x", words[quad.uLeft > quad.uRight]),
                     field("flip_y", words[quad.vTop > quad.vBottom])});
}

std::string frameText(const runtime::Sprites& sprites, std::uint32_t index) {
    const runtime::SpriteFrame frame = sprites.frame(index);
    const auto quad = [&](std::uint32_t place) { return quadText(sprites.quad({index}, place), frame); };
    return objectOf({field("name", frame.name), field("w", frame.width), field("h", frame.height),
                     field("duration_ms", std::max(1LL, std::llround(frame.durationSeconds * 1e3))),
                     field("duration_us", std::llround(frame.durationSeconds * 1e6)), field("pivot_x", frame.pivotX),
                     field("pivot_y", frame.pivotY), field("quads", listOf(frame.quadCount, "", quad))});
}

std::string animationText(const runtime::Sprites& sprites, std::uint32_t index) {
    const runtime::SpriteAnimation animation = sprites.animation(index);
    const auto step = [&](std::uint32_t place) { return std::to_string(sprites.frameOfStep(index, place)); };
    return objectOf({field("name", animation.name),
                     field("direction", directionNames()[static_cast<std::size_t>(animation.direction)]),
                     field("repeat", animation.repeatCount), field("frames", listOf(animation.stepCount, "", step))});
}

} // namespace

Json textureJson(const Texture& texture) {
    Json json{{"format", textureFormatNames()[static_cast<std::size_t>(texture.format)]}};
    if (texture.hasBlocks())
        json["block"] = describe(texture.block);
    json["mip_levels"] = texture.mipLevels;
    json["zstd"] = texture.usesZstd;
    return json;
}

std::string spritesJsonText(const runtime::Sprites& sprites, std::span<const Texture> textures) {
    const std::vector<std::uint32_t> useCounts = figuresOf(sprites).useCounts;
    const auto page = [&](std::uint32_t index) { return Json(sprites.page(index).fileName).dump(); };
    const auto pageSize = [&](std::uint32_t index) {
        return objectOf({field("w", sprites.page(index).width), field("h", sprites.page(index).height)});
    };
    const bool isKtx2 = std::ranges::any_of(textures, &Texture::isKtx2);
    const auto texture = [&](std::uint32_t index) { return textureJson(textures[index]).dump(); };
    const auto chunk = [&](std::uint32_t index) {
        const runtime::SpriteChunk each = sprites.chunk(index);
        return objectOf({field("page", each.page), field("x", each.x), field("y", each.y), field("w", each.width),
                         field("h", each.height), field("uses", useCounts[index])});
    };
    const auto frame = [&](std::uint32_t index) { return frameText(sprites, index); };
    const auto animation = [&](std::uint32_t index) { return animationText(sprites, index); };
    return objectOf({field("format", 1), field("alpha", alphaNames()[static_cast<std::size_t>(sprites.alpha())]),
                     field("gutter", sprites.gutterPixels()),

                     field("pages", listOf(sprites.pageCount(), "", page)),
                     field("page_sizes", listOf(sprites.pageCount(), "", pageSize)),
                     isKtx2 ? field("page_textures", listOf(sprites.pageCount(), "", texture)) : "",
                     field("animations", listOf(sprites.animationCount(), "\n  ", animation)),
                     field("chunks", listOf(sprites.chunkCount(), "\n  ", chunk)),
                     field("frames", listOf(sprites.frameCount(), "\n  ", frame))},
                    ",\n ") +
           "\n";
}

} // namespace posepress::sprites
