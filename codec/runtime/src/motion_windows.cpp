// From a window's coded coefficients to the Bézier points of its markers.

#include "motion_state.h"

#include <algorithm>

namespace posepress::runtime::format::motion {
namespace {

/// Calls `use(firstValue, values)` for each group of a stored vector that is not all zeros.
template <typename Use>
void unpackVector(const detail::DatabaseLayout& database, std::uint32_t vector, std::uint32_t valueCount, Use use) {
    const std::uint8_t* widths =
        database.vectorData + (vector == 0 ? 0 : load<std::uint32_t>(database.vectorEnds, vector - 1));
    const std::uint32_t groups = groupCount(valueCount);
    const std::uint8_t* next = widths + (groups + 1) / 2;
    for (std::uint32_t group = 0; group < groups; ++group) {
        const std::uint32_t bits = groupBits(widths, group);
        if (bits == 0)
            continue;
        const std::uint64_t mask = (1U << bits) - 1;
        std::int32_t stored[groupValues];
        for (std::uint32_t first = 0; first < groupValues; first += 4) {
            std::uint64_t four = load<std::uint64_t>(next + first * bits / 8) >> (first * bits % 8);
            for (std::uint32_t value = first; value < first + 4; ++value, four >>= bits)
                stored[value] = static_cast<std::int32_t>(four & mask);
        }
        float values[groupValues];
        for (std::uint32_t value = 0; value < groupValues; ++value)
            values[value] = static_cast<float>(stored[value] - (1 << (bits - 1)));
        use(group * groupValues, values);
        next += groupValues * bits / 8;
    }
}

float scaleOf(const detail::DatabaseLayout& database, std::uint32_t vector) noexcept {
    return floatFromBits(std::uint32_t{load<std::uint16_t>(database.vectorScales, vector)} << 16U);
}

void addGroup(float* sums, const float (&values)[groupValues], float factor) noexcept {
    for (std::uint32_t value = 0; value < groupValues; ++value)
        sums[value] += values[value] * factor;
}

void addVector(const detail::DatabaseLayout& database, std::uint32_t vector, std::uint32_t valueCount, float factor,
               float* sums) noexcept {
    const float scaled = factor * scaleOf(database, vector);
    unpackVector(database, vector, valueCount,
                 [&](std::uint32_t first, const auto& values) { addGroup(sums + first, values, scaled); });
}

/// The cluster's mean, plus its basis vectors times the coefficients.
void readCoordinates(MotionState& state, SymbolReader& symbols, std::uint32_t cluster, float step) noexcept {
    const detail::DatabaseLayout& database = state.database;
    const std::uint32_t valueCount = state.shared.windowValueCount();
    const std::uint32_t mean =
        cluster == 0 ? state.shared.firstClusterVector() : load<std::uint32_t>(database.clusterEnds, cluster - 1);
    const auto end = load<std::uint32_t>(database.clusterEnds, cluster);

    std::fill_n(state.coordinates, padded(valueCount), 0.0F);
    addVector(database, mean, valueCount, 1, state.coordinates);
    CoefficientModel model;
    for (std::uint32_t vector = mean + 1; vector < end; ++vector) {
        const std::int32_t coefficient = symbols.read(model.contextOf(database.vectorSpreads[vector]));
        model.note(coefficient);
        if (coefficient != 0)
            addVector(database, vector, valueCount, static_cast<float>(coefficient) * step, state.coordinates);
    }
}

/// From coordinates along the pose axes to the four terms of each marker value.
void expandCoordinates(const MotionState& state, float* terms) noexcept {
    const std::uint32_t valueCount = state.shared.markerValueCount();
    const auto& axisCounts = state.shared.axisCounts;
    std::fill_n(terms, std::size_t{state.stride} * orders, 0.0F);
    addVector(state.database, 0, valueCount, 1, terms);
    for (std::uint32_t axis = 0; axis < axisCounts[0]; ++axis) {
        float factors[orders];
        std::uint32_t orderCount = 0;
        for (const float* coordinates = state.coordinates; orderCount < orders && axis < axisCounts[orderCount];
             coordinates += axisCounts[orderCount++])
            factors[orderCount] = coordinates[axis] * scaleOf(state.database, 1 + axis);
        unpackVector(state.database, 1 + axis, valueCount, [&](std::uint32_t first, const auto& values) {
            for (std::uint32_t order = 0; order < orderCount; ++order)
                addGroup(terms + order * state.stride + first, values, factors[order]);
        });
    }
}

void turnTermsIntoPoints(float* values, std::uint32_t stride) noexcept {
    for (float* value = values; value < values + stride; ++value) {
        const float level = value[0];
        const float slope = value[stride] * 1.7320508F;
        const float bow = value[2 * stride] * 2.2360680F;
        const float wave = value[3 * stride] * 2.6457513F;
        value[0] = level - slope + bow - wave;
        value[stride] = level - slope / 3 - bow + 3 * wave;
        value[2 * stride] = level + slope / 3 - bow - 3 * wave;
        value[3 * stride] = level + slope + bow + wave;
    }
}

/// Takes the weights off, and moves the window back from the common position and heading.
void putInPlace(const MotionState& state, float headingRadians, const Vec3& position, float* points) noexcept {
    const float cosine = std::cos(headingRadians);
    const float sine = std::sin(headingRadians);
    for (std::uint32_t body = 0; body < state.shared.bodyCount; ++body) {
        for (std::uint32_t part = 0; part < 3; ++part) {
            const float factor = 1 / state.bodies[body].stored.weights[part];
            const Vec3 shift = part == 0 ? position : Vec3{};
            for (std::uint32_t point = 0; point < orders; ++point) {
                float* v = points + point * state.stride + body * valuesPerBody + part * 3;
                const float x = v[0];
                v[0] = (cosine * x + sine * v[2]) * factor + shift.x;
                v[1] = v[1] * factor + shift.y;
                v[2] = (cosine * v[2] - sine * x) * factor + shift.z;
            }
        }
    }
}

} // namespace

SymbolReader windowSymbols(const detail::DatabaseLayout& database, const detail::MotionLayout& layout,
                           std::uint32_t window) noexcept {
    return {database.probabilities, layout.windowData + cellBefore(layout.windows, window, WindowEndByte),
            layout.windowData + cell(layout.windows, window, WindowEndByte)};
}

const float* windowPoints(MotionState& state, std::uint32_t window) noexcept {
    const std::uint32_t slot = window % cachedWindows;
    float* points = state.windows + std::size_t{slot} * orders * state.stride;
    if (state.windowTags[slot] == window)
        return points;
    state.windowTags[slot] = window;

    SymbolReader symbols = windowSymbols(state.database, state.layout, window);
    const std::uint32_t cluster = symbols.readUpTo(ClusterContext, state.shared.clusterCount - 1U);
    const float headingRadians = static_cast<float>(symbols.read(HeadingContext)) * (2 * pi / headingSteps);
    const float x = static_cast<float>(symbols.read(PlaceContext)) * state.shared.placeStepMetres;
    const float z = static_cast<float>(symbols.read(PlaceContext)) * state.shared.placeStepMetres;
    const FrameRange frames = windowFrames(state.layout.windows, window);

    readCoordinates(state, symbols, cluster, windowStep(state.shared.coefficientStep, frames.last - frames.first));
    expandCoordinates(state, points);
    turnTermsIntoPoints(points, state.stride);
    putInPlace(state, headingRadians, state.header.origin + Vec3{x, 0, z}, points);
    return points;
}

} // namespace posepress::runtime::format::motion
