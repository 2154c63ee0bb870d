#include "codec/sprites/cut.h"
#include "codec/sprites/patch_store.h"
#include "codec/sprites/working_frame.h"

namespace posepress::sprites {

std::optional<Cut> cutByGrid(std::span<const Picture> pictures, const GridPlan& plan, const Settings& settings,
                             const Work& work) {
    const bool isPlain = plan.style == GridStyle::Plain;
    Cut cut;
    PatchStore store(cut.patches, isPlain ? PatchStore::Mirrors::Differ : PatchStore::Mirrors::Match,
                     settings.tolerance);
    std::vector<Piece> pieces;
    double quadCount = 0;
    for (const Picture& picture : pictures) {
        const WorkingFrame frame(*picture.image, settings);
        const Rect whole = frame.needed.rect();
        pieces.clear();
        for (int y = whole.top; y < whole.bottom; y += plan.cell.height) {
            work.throwIfCancelled();
            for (int x = whole.left; x < whole.right; x += plan.cell.width) {
                const Rect cell = Rect::at(x, y, plan.cell).within(whole);
                if (!frame.needed.any(cell))
                    continue;
                const Rect area = isPlain ? cell : frame.needed.bounds(cell);
                pieces.push_back({area, store.place(frame.pixels, area.grown(settings.gutterPixels))});
            }
        }
        cut.pieces.push_back(pieces);
        quadCount += static_cast<double>(pieces.size()) * picture.frameCount;
        if (static_cast<double>(store.pixelCount()) + plan.quadPricePixels * quadCount >= plan.costToBeatPixels)
            return std::nullopt;
        if (work.progress)
            work.progress(static_cast<double>(cut.pieces.size()) / static_cast<double>(pictures.size()));
    }
    return cut;
}

} // namespace posepress::sprites
