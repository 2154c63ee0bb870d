#include "codec/sprites/render.h"

#include <cmath>

namespace posepress::sprites {
namespace {

/// Graphics cards, too, blend texels in 256 steps.
constexpr unsigned blendSteps = 256;

/// The two texels that a column or row of the target blends.
struct Tap {
    int first;
    int second;
    unsigned weight;
};

struct Taps {
    int start = 0;
    std::vector<Tap> list;
};

/// One axis of a quad: its edges in the target's pixels, and the texture coordinates there.
struct Span {
    double from;
    double to;
    float textureFrom;
    float textureTo;
};

Taps tapsOf(const Span& span, int targetSize, int textureSize, const View& view) {
    const double texelPixels = 1 << view.mipLevel;
    const auto pixelAt = [&](double edge) {
        return static_cast<int>(std::clamp(std::ceil(edge - 0.5), 0.0, static_cast<double>(targetSize)));
    };
    const auto clamped = [&](double texel) { return static_cast<int>(std::clamp(texel, 0.0, textureSize - 1.0)); };
    // Edges lie between the page's pixels. Rounding only undoes the division that made them floats.
    const double from = std::round(double{span.textureFrom} * textureSize * texelPixels);
    const double to = std::round(double{span.textureTo} * textureSize * texelPixels);
    Taps taps{pixelAt(span.from), {}};
    for (int pixel = taps.start; pixel < pixelAt(span.to); ++pixel) {
        const double along = (pixel + 0.5 - span.from) / (span.to - span.from) * std::abs(to - from);
        if (view.filter == Filter::Nearest) {
            // The nudge settles a centre that lies on the edge of a texel the same way in every quad.
            const double whole = std::min(std::floor(along + 1e-6), std::abs(to - from) - 1);
            const int texel = clamped((to > from ? from + whole : from - 1 - whole) / texelPixels);
            taps.list.push_back({texel, texel, 0});
        } else {
            const double centre = (to > from ? from + along : from - along) / texelPixels - 0.5;
            const double first = std::floor(centre);
            taps.list.push_back({clamped(first), clamped(first + 1),
                                 static_cast<unsigned>(std::lround((centre - first) * blendSteps))});
        }
    }
    return taps;
}

Pixel blended(const Pixel* upper, const Pixel* lower, const Tap& column, unsigned rowWeight) {
    Pixel result = 0;
    for (int channel = 0; channel < channelCount; ++channel) {
        const auto along = [&](const Pixel* row) {
            return channelOf(row[column.first], channel) * (blendSteps - column.weight) +
                   channelOf(row[column.second], channel) * column.weight;
        };
        const unsigned sum = along(upper) * (blendSteps - rowWeight) + along(lower) * rowWeight;
        result |= (sum + blendSteps * blendSteps / 2) / (blendSteps * blendSteps) << (8 * channel);
    }
    return result;
}

} // namespace

View View::ofFrame(const runtime::SpriteFrame& frame) {
    return {{static_cast<int>(frame.width), static_cast<int>(frame.height)}, frame.pivotX, frame.pivotY};
}

void drawQuad(Image& target, const runtime::SpriteQuad& quad, const Image& texture, const View& view) {
    const Taps columns =
        tapsOf({view.pivotX + quad.left * view.scale, view.pivotX + quad.right * view.scale, quad.uLeft, quad.uRight},
               target.width(), texture.width(), view);
    const Taps rows =
        tapsOf({view.pivotY + quad.top * view.scale, view.pivotY + quad.bottom * view.scale, quad.vTop, quad.vBottom},
               target.height(), texture.height(), view);
    int y = rows.start;
    for (const Tap& row : rows.list) {
        const Pixel* upper = texture.row(row.first);
        const Pixel* lower = texture.row(row.second);
        std::ranges::transform(columns.list, target.row(y++) + columns.start, [&](const Tap& column) {
            return view.filter == Filter::Nearest ? upper[column.first] : blended(upper, lower, column, row.weight);
        });
    }
}

Image renderPose(const Atlas& atlas, runtime::SpritePose pose, const View& view) {
    return renderPose(atlas.sprites, atlas.pages, pose, view);
}

Image renderPose(const runtime::Sprites& sprites, std::span<const Image> pages, runtime::SpritePose pose,
                 const View& view) {
    Image target(view.target);
    std::vector<runtime::SpriteQuad> quads(sprites.frame(pose.frame).quadCount);
    sprites.quads(pose, quads.data(), static_cast<std::uint32_t>(quads.size()));
    for (const runtime::SpriteQuad& quad : quads)
        drawQuad(target, quad, pages[quad.page], view);
    return target;
}

Image renderWhole(const Image& frame, Point pivot, Flip flip, const View& view) {
    const float right = static_cast<float>(frame.width()) - pivot.x;
    const float bottom = static_cast<float>(frame.height()) - pivot.y;
    const bool x = flipsX(flip);
    const bool y = flipsY(flip);
    Image target(view.target);
    drawQuad(target,
             {x ? -right : -pivot.x, y ? -bottom : -pivot.y, x ? pivot.x : right, y ? pivot.y : bottom, x ? 1.0F : 0.0F,
              y ? 1.0F : 0.0F, x ? 0.0F : 1.0F, y ? 0.0F : 1.0F},
             frame, view);
    return target;
}

int largestDifference(const Image& original, const Image& rebuilt) {
    int largest = 0;
    for (std::size_t index = 0; index < original.pixels().size(); ++index)
        largest = std::max(largest, visibleDifference(original.pixels()[index], rebuilt.pixels()[index]));
    return largest;
}

} // namespace posepress::sprites
