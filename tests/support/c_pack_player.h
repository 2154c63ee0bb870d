#pragma once

#include <cstdint>
#include <span>

namespace posepress::testing {

/// Opens the bytes through the C API, whatever they hold, and uses all that opens. It aborts if a sound call on
/// something that has opened is refused. Gives whether everything opened.
bool playPackThroughC(std::span<const std::uint8_t> bytes);

} // namespace posepress::testing
