#pragma once

#include "codec/analysis/problems.h"

namespace posepress {

/// Keeps the largest of the cases that it is shown.
struct WorstCase {
    Problem problem;

    explicit WorstCase(ProblemKind kind) : problem{kind} {}

    void consider(std::size_t row, runtime::Playhead playhead, double metres) {
        if (metres * 1000 > problem.sizeMm)
            problem = {problem.kind, row, playhead, metres * 1000};
    }
};

} // namespace posepress
