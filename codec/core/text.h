#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace posepress {

/// Changes ASCII letters only, whatever the locale.
[[nodiscard]] std::string lowerCase(std::string_view text);
/// "1 bone", "2 bones".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);
/// "a, b and c", with the given word in place of "and".
[[nodiscard]] std::string listed(std::span<const std::string> items, std::string_view conjunction = "and");
/// " and 2 more", to follow those that are named. Empty for none.
[[nodiscard]] std::string andMore(std::size_t count);
/// Up to this many significant digits, whatever the locale.
[[nodiscard]] std::string shortNumber(double value, int digits = 6);
/// A finite number that makes up all of the text, whatever the locale.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);

} // namespace posepress
