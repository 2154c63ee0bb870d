#include "codec/sprites/sheet_grid.h"

#include <numeric>

namespace posepress::sprites {
namespace {

constexpr int smallestFrameSide = 8;
constexpr int largestGap = 16;

/// Counts for each column of a sheet, or for each row.
struct Profile {
    explicit Profile(int length) : filled(static_cast<std::size_t>(length)), joined(filled.size()) {}

    /// Pixels that are not background.
    std::vector<std::int64_t> filled;
    /// Those that continue the pixel before them, being of a similar colour.
    std::vector<std::int64_t> joined;
};

struct Division {
    int count = 1;
    int side = 0;
    /// How much its lines cut through, against lines anywhere: 0 for nothing, 1 for as much.
    double damage = 0;
};

std::int64_t sumOf(const std::vector<std::int64_t>& counts, int start, int end) {
    return std::accumulate(counts.begin() + start, counts.begin() + end, std::int64_t{0});
}

/// None unless the gaps are empty and the cells are not.
std::optional<Division> divide(const Profile& profile, int count, int margin, int spacing) {
    const auto length = static_cast<int>(profile.filled.size());
    const int inner = length - 2 * margin + spacing;
    const int side = inner / count - spacing;
    if (inner % count != 0 || side < (count > 1 ? smallestFrameSide : 1))
        return std::nullopt;
    std::int64_t inCells = 0;
    std::int64_t cutThrough = 0;
    int usedCells = 0;
    int lastUsed = 0;
    for (int cell = 0; cell < count; ++cell) {
        const int start = margin + cell * (side + spacing);
        const std::int64_t filled = sumOf(profile.filled, start, start + side);
        inCells += filled;
        usedCells += filled > 0;
        lastUsed = filled > 0 ? cell : lastUsed;
        cutThrough += cell > 0 ? profile.joined[static_cast<std::size_t>(start)] : 0;
    }
    if (inCells != sumOf(profile.filled, 0, length) || usedCells < 0.8 * (lastUsed + 1) || usedCells < 0.6 * count)
        return std::nullopt;
    const double anywhere = static_cast<double>(sumOf(profile.joined, 0, length)) / length * (count - 1);
    return Division{count, side, static_cast<double>(cutThrough) / std::max(anywhere, 1.0)};
}

std::optional<Division> finestDivision(const Profile& profile, int margin, int spacing) {
    constexpr double mostDamage = 0.3;
    for (int count = static_cast<int>(profile.filled.size()) / smallestFrameSide + 1; count > 0; --count) {
        const std::optional<Division> division = divide(profile, count, margin, spacing);
        if (division && division->damage < mostDamage)
            return division;
    }
    return std::nullopt;
}

} // namespace

std::optional<Pixel> backgroundColour(const Image& image) {
    const std::span<const Pixel> pixels = image.pixels();
    const Pixel corner = pixels.front();
    if (corner != pixels.back() || std::ranges::any_of(pixels, [](Pixel pixel) { return alphaOf(pixel) < 255; }))
        return std::nullopt;
    return 4 * std::ranges::count(pixels, corner) > std::ssize(pixels) ? std::optional(corner) : std::nullopt;
}

SheetGrid guessGrid(const Image& sheet) {
    const Pixel background = backgroundColour(sheet).value_or(0);
    Profile columns(sheet.width());
    Profile rows(sheet.height());
    for (int y = 0; y < sheet.height(); ++y) {
        for (int x = 0; x < sheet.width(); ++x) {
            const Pixel pixel = sheet.row(y)[x];
            if (pixel == background)
                continue;
            const auto continues = [&](Pixel before) {
                return before != background && differenceOf(before, pixel) < 48;
            };
            const auto column = static_cast<std::size_t>(x);
            const auto row = static_cast<std::size_t>(y);
            ++columns.filled[column];
            ++rows.filled[row];
            columns.joined[column] += x > 0 && continues(sheet.row(y)[x - 1]);
            rows.joined[row] += y > 0 && continues(sheet.row(y - 1)[x]);
        }
    }

    // Most sheets have no gaps, so a grid with them has to be finer or clearly cleaner to win.
    SheetGrid best{sheet.size()};
    double bestScore = 1;
    for (int gaps = 0; gaps <= 2 * largestGap; ++gaps) {
        for (int margin = std::max(0, gaps - largestGap); margin <= std::min(gaps, largestGap); ++margin) {
            const std::optional<Division> across = finestDivision(columns, margin, gaps - margin);
            const std::optional<Division> down = across ? finestDivision(rows, margin, gaps - margin) : std::nullopt;
            if (!across || !down)
                continue;
            const double score = across->count * down->count * (1 - across->damage) * (1 - down->damage);
            if (score > bestScore * (gaps > 0 ? 1.2 : 1)) {
                best = {{across->side, down->side}, margin, gaps - margin};
                bestScore = score;
            }
        }
    }
    return best;
}

} // namespace posepress::sprites
