#include "codec/cutout/bake/column_fit.h"

#include "codec/cutout/bit_fields.h"

namespace posepress::cutout {
namespace {

using format::PieceKind;

/// In steps. Rounding takes up to 0.5 of it.
constexpr double fitMargin = 0.8;

class Fitter {
public:
    Fitter(const Samples& samples, const SampledColumn& column, double step)
        : instants_(samples.instants), knots_(samples.knots), steps_(column.values.size()) {
        std::ranges::transform(column.values, steps_.begin(),
                               [&](double value) { return (value - column.restValue) / step; });
    }

    void fit(FittedColumn& fitted) {
        const auto [lowest, highest] = std::ranges::minmax(steps_);
        for (const double still : {0.0, std::round((lowest + highest) / 2)}) {
            fitted.first = std::llround(still);
            if (still - lowest <= fitMargin && highest - still <= fitMargin)
                return;
        }
        reached_ = fitted.first = std::llround(steps_.front());
        while (start_ + 1 < knots_.size()) {
            const FittedPiece& piece = fitted.pieces.emplace_back(longestPiece());
            reached_ += piece.rise;
            start_ = piece.endKnot;
            if (const double jump = steps_[knots_[start_].leaving] - static_cast<double>(reached_);
                std::abs(jump) > fitMargin)
                reached_ += fitted.pieces.emplace_back(FittedPiece{PieceKind::Jump, start_, std::llround(jump)}).rise;
        }
        if (fitted.pieces.back().kind == PieceKind::Hold)
            fitted.pieces.pop_back();
    }

private:
    [[nodiscard]] float frameOf(std::size_t knot) const { return instants_[knots_[knot].leaving].frame; }

    /// Calls `take(share of the time, steps above the start, sample)` until it gives false.
    template <typename Take>
    bool forSamplesUpTo(std::size_t end, const Take& take) const {
        const double start = frameOf(start_), perFrame = 1 / (frameOf(end) - start);
        for (std::size_t i = knots_[start_].leaving + 1; i <= knots_[end].arriving; ++i)
            if (!take((instants_[i].frame - start) * perFrame, steps_[i] - static_cast<double>(reached_), i))
                return false;
        return true;
    }

    [[nodiscard]] bool fits(const FittedPiece& piece) const {
        const auto rise = static_cast<double>(piece.rise), bulge = static_cast<double>(piece.bulge),
                   twist = static_cast<double>(piece.twist);
        return forSamplesUpTo(piece.endKnot, [=](double share, double above, std::size_t) {
            return std::abs(rise * share + bulge * format::bulgeAt(share) + twist * format::twistAt(share) - above) <=
                   fitMargin;
        });
    }

    /// By least squares, with each sample weighted by the time around it.
    [[nodiscard]] FittedPiece bent(const FittedPiece& line) const {
        double bb = 0, bt = 0, tt = 0, ofBulge = 0, ofTwist = 0;
        forSamplesUpTo(line.endKnot, [&](double share, double above, std::size_t i) {
            const double weight = instants_[std::min(i + 1, instants_.size() - 1)].frame - instants_[i - 1].frame;
            const double bulge = format::bulgeAt(share), twist = format::twistAt(share);
            const double rest = above - static_cast<double>(line.rise) * share;
            bb += weight * bulge * bulge;
            bt += weight * bulge * twist;
            tt += weight * twist * twist;
            ofBulge += weight * bulge * rest;
            ofTwist += weight * twist * rest;
            return true;
        });
        const double determinant = bb * tt - bt * bt;
        if (!(determinant > 1e-3 * bb * tt))
            return line;
        return {PieceKind::Cubic, line.endKnot, line.rise, std::llround((ofBulge * tt - ofTwist * bt) / determinant),
                std::llround((ofTwist * bb - ofBulge * bt) / determinant)};
    }

    [[nodiscard]] FittedPiece lineTo(std::size_t end) const {
        return {PieceKind::Line, end, std::llround(steps_[knots_[end].arriving]) - reached_};
    }

    /// Of the cheapest kind.
    [[nodiscard]] std::optional<FittedPiece> pieceTo(std::size_t end) const {
        if (const FittedPiece hold{PieceKind::Hold, end}; fits(hold))
            return hold;
        if (fits(lineTo(end)))
            return lineTo(end);
        const FittedPiece cubic = bent(lineTo(end));
        return fits(cubic) ? std::optional(cubic) : std::nullopt;
    }

    [[nodiscard]] FittedPiece longestPiece() const {
        FittedPiece best = pieceTo(start_ + 1).value_or(bent(lineTo(start_ + 1)));
        std::size_t tooFar = knots_.size();
        const auto attempt = [&](std::size_t end) {
            if (const std::optional<FittedPiece> piece = pieceTo(end))
                best = *piece;
            else
                tooFar = end;
        };
        while (tooFar == knots_.size() && best.endKnot + 1 < tooFar)
            attempt(std::min(2 * best.endKnot - start_, knots_.size() - 1));
        while (best.endKnot + 1 < tooFar)
            attempt((best.endKnot + tooFar) / 2);
        return onBetterKnot(best);
    }

    /// A little shorter, if that ends it on a key or a frame, where the next piece starts better and costs less.
    [[nodiscard]] FittedPiece onBetterKnot(FittedPiece best) const {
        const float earliest = std::lerp(frameOf(start_), frameOf(best.endKnot), 0.6F);
        const SampledKnot& reached = knots_[best.endKnot];
        if (std::abs(steps_[reached.leaving] - steps_[reached.arriving]) > fitMargin)
            return best;
        int triesLeft = 4;
        for (std::size_t end = best.endKnot - 1; end > start_ && frameOf(end) >= earliest && triesLeft > 0; --end) {
            if (knots_[end].rank <= knots_[best.endKnot].rank)
                continue;
            --triesLeft;
            best = pieceTo(end).value_or(best);
        }
        return best;
    }

    std::span<const Instant> instants_;
    std::span<const SampledKnot> knots_;
    /// Each sample, from the rest value.
    std::vector<double> steps_;
    /// Where the next piece starts.
    std::size_t start_ = 0;
    std::int64_t reached_ = 0;
};

} // namespace

std::uint32_t stepCodeFor(double step, double largestValue) {
    return codeWithin(std::max(step, largestValue * 0x1p-22)).value_or(0);
}

FittedColumn fitColumn(const Samples& samples, const SampledColumn& column, std::uint32_t stepCode) {
    FittedColumn fitted{stepCode};
    Fitter(samples, column, format::stepSize(stepCode)).fit(fitted);
    return fitted;
}

} // namespace posepress::cutout
