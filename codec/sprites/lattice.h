#pragma once

#include "codec/sprites/partition.h"

#include <array>

namespace posepress::sprites {

enum class Axis : std::uint8_t { X, Y };

/// A cut right across a rectangle, at this x or y.
struct Line {
    Axis axis = Axis::X;
    int position = 0;

    /// The parts before and after it. One is empty if the line misses the rectangle.
    [[nodiscard]] std::array<Rect, 2> split(const Rect& rect) const;
};

/// The matches and kept pieces that bear on a region.
struct Supplies {
    /// No more than a word has bits are used.
    std::vector<const Match*> matches;
    std::vector<const Piece*> kept;
};

/// A few likely lines through a region, and by dynamic programming the cheapest way to cut it along them.
class Lattice {
public:
    /// The lattice has the `given` lines, and more up to `cellsPerSide`.
    Lattice(const CutProblem& problem, const Supplies& supplies, const Rect& region, std::span<const Line> given,
            int cellsPerSide);

    /// The first cut of the cheapest way, or none if the region is best left whole.
    [[nodiscard]] std::optional<Line> firstCut() const;
    /// The further cuts of that way, before and after the first.
    [[nodiscard]] std::array<std::vector<Line>, 2> laterCuts() const;

private:
    /// Of cells, or of several together.
    struct Summary {
        Rect bounds;
        /// One bit for each match that could supply it.
        std::uint64_t matches;

        void add(const Summary& other);
    };
    struct Split {
        Line line;
        /// In cells.
        std::array<Rect, 2> parts;
    };

    void chooseLines(const Rect& region, std::span<const Line> given, int cellsPerSide);
    [[nodiscard]] std::vector<Summary> summarizeCells() const;
    [[nodiscard]] float wholeCost(const Summary& summary) const;
    void solve();
    void solveColumns(int left, int right, std::span<const Summary> rows);

    [[nodiscard]] Rect allCells() const;
    [[nodiscard]] std::size_t indexOf(const Rect& cells) const;
    [[nodiscard]] std::optional<Split> bestSplit(const Rect& cells) const;
    void collectCuts(const Rect& cells, std::vector<Line>& lines) const;

    const CutProblem& problem_;
    const Supplies& supplies_;
    /// With the region's edges.
    std::vector<int> xs_;
    std::vector<int> ys_;
    /// For each rectangle of cells: as one piece, and at best.
    std::vector<float> wholeCosts_;
    std::vector<float> costs_;
};

} // namespace posepress::sprites
