#pragma once

#include <cstdint>
#include <span>

/// What KHR_meshopt_compression adds to EXT_meshopt_compression. Debian 12's meshoptimizer is older than both.
namespace posepress {

/// The first byte of a stream of attributes in version 1.
inline constexpr std::uint8_t meshoptVersion1Header = 0xa1;

/// Fills `elements`, whose size is a multiple of `strideBytes`, itself a multiple of 4 up to 256. Returns false for a
/// damaged stream.
[[nodiscard]] bool decodeMeshoptVersion1(std::span<const std::uint8_t> stream, std::size_t strideBytes,
                                         std::span<std::uint8_t> elements);

/// Turns elements of 4 or 8 bytes from luma, chroma and alpha into RGBA.
void decodeMeshoptColors(std::span<std::uint8_t> elements, std::size_t strideBytes);

} // namespace posepress
