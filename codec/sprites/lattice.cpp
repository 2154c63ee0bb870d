#include "codec/sprites/lattice.h"

#include <climits>
#include <cmath>

namespace posepress::sprites {
namespace {

constexpr std::size_t maxMatches = 64;
constexpr Rect nothing{INT_MAX, INT_MAX, INT_MIN, INT_MIN};

constexpr std::size_t at(int index) {
    return static_cast<std::size_t>(index);
}

/// Numbers the runs of cells, which have an end above their start.
constexpr std::size_t runIndex(int start, int end) {
    return at(end * (end - 1) / 2 + start);
}

/// How much speaks for a line at each position along one axis of a region.
class LineVotes {
public:
    LineVotes(int start, int end) : start_(start), votes_(at(end - start + 1), 1.0F) {}

    void add(int position, int weight) {
        if (position > start_ && at(position - start_) < votes_.size())
            votes_[at(position - start_)] += static_cast<float>(weight);
    }

    /// For the places where a count of pixels changes, most of all from or to none.
    void addSteps(std::span<const int> profile, int weightOfEdge) {
        for (std::size_t index = 1; index < profile.size(); ++index) {
            const bool isEdge = (profile[index] == 0) != (profile[index - 1] == 0);
            votes_[index] += static_cast<float>(std::abs(profile[index] - profile[index - 1]) + isEdge * weightOfEdge);
        }
    }

    /// Each further line goes where votes are many and other lines are far.
    [[nodiscard]] std::vector<int> choose(std::span<const Line> given, Axis axis, int cellCount) const {
        const int length = static_cast<int>(votes_.size()) - 1;
        std::vector<int> lines;
        std::vector<float> distances(votes_.size(), static_cast<float>(length));
        const auto take = [&](int offset) {
            lines.push_back(start_ + offset);
            for (int index = 0; index <= length; ++index)
                distances[at(index)] = std::min(distances[at(index)], static_cast<float>(std::abs(index - offset)));
        };
        take(0);
        take(length);
        for (const Line& line : given) {
            const int offset = line.position - start_;
            if (line.axis == axis && offset > 0 && offset < length && distances[at(offset)] > 0)
                take(offset);
        }
        const float halfCell = static_cast<float>(length) / static_cast<float>(2 * cellCount);
        const int lineCount = std::min(length, cellCount) + 1;
        while (std::ssize(lines) < lineCount) {
            int best = 0;
            float bestScore = 0;
            for (int index = 1; index < length; ++index) {
                const float distance = distances[at(index)];
                const float score = (votes_[at(index)] + halfCell) * (distance > 0 ? distance + halfCell : 0);
                if (score > bestScore) {
                    best = index;
                    bestScore = score;
                }
            }
            take(best);
        }
        std::ranges::sort(lines);
        return lines;
    }

private:
    int start_;
    std::vector<float> votes_;
};

/// The cells that a run of pixels touches, up to but without the second.
std::pair<std::size_t, std::size_t> cellsTouched(const std::vector<int>& lines, int start, int end) {
    const auto first = std::ranges::upper_bound(lines, std::max(start, lines.front())) - 1;
    const auto last = std::ranges::lower_bound(lines, std::min(end, lines.back()));
    return {first - lines.begin(), last - lines.begin()};
}

} // namespace

std::array<Rect, 2> Line::split(const Rect& rect) const {
    std::array parts{rect, rect};
    if (axis == Axis::X)
        parts[0].right = parts[1].left = std::clamp(position, rect.left, rect.right);
    else
        parts[0].bottom = parts[1].top = std::clamp(position, rect.top, rect.bottom);
    return parts;
}

void Lattice::Summary::add(const Summary& other) {
    bounds = {std::min(bounds.left, other.bounds.left), std::min(bounds.top, other.bounds.top),
              std::max(bounds.right, other.bounds.right), std::max(bounds.bottom, other.bounds.bottom)};
    matches &= other.matches;
}

Lattice::Lattice(const CutProblem& problem, const Supplies& supplies, const Rect& region, std::span<const Line> given,
                 int cellsPerSide)
    : problem_(problem), supplies_(supplies) {
    chooseLines(region, given, cellsPerSide);
    solve();
}

void Lattice::chooseLines(const Rect& region, std::span<const Line> given, int cellsPerSide) {
    LineVotes columns(region.left, region.right);
    LineVotes rows(region.top, region.bottom);
    std::vector<int> columnCounts(at(region.width()));
    std::vector<int> rowCounts(at(region.height()));
    problem_.novel.addProfiles(region, columnCounts, rowCounts);
    columns.addSteps(columnCounts, region.height() / 2);
    rows.addSteps(rowCounts, region.width() / 2);

    for (const Match* match : supplies_.matches) {
        const Rect reach = match->reach().within(region);
        const auto suppliedIn = [&](const Rect& edge) { return match->supplied.count(edge); };
        if (reach.left > region.left)
            columns.add(reach.left, suppliedIn({reach.left, reach.top, reach.left + 1, reach.bottom}));
        if (reach.right < region.right)
            columns.add(reach.right, suppliedIn({reach.right - 1, reach.top, reach.right, reach.bottom}));
        rows.add(reach.top, suppliedIn({reach.left, reach.top, reach.right, reach.top + 1}));
        rows.add(reach.bottom, suppliedIn({reach.left, reach.bottom - 1, reach.right, reach.bottom}));
    }
    for (const Piece* piece : supplies_.kept) {
        for (const int x : {piece->area.left, piece->area.right})
            columns.add(x, piece->area.height());
        for (const int y : {piece->area.top, piece->area.bottom})
            rows.add(y, piece->area.width());
    }
    xs_ = columns.choose(given, Axis::X, cellsPerSide);
    ys_ = rows.choose(given, Axis::Y, cellsPerSide);
}

std::vector<Lattice::Summary> Lattice::summarizeCells() const {
    const std::size_t rowCount = ys_.size() - 1;
    const auto rectOf = [&](std::size_t x, std::size_t y) { return Rect{xs_[x], ys_[y], xs_[x + 1], ys_[y + 1]}; };
    std::vector<Summary> cells;
    cells.reserve((xs_.size() - 1) * rowCount);
    for (std::size_t x = 0; x + 1 < xs_.size(); ++x) {
        for (std::size_t y = 0; y < rowCount; ++y) {
            // A blank cell suits any match that has nothing in its way there.
            const Rect bounds = problem_.needed.bounds(rectOf(x, y));
            cells.push_back(bounds.isEmpty() ? Summary{nothing, ~std::uint64_t{0}} : Summary{bounds, 0});
        }
    }
    for (std::size_t index = 0; index < std::min(maxMatches, supplies_.matches.size()); ++index) {
        const Match& match = *supplies_.matches[index];
        const auto [left, right] = cellsTouched(xs_, match.reach().left, match.reach().right);
        const auto [top, bottom] = cellsTouched(ys_, match.reach().top, match.reach().bottom);
        const std::uint64_t bit = std::uint64_t{1} << index;
        for (std::size_t x = left; x < right; ++x) {
            for (std::size_t y = top; y < bottom; ++y) {
                Summary& cell = cells[x * rowCount + y];
                const bool suits =
                    match.reach().contains(cell.bounds) && !match.spoiled.any(rectOf(x, y).within(match.reach()));
                cell.matches = suits ? cell.matches | bit : cell.matches & ~bit;
            }
        }
    }
    return cells;
}

float Lattice::wholeCost(const Summary& summary) const {
    if (summary.bounds.left == nothing.left)
        return 0;
    const Size size = summary.bounds.size();
    return summary.matches != 0 ? problem_.prices.ofCopy(size.width, size.height)
                                : problem_.prices.ofNew(size.width, size.height);
}

Rect Lattice::allCells() const {
    return {0, 0, static_cast<int>(xs_.size()) - 1, static_cast<int>(ys_.size()) - 1};
}

std::size_t Lattice::indexOf(const Rect& cells) const {
    return runIndex(cells.left, cells.right) * runIndex(0, static_cast<int>(ys_.size())) +
           runIndex(cells.top, cells.bottom);
}

void Lattice::solve() {
    const Rect all = allCells();
    const std::vector<Summary> cells = summarizeCells();
    wholeCosts_.assign(indexOf({0, 0, all.right + 1, 1}), std::numeric_limits<float>::max());
    costs_.resize(wholeCosts_.size());
    for (const Piece* piece : supplies_.kept) {
        const auto [left, right] = cellsTouched(xs_, piece->area.left, piece->area.right);
        const auto [top, bottom] = cellsTouched(ys_, piece->area.top, piece->area.bottom);
        if (problem_.needed.bounds({xs_[left], ys_[top], xs_[right], ys_[bottom]}) == piece->area)
            wholeCosts_[indexOf({static_cast<int>(left), static_cast<int>(top), static_cast<int>(right),
                                 static_cast<int>(bottom)})] = problem_.prices.ofKept();
    }

    std::vector<Summary> rows;
    for (int right = 1; right <= all.right; ++right) {
        rows.assign(at(all.bottom), {nothing, ~std::uint64_t{0}});
        for (int left = right - 1; left >= 0; --left) {
            for (std::size_t y = 0; y < rows.size(); ++y)
                rows[y].add(cells[at(left) * rows.size() + y]);
            solveColumns(left, right, rows);
        }
    }
}

void Lattice::solveColumns(int left, int right, std::span<const Summary> rows) {
    const auto rowCount = static_cast<int>(rows.size());
    const std::size_t runCount = runIndex(0, rowCount + 1);
    const auto costsOf = [&](int start, int end) { return &costs_[runIndex(start, end) * runCount]; };
    float* whole = &wholeCosts_[runIndex(left, right) * runCount];
    float* best = costsOf(left, right);
    for (int bottom = 1; bottom <= rowCount; ++bottom) {
        Summary summary = rows[at(bottom - 1)];
        for (int top = bottom - 1; top >= 0; --top) {
            summary.add(rows[at(top)]);
            const std::size_t run = runIndex(top, bottom);
            best[run] = whole[run] = std::min(whole[run], wholeCost(summary));
        }
    }
    for (int middle = left + 1; middle < right; ++middle) {
        const float* before = costsOf(left, middle);
        const float* after = costsOf(middle, right);
        for (std::size_t run = 0; run < runCount; ++run)
            best[run] = std::min(best[run], before[run] + after[run]);
    }
    for (int bottom = 2; bottom <= rowCount; ++bottom) {
        float* ending = best + runIndex(0, bottom);
        for (int middle = bottom - 1; middle > 0; --middle) {
            const float* above = best + runIndex(0, middle);
            const float below = ending[middle];
            for (int top = 0; top < middle; ++top)
                ending[top] = std::min(ending[top], above[top] + below);
        }
    }
}

std::optional<Lattice::Split> Lattice::bestSplit(const Rect& cells) const {
    // Sums in another order round differently, and a cut must gain more than that.
    float lowest = wholeCosts_[indexOf(cells)] * 0.9999F;
    std::optional<Split> best;
    const auto consider = [&](Axis axis, int index, int position) {
        const std::array<Rect, 2> parts = Line{axis, index}.split(cells);
        if (const float cost = costs_[indexOf(parts[0])] + costs_[indexOf(parts[1])]; cost < lowest) {
            lowest = cost;
            best = Split{{axis, position}, parts};
        }
    };
    for (int x = cells.left + 1; x < cells.right; ++x)
        consider(Axis::X, x, xs_[at(x)]);
    for (int y = cells.top + 1; y < cells.bottom; ++y)
        consider(Axis::Y, y, ys_[at(y)]);
    return best;
}

void Lattice::collectCuts(const Rect& cells, std::vector<Line>& lines) const {
    if (const std::optional<Split> split = bestSplit(cells)) {
        lines.push_back(split->line);
        for (const Rect& part : split->parts)
            collectCuts(part, lines);
    }
}

std::optional<Line> Lattice::firstCut() const {
    const std::optional<Split> split = bestSplit(allCells());
    return split ? std::optional(split->line) : std::nullopt;
}

std::array<std::vector<Line>, 2> Lattice::laterCuts() const {
    std::array<std::vector<Line>, 2> lines;
    if (const std::optional<Split> split = bestSplit(allCells())) {
        collectCuts(split->parts[0], lines[0]);
        collectCuts(split->parts[1], lines[1]);
    }
    return lines;
}

} // namespace posepress::sprites
