#include "codec/sprites/patch_split.h"

#include "codec/sprites/lattice.h"

#include <utility>

namespace posepress::sprites {
namespace {

/// Where a rectangle of a stored patch lands in the frame.
Rect landingOf(const Rect& rect, Size patch, const Placement& placement) {
    return Rect::at(placement.x + (flipsX(placement.flip) ? patch.width - rect.right : rect.left),
                    placement.y + (flipsY(placement.flip) ? patch.height - rect.bottom : rect.top), rect.size());
}

} // namespace

void splitPatch(Cut& cut, std::uint32_t patch, std::int64_t mostPixels, const Settings& settings) {
    const int gutter = settings.gutterPixels;
    const Image whole = cut.patches[patch];
    const bool isWide = whole.width() >= whole.height();
    const int length = isWide ? whole.width() : whole.height();
    const int cell = isWide ? settings.texture.cell().width : settings.texture.cell().height;
    // Below this, the new gutters and padding cost more than a finer choice can save.
    if (whole.size().area() <= mostPixels || length < 4 * (cell + 2 * gutter))
        return;
    // The first part ends with a cell, gutter and all.
    const Line line{isWide ? Axis::X : Axis::Y, (length / 2 + gutter) / cell * cell - gutter};
    const std::array<Rect, 2> insides = line.split(whole.rect().grown(-gutter));
    const std::array numbers{patch, static_cast<std::uint32_t>(cut.patches.size())};
    cut.patches[patch] = whole.cropped(insides[0].grown(gutter));
    cut.patches.push_back(whole.cropped(insides[1].grown(gutter)));

    for (std::vector<Piece>& pieces : cut.pieces) {
        for (const Piece& piece : std::exchange(pieces, {})) {
            if (piece.source.patch != patch) {
                pieces.push_back(piece);
                continue;
            }
            for (std::size_t side = 0; side < insides.size(); ++side) {
                const Rect inside = landingOf(insides[side], whole.size(), piece.source);
                if (const Rect area = piece.area.within(inside); !area.isEmpty())
                    pieces.push_back(
                        {area, {numbers[side], piece.source.flip, inside.left - gutter, inside.top - gutter}});
            }
        }
    }
    for (const std::uint32_t part : numbers)
        splitPatch(cut, part, mostPixels, settings);
}

} // namespace posepress::sprites
