#pragma once

#include "codec/database/packed_vector.h"
#include "codec/database/symbol_writer.h"
#include "codec/database/windows.h"

namespace posepress::database {

/// What the windows of all motions share.
struct Bases {
    std::array<std::uint16_t, orders> axisCounts = {};
    /// The mean pose, the pose axes, and then each cluster's mean and basis.
    std::vector<PackedVector> vectors;
    std::vector<std::uint32_t> clusterEnds;
    /// Squared marker error from the vectors left out, summed over all frames.
    double lostSquares = 0;
};

struct CodedWindows {
    float step = 0;
    /// For each of Bases::vectors.
    std::vector<std::uint8_t> spreads;
    /// For each window.
    std::vector<Symbols> symbols;
};

struct TrainingRules {
    /// Squared marker errors, summed over all frames: roughly what quantizing should cost, and what leaving vectors
    /// out may. Without the second, those are kept that pay for themselves.
    double quantizingSquares = 0;
    std::optional<double> truncatingSquares;
    std::optional<int> clusterCount;
};

/// Finds the clusters and their bases once, and then codes the windows with any step.
class WindowCoder {
public:
    WindowCoder(std::span<const Window* const> windows, const TrainingRules& rules, const Work& work);
    ~WindowCoder();

    [[nodiscard]] const Bases& bases() const { return bases_; }
    /// The step that the bases were made for.
    [[nodiscard]] float usualStep() const { return usualStep_; }
    [[nodiscard]] CodedWindows code(float step, const Work& work) const;

private:
    struct Points;

    Bases bases_;
    float usualStep_ = 0;
    std::unique_ptr<Points> points_;
};

} // namespace posepress::database
