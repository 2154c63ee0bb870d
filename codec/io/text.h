#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace posepress {

/// Changes ASCII letters only, whatever the locale.
[[nodiscard]] std::string lowerCase(std::string_view text);

/// Valid UTF-8 stays as it is. Anything else is taken for Latin-1, as older Windows tools write it.
[[nodiscard]] std::string toUtf8(std::string_view text);

/// A text file's contents without a byte-order mark. UTF-16 is converted into `storage`, which the result then views.
[[nodiscard]] std::string_view decodeText(std::string_view contents, std::string& storage);

/// In single quotes, shortened and without control characters, for messages.
[[nodiscard]] std::string inQuotes(std::string_view text);

/// "1 bone", "2 bones".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// "a, b and c", with the given word in place of "and".
[[nodiscard]] std::string listed(std::span<const std::string> items, std::string_view conjunction = "and");

/// Up to this many significant digits, whatever the locale.
[[nodiscard]] std::string shortNumber(double value, int digits = 6);

/// A finite number that makes up all of the text, whatever the locale.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);

/// Throws Error for the few lines that Git leaves in place of a large file which it has not fetched.
void refuseLfsPointer(std::string_view contents);

/// Throws Error for nesting deep enough to overflow the stack of code that walks JSON recursively.
void checkJsonDepth(std::string_view json);

} // namespace posepress
