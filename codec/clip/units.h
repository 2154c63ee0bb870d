#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace posepress {

inline constexpr double minMetresPerUnit = 1e-6;
inline constexpr double maxMetresPerUnit = 1e6;
/// What parseUnit accepts, for messages.
inline constexpr std::string_view unitChoices = "m, cm, mm, in, or the metres in one unit (1e-06 to 1e+06)";

[[nodiscard]] bool isValidUnit(double metresPerUnit);

/// The metres in one unit, from a unit's name or a number.
[[nodiscard]] std::optional<double> parseUnit(std::string_view text);

/// "cm" for 0.01. Empty for a unit without a name.
[[nodiscard]] std::string_view unitName(double metresPerUnit);

/// "cm" or "0.056444 m", for people.
[[nodiscard]] std::string describeUnit(double metresPerUnit);

/// X is only ever stated by a file.
enum class UpAxis : std::uint8_t { X, Y, Z };
inline constexpr std::string_view upAxisChoices = "y or z";

[[nodiscard]] std::optional<UpAxis> parseUpAxis(std::string_view text);
/// "z", for flags and files.
[[nodiscard]] std::string axisName(UpAxis axis);
/// "Z", for people.
[[nodiscard]] std::string describeAxis(UpAxis axis);

} // namespace posepress
