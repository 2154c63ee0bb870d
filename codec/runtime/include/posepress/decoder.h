#pragma once

#include <cstdint>

namespace posepress::runtime {

/// Which of the processor's instructions do the work. All give the same bits.
enum class Decoder : std::uint8_t {
    /// The widest that the processor has.
    Fastest,
    /// Plain C++.
    Portable,
    /// Four lanes at a time: SSE4.1, NEON or WebAssembly SIMD.
    Narrow
};

/// What a decoder comes to on this processor: "AVX2", "SSE4.1", "NEON", "WebAssembly SIMD" or "scalar".
[[nodiscard]] const char* instructionSet(Decoder decoder = Decoder::Fastest) noexcept;

} // namespace posepress::runtime
