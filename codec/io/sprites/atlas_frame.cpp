#include "codec/io/sprites/atlas_frame.h"

#include "codec/core/error.h"
#include "codec/io/sprites/frame_names.h"
#include "codec/io/text.h"

#include <map>

namespace posepress::sprites {
namespace {

bool isCroppedInPlace(const AtlasFrame* frame) {
    return frame->trimmedSize() == frame->size && (frame->offsetX != 0 || frame->offsetY != 0);
}

/// The pivot is given in the cropped picture.
void shareOneCanvas(std::span<AtlasFrame* const> frames) {
    Rect canvas;
    for (const AtlasFrame* frame : frames) {
        const Rect place = isCroppedInPlace(frame) ? Rect::at(frame->offsetX, frame->offsetY, frame->size)
                                                   : Rect::at(0, 0, frame->size);
        canvas = {std::min(canvas.left, place.left), std::min(canvas.top, place.top),
                  std::max(canvas.right, place.right), std::max(canvas.bottom, place.bottom)};
    }
    checkImageSize(canvas.width(), canvas.height());
    for (AtlasFrame* frame : frames) {
        const bool isCropped = isCroppedInPlace(frame);
        if (frame->pivot) {
            frame->pivot->x += static_cast<float>((isCropped ? frame->offsetX : 0) - canvas.left);
            frame->pivot->y += static_cast<float>((isCropped ? frame->offsetY : 0) - canvas.top);
        }
        frame->offsetX -= canvas.left;
        frame->offsetY -= canvas.top;
        frame->size = canvas.size();
    }
}

/// "Crop, flush position" leaves nothing but frames of different sizes.
bool mayBeCroppedFlush(std::span<AtlasFrame* const> frames) {
    const auto isBare = [](const AtlasFrame* frame) {
        const Point middle{static_cast<float>(frame->size.width) / 2, static_cast<float>(frame->size.height) / 2};
        return frame->trimmedSize() == frame->size && frame->pivot.value_or(middle) == middle;
    };
    return std::ranges::all_of(frames, isBare) &&
           std::ranges::any_of(frames, [&](const AtlasFrame* frame) { return frame->size != frames[0]->size; });
}

} // namespace

Image AtlasFrame::cutFrom(const Image& page) const {
    Image image(size);
    if (stored.isEmpty())
        return image;
    if (!page.rect().contains(stored))
        throw Error("frame " + inQuotes(name) + ": its rectangle of " + describe(stored.size()) + " at " +
                    std::to_string(stored.left) + "," + std::to_string(stored.top) +
                    " lies outside the sheet, which is " + describe(page.size()));
    const Size trimmed = trimmedSize();
    if (!isRotated && image.rect().contains(Rect::at(offsetX, offsetY, trimmed))) {
        image.paste(page.cropped(stored), offsetX, offsetY);
        return image;
    }
    // Aseprite's "Trim by Grid" rounds a frame's rectangle out past the canvas.
    for (int y = 0; y < trimmed.height; ++y) {
        for (int x = 0; x < trimmed.width; ++x) {
            const Pixel pixel =
                isRotated ? page.row(stored.top + x)[stored.right - 1 - y] : page.row(stored.top + y)[stored.left + x];
            if (image.rect().contains(Rect::at(offsetX + x, offsetY + y, {1, 1})))
                image.row(offsetY + y)[offsetX + x] = pixel;
            else if (alphaOf(pixel) > 0)
                throw Error("frame " + inQuotes(name) + ": its " + describe(trimmed) + " pixels at " +
                            std::to_string(offsetX) + "," + std::to_string(offsetY) +
                            " do not fit into its source size of " + describe(size));
        }
    }
    return image;
}

void separateGridCells(std::span<AtlasFrame> frames) {
    const auto isNextCell = [](const AtlasFrame& before, const AtlasFrame& frame) {
        return frame.name == before.name && isCroppedInPlace(&frame);
    };
    if (std::ranges::adjacent_find(frames, isNextCell) == frames.end())
        return;
    for (AtlasFrame& frame : frames) {
        frame.isGridCell = true;
        if (isCroppedInPlace(&frame))
            frame.offsetX = frame.offsetY = 0;
    }
}

std::vector<std::string> restoreCroppedFrames(std::span<AtlasFrame* const> frames) {
    std::map<std::string, std::vector<AtlasFrame*>> animations;
    for (AtlasFrame* frame : frames)
        animations[withoutFrameNumber(frame->name)].push_back(frame);
    const bool isAnyTrimmed = std::ranges::any_of(
        frames, [](const AtlasFrame* frame) { return frame->trimmedSize() != frame->size || isCroppedInPlace(frame); });
    bool lacksPivots = false;
    std::optional<std::string> flush;
    for (const auto& [name, members] : animations) {
        if (std::ranges::any_of(members, isCroppedInPlace)) {
            lacksPivots = lacksPivots || !members[0]->pivot;
            shareOneCanvas(members);
        } else if (!isAnyTrimmed && !flush && mayBeCroppedFlush(members)) {
            flush = members[0]->name;
        }
    }
    std::vector<std::string> warnings;
    if (lacksPivots)
        warnings.emplace_back("its frames are cropped and have neither their first size nor a pivot, so animations may "
                              "not line up with each other; export it with the trim mode Trim, or with pivot points");
    if (flush)
        warnings.push_back(inQuotes(*flush) + " and the frames numbered with it differ in size and have no offsets, so "
                                              "they may jump; if they were cropped, export with the trim mode Trim");
    return warnings;
}

} // namespace posepress::sprites
