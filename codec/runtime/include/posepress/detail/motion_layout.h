#pragma once

#include <cstdint>

/// Where the parts of a motion database lie in its pack. Not part of the interface.
namespace posepress::runtime::detail {

struct PackedTable {
    static constexpr std::uint32_t maxColumns = 6;

    const std::uint8_t* bits = nullptr;
    std::uint32_t rowCount = 0;
    /// Where each column starts within a row, and then the row's length.
    std::uint8_t columnStartBits[maxColumns + 1] = {};
};

struct DatabaseLayout {
    const std::uint8_t* header = nullptr;
    const std::uint8_t* bodies = nullptr;
    const std::uint8_t* legs = nullptr;
    const std::uint8_t* probabilities = nullptr;
    const std::uint8_t* clusterEnds = nullptr;
    const std::uint8_t* vectorEnds = nullptr;
    const std::uint8_t* vectorScales = nullptr;
    const std::uint8_t* vectorSpreads = nullptr;
    const std::uint8_t* vectorData = nullptr;
};

struct MotionLayout {
    const std::uint8_t* header = nullptr;
    PackedTable windows;
    PackedTable plants;
    PackedTable residuals;
    const std::uint8_t* windowData = nullptr;
    const std::uint8_t* plantData = nullptr;
};

struct MotionState;

} // namespace posepress::runtime::detail
