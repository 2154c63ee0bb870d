#include "widgets/error_grid.h"

#include <numbers>

namespace posepress {
namespace {

constexpr std::size_t fanOut = 4;

void raiseTo(std::span<float> maxima, std::span<const float> errors) {
    for (std::size_t row = 0; row < maxima.size(); ++row)
        maxima[row] = std::max(maxima[row], errors[row]);
}

float findLowError(std::span<const float> errors, float worst, const std::vector<bool>& isRowIdle,
                   std::size_t rowCount) {
    constexpr std::size_t mostSamples = 50'000;
    // An irrational step comes upon every row, however many there are.
    const double step =
        errors.size() <= mostSamples ? 1 : std::numbers::phi * static_cast<double>(errors.size()) / mostSamples;
    std::vector<float> samples;
    for (std::size_t index = 0; static_cast<double>(index) * step < static_cast<double>(errors.size()); ++index) {
        const auto cell = static_cast<std::size_t>(static_cast<double>(index) * step);
        const std::size_t row = cell % rowCount;
        if (errors[cell] > worst / 200 && !(row < isRowIdle.size() && isRowIdle[row]))
            samples.push_back(errors[cell]);
    }
    if (samples.empty())
        return 0;
    const auto low = samples.begin() + std::ssize(samples) / 5;
    std::ranges::nth_element(samples, low);
    return *low;
}

} // namespace

ErrorGrid::ErrorGrid(std::size_t rowCount, std::shared_ptr<const std::vector<float>> errors,
                     const std::vector<bool>& isRowIdle)
    : rowCount_(rowCount), errors_(std::move(errors)) {
    for (std::size_t blockCount = frameCount() / fanOut; blockCount > 0; blockCount /= fanOut) {
        std::vector<float> level(blockCount * rowCount_);
        for (std::size_t below = 0; below < blockCount * fanOut; ++below)
            raiseTo(std::span(level).subspan(below / fanOut * rowCount_, rowCount_), block(upperLevels_.size(), below));
        upperLevels_.push_back(std::move(level));
    }
    const auto worst = static_cast<std::size_t>(std::ranges::max_element(*errors_) - errors_->begin());
    worst_ = {worst / rowCount_, worst % rowCount_};
    lowError_ = findLowError(*errors_, at(worst_), isRowIdle, rowCount_);
}

std::vector<float> ErrorGrid::worstOfEachRow(CellRange frames) const {
    std::vector<float> maxima(rowCount_);
    // Takes the blocks that stick out at either end, and leaves the rest to the level above.
    for (std::size_t level = 0; frames.first < frames.end; ++level) {
        while (frames.first < frames.end && frames.first % fanOut != 0)
            raiseTo(maxima, block(level, frames.first++));
        while (frames.first < frames.end && frames.end % fanOut != 0)
            raiseTo(maxima, block(level, --frames.end));
        frames = {frames.first / fanOut, frames.end / fanOut};
    }
    return maxima;
}

GridCell ErrorGrid::worstIn(CellRange frames, std::span<const std::size_t> rows) const {
    const std::vector<float> maxima = worstOfEachRow(frames);
    GridCell worst{frames.first, std::ranges::max(rows, {}, [&](std::size_t row) { return maxima[row]; })};
    while (worst.frame + 1 < frames.end && at(worst) < maxima[worst.row])
        ++worst.frame;
    return worst;
}

std::span<const float> ErrorGrid::block(std::size_t level, std::size_t index) const {
    return std::span(level == 0 ? *errors_ : upperLevels_[level - 1]).subspan(index * rowCount_, rowCount_);
}

} // namespace posepress
