#pragma once

#include "codec/core/text.h"

namespace posepress {

/// A name from a file as packs store it. One that is not UTF-8 is Latin-1: released packs and settings spell it so.
[[nodiscard]] std::string storedName(std::string_view name);
/// A text file's contents as UTF-8, without a byte-order mark. The result may view `storage`.
[[nodiscard]] std::string_view decodeText(std::string_view contents, std::string& storage);
/// In single quotes, shortened and without control characters, for messages.
[[nodiscard]] std::string inQuotes(std::string_view text);
/// Throws Error for the few lines that Git leaves in place of a large file which it has not fetched.
void refuseLfsPointer(std::string_view contents);

} // namespace posepress
