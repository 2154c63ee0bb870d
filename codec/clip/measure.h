#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace posepress {

/// What an error, and so a tolerance, stands for.
enum class Measure : std::uint8_t {
    /// The worst of skin and shell, at any time, against the source's own curves.
    Seen,
    /// Three points around each joint, at whole frames, against the sampled clip.
    Shell,
};

/// As on the command line and in settings files, in the order of Measure.
inline constexpr std::array<std::string_view, 2> measureNames{"seen", "shell"};

[[nodiscard]] constexpr std::string_view nameOf(Measure measure) {
    return measureNames.at(static_cast<std::size_t>(measure));
}

} // namespace posepress
