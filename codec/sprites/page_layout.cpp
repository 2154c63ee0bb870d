#include "codec/sprites/page_layout.h"

#include "codec/core/error.h"

#include <bit>
#include <climits>
#include <cmath>
#include <map>
#include <optional>
#include <string>

namespace posepress::sprites {
namespace {

/// Which rectangle goes first where several fit.
enum class Preference : std::uint8_t { Tallest, Largest, Longest };
constexpr Preference preferences[] = {Preference::Tallest, Preference::Longest, Preference::Largest};

struct Item {
    int height;
    std::size_t index;
};

/// The rectangles of one width, shortest first.
struct Pile {
    int width;
    std::vector<Item> items;
};

/// Narrowest first.
using Stock = std::vector<Pile>;

struct FilledPage {
    Size used;
    std::vector<std::pair<std::size_t, Spot>> spots;
    Stock left;
};

/// Fills a page from the top. The highest gap in the outline gets the rectangle that fits it best, which wastes far
/// less than finding a place for each rectangle in a fixed order.
class Skyline {
public:
    Skyline(Stock stock, Size limit, Preference preference)
        : limit_(limit), preference_(preference), ledges_{{0, limit.width, 0}}, page_{{}, {}, std::move(stock)} {}

    FilledPage fill() && {
        while (!page_.left.empty()) {
            const auto gap =
                static_cast<std::size_t>(std::ranges::min_element(ledges_, {}, &Ledge::y) - ledges_.begin());
            const int before = gap > 0 ? ledges_[gap - 1].y : limit_.height;
            const int after = gap + 1 < ledges_.size() ? ledges_[gap + 1].y : limit_.height;
            if (ledges_[gap].y == limit_.height)
                break;
            if (const std::optional<Choice> choice = choose(ledges_[gap], before, after))
                put(*choice, gap, before >= after);
            else
                ledges_[gap].y = std::min(before, after);
            joinAround(gap);
        }
        return std::move(page_);
    }

private:
    struct Ledge {
        int x;
        int width;
        int y;
    };
    struct Choice {
        Stock::iterator pile;
        std::vector<Item>::iterator item;
    };

    static std::optional<Choice> tallestUpTo(Stock::iterator pile, int height) {
        const auto end = pile->items.back().height <= height
                             ? pile->items.end()
                             : std::ranges::upper_bound(pile->items, height, {}, &Item::height);
        return end == pile->items.begin() ? std::nullopt : std::optional(Choice{pile, end - 1});
    }

    [[nodiscard]] std::int64_t rankOf(const Choice& choice) const {
        const std::int64_t width = choice.pile->width;
        const std::int64_t height = choice.item->height;
        if (preference_ == Preference::Tallest)
            return height;
        return preference_ == Preference::Largest ? width * height : 2 * height + width;
    }

    std::optional<Choice> choose(const Ledge& gap, int before, int after) {
        std::optional<Choice> best;
        std::int64_t bestRank = -1;
        const int narrowest = page_.left.front().width;
        for (auto pile = page_.left.begin(); pile != page_.left.end() && pile->width <= gap.width; ++pile) {
            const std::optional<Choice> tallest = tallestUpTo(pile, limit_.height - gap.y);
            if (!tallest)
                continue;
            if (pile->width == gap.width) {
                // Ending level with a neighbour makes one wider ledge of the two.
                for (const int level : {std::max(before, after), std::min(before, after)}) {
                    const std::optional<Choice> flush = tallestUpTo(pile, level - gap.y);
                    if (flush && flush->item->height == level - gap.y)
                        return flush;
                }
                return tallest;
            }
            const bool leavesSliver = gap.width - pile->width < narrowest;
            if (const std::int64_t rank = rankOf(*tallest) / (leavesSliver ? 2 : 1); rank >= bestRank) {
                best = tallest;
                bestRank = rank;
            }
        }
        return best;
    }

    void put(const Choice& choice, std::size_t gap, bool isAtLeft) {
        const Ledge ledge = ledges_[gap];
        const int width = choice.pile->width;
        const Ledge top{isAtLeft ? ledge.x : ledge.x + ledge.width - width, width, ledge.y + choice.item->height};
        page_.spots.emplace_back(choice.item->index, Spot{0, top.x, ledge.y});
        page_.used = {std::max(page_.used.width, top.x + width), std::max(page_.used.height, top.y)};
        ledges_[gap] = top;
        if (width < ledge.width)
            ledges_.insert(ledges_.begin() + static_cast<std::ptrdiff_t>(gap + isAtLeft),
                           {isAtLeft ? ledge.x + width : ledge.x, ledge.width - width, ledge.y});
        choice.pile->items.erase(choice.item);
        if (choice.pile->items.empty())
            page_.left.erase(choice.pile);
    }

    void joinAround(std::size_t gap) {
        for (std::size_t index = std::min(gap + 2, ledges_.size() - 1); index > 0 && index >= gap; --index) {
            if (ledges_[index].y == ledges_[index - 1].y) {
                ledges_[index - 1].width += ledges_[index].width;
                ledges_.erase(ledges_.begin() + static_cast<std::ptrdiff_t>(index));
            }
        }
    }

    Size limit_;
    Preference preference_;
    std::vector<Ledge> ledges_;
    FilledPage page_;
};

Stock stockOf(std::span<const Size> sizes, Size cell) {
    std::map<int, std::vector<Item>> byWidth;
    for (std::size_t index = sizes.size(); index-- > 0;) {
        const Size size = inWholeBlocks(sizes[index], cell);
        byWidth[size.width].push_back({size.height, index});
    }
    Stock stock;
    for (auto& [width, items] : byWidth) {
        std::ranges::stable_sort(items, {}, &Item::height);
        stock.push_back({width, std::move(items)});
    }
    return stock;
}

int roundedUp(int side, PageRounding rounding) {
    if (rounding == PageRounding::PowerOfTwo)
        return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side)));
    return rounding == PageRounding::MultipleOfFour ? (side + 3) / 4 * 4 : side;
}

Size roundedUp(Size size, PageRounding rounding) {
    return {roundedUp(size.width, rounding), roundedUp(size.height, rounding)};
}

/// Nearly square ones first. Fewer are tried the more rectangles there are, since then any width packs well.
std::vector<int> widthsToTry(const Stock& stock, std::int64_t area, std::size_t count, const Settings& settings) {
    const int side = settings.largestPageSide();
    const int widest = stock.back().width;
    const double square = std::sqrt(static_cast<double>(area));
    const int narrowest = std::clamp(static_cast<int>(area / side), widest, side);
    const auto trials = static_cast<int>(std::clamp<std::size_t>(40'000 / count, 2, 200));
    std::vector<int> widths;
    const auto add = [&](double width) {
        const int rounded = roundedUp(std::clamp(static_cast<int>(width), narrowest, side), settings.rounding);
        if (std::ranges::count(widths, rounded) == 0)
            widths.push_back(rounded);
    };
    // Rectangles of one size, as from a grid, pack best at a multiple of their width.
    const int commonest = std::ranges::max(stock, {}, [](const Pile& pile) { return pile.items.size(); }).width;
    for (int trial = 0; trial < trials; ++trial) {
        const int step = trial % 2 == 0 ? trial / 2 : -(trial + 1) / 2;
        add(square * (1 + static_cast<double>(step) / std::max(trials, 16)));
        if (trial < 32)
            add((std::ceil(square / commonest) + step) * commonest);
    }
    for (int width = 1; width <= side && settings.rounding == PageRounding::PowerOfTwo; width *= 2)
        add(width);
    return widths;
}

/// The smallest page found that holds all of the stock, or else a full one.
FilledPage fillPage(const Stock& stock, const Settings& settings, const Work& work) {
    std::int64_t area = 0;
    std::size_t count = 0;
    for (const Pile& pile : stock) {
        count += pile.items.size();
        for (const Item& item : pile.items)
            area += std::int64_t{pile.width} * item.height;
    }
    const int side = settings.largestPageSide();
    const auto fill = [&, cell = settings.texture.cell()](int width, int height, Preference preference) {
        return Skyline(stock, {width - width % cell.width, height - height % cell.height}, preference).fill();
    };
    FilledPage best = fill(side, side, Preference::Tallest);
    if (!best.left.empty())
        return best;

    // A long strip has to be a little smaller to win, since a square page is easier to look at and to load.
    const auto costOf = [&](const FilledPage& page) {
        const Size size = roundedUp(page.used, settings.rounding);
        return size.area() + std::abs(size.width - size.height);
    };
    for (const int width : widthsToTry(stock, area, count, settings)) {
        for (const Preference preference : std::span(preferences).first(stock.size() > 1 ? 3 : 1)) {
            work.throwIfCancelled();
            const auto height = static_cast<int>(std::min<std::int64_t>(side, costOf(best) / width));
            if (std::int64_t{width} * height < area)
                continue;
            FilledPage page = fill(width, height, preference);
            if (page.left.empty() && costOf(page) < costOf(best))
                best = std::move(page);
        }
    }
    return best;
}

} // namespace

std::int64_t PageLayout::area() const {
    std::int64_t total = 0;
    for (const Size& page : pages)
        total += page.area();
    return total;
}

void PageLayout::addPage(Size size) {
    if (pages.size() == maxPageCount)
        throw Error("the atlas needs more than the limit of " + std::to_string(maxPageCount) +
                    " pages; allow larger pages");
    pages.push_back(size);
}

PageLayout layOutPages(std::span<const Size> sizes, const Settings& settings, const Work& work) {
    PageLayout layout{{}, std::vector<Spot>(sizes.size())};
    for (Stock stock = stockOf(sizes, settings.texture.cell()); !stock.empty();) {
        work.throwIfCancelled();
        FilledPage page = fillPage(stock, settings, work);
        for (const auto& [index, spot] : page.spots)
            layout.spots[index] = {layout.pages.size(), spot.x, spot.y};
        layout.addPage(roundedUp(page.used, settings.rounding));
        stock = std::move(page.left);
    }
    return layout;
}

} // namespace posepress::sprites
