// From windows to markers at one time. Merged windows become one spline with a continuous first derivative: each knot's
// position and speed are those of the spline that lies nearest to the windows around it, by least squares. Averaging
// the two ends would be simpler, but ends are where a fitted cubic is worst.

#include "motion_state.h"

#include <algorithm>

namespace posepress::runtime::format::motion {
namespace {

constexpr std::uint32_t maxUnknowns = 2 * (2 * mergeReach + 1);

/// The integral of a cubic's square over `span` frames, as a form on position and speed at its two ends.
struct SquareIntegral {
    explicit SquareIntegral(double n) noexcept
        : of{{156 * n, 22 * n * n, 54 * n, -13 * n * n},
             {22 * n * n, 4 * n * n * n, 13 * n * n, -3 * n * n * n},
             {54 * n, 13 * n * n, 156 * n, -22 * n * n},
             {-13 * n * n, -3 * n * n * n, -22 * n * n, 4 * n * n * n}} {}

    double of[4][4];
};

std::uint32_t spanOf(const MotionState& state, std::uint32_t window) noexcept {
    const FrameRange frames = windowFrames(state.layout.windows, window);
    return frames.last - frames.first;
}

/// The two rows of the inverse normal matrix that give one knot.
struct KnotRows {
    KnotRows(const MotionState& state, std::uint32_t firstWindow, std::uint32_t endWindow,
             std::uint32_t knot) noexcept {
        const std::uint32_t size = 2 * (endWindow - firstWindow + 1);
        double normal[maxUnknowns][maxUnknowns] = {};
        for (std::uint32_t window = firstWindow; window < endWindow; ++window) {
            const SquareIntegral integral(spanOf(state, window));
            const std::uint32_t corner = 2 * (window - firstWindow);
            for (std::uint32_t entry = 0; entry < 16; ++entry)
                normal[corner + entry / 4][corner + entry % 4] += integral.of[entry / 4][entry % 4];
        }
        rows[0][2 * (knot - firstWindow)] = 1;
        rows[1][2 * (knot - firstWindow) + 1] = 1;

        // The matrix is positive definite, so no pivot is zero.
        for (std::uint32_t pivot = 0; pivot < size; ++pivot) {
            for (std::uint32_t row = 0; row < size; ++row) {
                if (row == pivot || normal[row][pivot] == 0)
                    continue;
                const double factor = normal[row][pivot] / normal[pivot][pivot];
                for (std::uint32_t column = pivot; column < size; ++column)
                    normal[row][column] -= factor * normal[pivot][column];
                for (auto& solved : rows)
                    solved[row] -= factor * solved[pivot];
            }
        }
        for (std::uint32_t row = 0; row < size; ++row) {
            for (auto& solved : rows)
                solved[row] /= normal[row][row];
        }
    }

    double rows[2][maxUnknowns] = {};
};

void addWeighted(const float* points, const float (&weights)[4], std::uint32_t stride, float* sums) noexcept {
    for (std::uint32_t value = 0; value < stride; ++value) {
        sums[value] += points[value] * weights[0] + points[stride + value] * weights[1] +
                       points[2 * stride + value] * weights[2] + points[3 * stride + value] * weights[3];
    }
}

/// The markers at the start of a window, followed by their change per frame.
const float* knotValues(MotionState& state, std::uint32_t knot) noexcept {
    float* values = state.knots + std::size_t{knot % 2} * 2 * state.stride;
    if (state.knotTags[knot % 2] == knot)
        return values;
    state.knotTags[knot % 2] = knot;

    const std::uint32_t firstWindow = knot - std::min(knot, mergeReach);
    const std::uint32_t endWindow = std::min(knot + mergeReach, state.layout.windows.rowCount);
    const KnotRows solved(state, firstWindow, endWindow, knot);
    std::fill_n(values, 2 * state.stride, 0.0F);
    for (std::uint32_t window = firstWindow; window < endWindow; ++window) {
        const double span = spanOf(state, window);
        const SquareIntegral integral(span);
        for (std::uint32_t part = 0; part < 2; ++part) {
            double ends[4] = {};
            for (std::uint32_t entry = 0; entry < 16; ++entry)
                ends[entry % 4] +=
                    solved.rows[part][2 * (window - firstWindow) + entry / 4] * integral.of[entry / 4][entry % 4];
            const double leaving = 3 * ends[1] / span;
            const double arriving = 3 * ends[3] / span;
            const float weights[] = {static_cast<float>(ends[0] - leaving), static_cast<float>(leaving),
                                     static_cast<float>(-arriving), static_cast<float>(ends[2] + arriving)};
            addWeighted(windowPoints(state, window), weights, state.stride, values + part * state.stride);
        }
    }
    return values;
}

} // namespace

void sampleMarkers(MotionState& state, Playhead playhead, bool mergesWindows) noexcept {
    const detail::PackedTable& windows = state.layout.windows;
    const std::uint32_t window = std::min(windows.rowCount - 1, firstRowNot(windows, [&](std::uint32_t row) {
                                              return cell(windows, row, WindowLastFrame) <= playhead.frame;
                                          }));
    const FrameRange frames = windowFrames(windows, window);
    const auto span = static_cast<float>(frames.last - frames.first);
    const float t = span > 0 ? framesSince(frames.first, playhead) / span : 0;
    const float s = 1 - t;
    const std::uint32_t stride = state.stride;

    if (!mergesWindows || windows.rowCount == 1) {
        std::fill_n(state.markers, stride, 0.0F);
        addWeighted(windowPoints(state, window), {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t}, stride,
                    state.markers);
        return;
    }
    const float* from = knotValues(state, window);
    const float* to = knotValues(state, window + 1);
    const float share = t * t * (3 - 2 * t);
    const float leaving = s * s * t * span;
    const float arriving = s * t * t * span;
    for (std::uint32_t value = 0; value < stride; ++value) {
        state.markers[value] = from[value] + (to[value] - from[value]) * share +
                               (from[stride + value] * leaving - to[stride + value] * arriving);
    }
}

} // namespace posepress::runtime::format::motion
