#pragma once

#include "codec/core/work.h"
#include "codec/sprites/settings.h"

namespace posepress::sprites {

struct Spot {
    std::size_t page = 0;
    int x = 0;
    int y = 0;
};

struct PageLayout {
    std::vector<Size> pages;
    /// For each rectangle.
    std::vector<Spot> spots;

    [[nodiscard]] std::int64_t area() const;
    /// Throws Error past the limit on pages.
    void addPage(Size size);
};

/// Packs rectangles, none larger than a page, into little page area. It fills one page before it starts the next.
/// Each starts on a cell of the texture, and has its cells to itself. Throws Error past the limit on pages.
[[nodiscard]] PageLayout layOutPages(std::span<const Size> sizes, const Settings& settings, const Work& work);

} // namespace posepress::sprites
