#include "codec/sprites/partition.h"

#include "codec/sprites/lattice.h"

#include <cmath>
#include <memory>

namespace posepress::sprites {
namespace {

/// A lattice takes time with the fifth power of its side. One of 24 cells saves under 1% more, in three times the time.
constexpr int fewestCellsPerSide = 5;
constexpr int mostCellsPerSide = 16;
constexpr int polishPasses = 2;

/// A tree of cuts. A node without parts is one piece, or blank.
struct Node {
    Line line;
    std::unique_ptr<std::array<Node, 2>> parts;
    /// The rectangle that it was last priced for, and the price.
    Rect pricedFor;
    float cost = 0;
    PlannedPiece piece;
};

class Partitioner {
public:
    explicit Partitioner(const CutProblem& problem) : problem_(problem) {
        for (const Match& match : problem.matches)
            everything_.matches.push_back(&match);
        for (const Piece& piece : problem.kept)
            everything_.kept.push_back(&piece);
    }

    std::vector<PlannedPiece> run() {
        const Rect whole = problem_.needed.rect();
        Node root = solve(whole, everything_, {});
        for (int pass = 0; pass < polishPasses; ++pass)
            polish(root, whole);
        std::vector<PlannedPiece> pieces;
        collect(root, pieces);
        return pieces;
    }

private:
    [[nodiscard]] Node wholePiece(const Rect& rect, const Supplies& supplies) const {
        Node node;
        node.pricedFor = rect;
        const Rect area = node.piece.area = problem_.needed.bounds(rect);
        if (area.isEmpty())
            return node;
        node.cost = problem_.prices.ofNew(area.width(), area.height());
        if (problem_.novel.any(area))
            return node;
        const auto kept = std::ranges::find(supplies.kept, area, &Piece::area);
        const auto match = std::ranges::find_if(supplies.matches, [&](const Match* each) { return each->holds(area); });
        if (kept != supplies.kept.end()) {
            node.cost = problem_.prices.ofKept();
            node.piece.source = (*kept)->source;
        } else if (match != supplies.matches.end()) {
            node.cost = problem_.prices.ofCopy(area.width(), area.height());
            node.piece.source = (*match)->placement;
        }
        return node;
    }

    static Supplies suppliesFor(const Rect& region, const Supplies& outer) {
        Supplies inner;
        std::ranges::copy_if(outer.matches, std::back_inserter(inner.matches),
                             [&](const Match* match) { return match->supplied.any(region); });
        std::ranges::copy_if(outer.kept, std::back_inserter(inner.kept),
                             [&](const Piece* piece) { return region.contains(piece->area); });
        return inner;
    }

    /// Takes only the first cut of the lattice's answer. Each side then gets a finer lattice of its own, which has the
    /// lines that the answer used there, and so can only do better.
    [[nodiscard]] Node solve(const Rect& rect, const Supplies& outer, std::span<const Line> given) const {
        Node whole = wholePiece(rect, outer);
        const Rect region = whole.piece.area;
        const Prices& prices = problem_.prices;
        const auto novelCount = static_cast<float>(problem_.novel.count(region));
        const float mostToGain = whole.cost - novelCount - 2 * prices.ofKept();
        if (mostToGain <= 0)
            return whole;
        const Supplies supplies = suppliesFor(region, outer);
        if (whole.piece.source && supplies.kept.empty())
            return whole;

        const int cellsPerSide =
            std::min(static_cast<int>(std::sqrt(mostToGain / prices.quad)) + fewestCellsPerSide, mostCellsPerSide);
        std::optional<Line> line;
        std::array<std::vector<Line>, 2> later;
        {
            const Lattice lattice(problem_, supplies, region, given, cellsPerSide);
            line = lattice.firstCut();
            later = lattice.laterCuts();
        }
        // The lattice of a large region can be too coarse to see what there is to gain.
        const bool isCoarse = std::max(region.width(), region.height()) > 8 * cellsPerSide;
        if (!line && isCoarse && !whole.piece.source && mostToGain > 16 * prices.quad)
            line = region.width() > region.height() ? Line{Axis::X, region.left + region.width() / 2}
                                                    : Line{Axis::Y, region.top + region.height() / 2};
        if (!line)
            return whole;

        const std::array<Rect, 2> sides = line->split(rect);
        Node node;
        node.line = *line;
        node.parts = std::make_unique<std::array<Node, 2>>(
            std::array{solve(sides[0], supplies, later[0]), solve(sides[1], supplies, later[1])});
        node.pricedFor = rect;
        node.cost = (*node.parts)[0].cost + (*node.parts)[1].cost;
        return node.cost < whole.cost ? std::move(node) : std::move(whole);
    }

    /// What the tree would cost over another rectangle.
    [[nodiscard]] float costOver(const Node& node, const Rect& rect) const {
        if (rect == node.pricedFor)
            return node.cost;
        return node.parts ? costOfParts(node, node.line, rect) : wholePiece(rect, everything_).cost;
    }

    [[nodiscard]] float costOfParts(const Node& node, Line line, const Rect& rect) const {
        const std::array<Rect, 2> sides = line.split(rect);
        return costOver((*node.parts)[0], sides[0]) + costOver((*node.parts)[1], sides[1]);
    }

    void reprice(Node& node, const Rect& rect) const {
        if (node.parts) {
            const std::array<Rect, 2> sides = node.line.split(rect);
            node.cost = 0;
            for (std::size_t side = 0; side < sides.size(); ++side) {
                Node& part = (*node.parts)[side];
                if (part.pricedFor != sides[side])
                    reprice(part, sides[side]);
                node.cost += part.cost;
            }
            node.pricedFor = rect;
        } else {
            node = wholePiece(rect, everything_);
        }
    }

    /// Slides each cut to the best pixel nearby, since lattices only have some of the lines.
    void polish(Node& node, const Rect& rect) const {
        if (!node.parts)
            return;
        for (const int step : {-1, 1, -3, 3}) {
            for (Line moved = node.line;;) {
                moved.position += step;
                if (costOfParts(node, moved, rect) >= node.cost)
                    break;
                node.line = moved;
                reprice(node, rect);
            }
        }
        const std::array<Rect, 2> sides = node.line.split(rect);
        polish((*node.parts)[0], sides[0]);
        polish((*node.parts)[1], sides[1]);
        reprice(node, rect);
        if (Node whole = wholePiece(rect, everything_); whole.cost <= node.cost)
            node = std::move(whole);
    }

    static void collect(const Node& node, std::vector<PlannedPiece>& pieces) {
        if (node.parts) {
            for (const Node& part : *node.parts)
                collect(part, pieces);
        } else if (!node.piece.area.isEmpty()) {
            pieces.push_back(node.piece);
        }
    }

    const CutProblem& problem_;
    Supplies everything_;
};

} // namespace

std::vector<PlannedPiece> partition(const CutProblem& problem) {
    return Partitioner(problem).run();
}

} // namespace posepress::sprites
