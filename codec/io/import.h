#pragma once

#include "codec/clip/asset.h"

#include <filesystem>
#include <span>
#include <string_view>

namespace posepress {

/// The extensions that importAsset reads, in lower case and with their dot: ".glb". Files may use any case.
[[nodiscard]] std::span<const std::string_view> importExtensions();

/// Reads a source file. `metresPerUnit` overrides the unit that the file states or that is guessed for it.
/// A file with a skeleton and no animation gives an asset without clips. Throws Error, naming the file and the cause.
[[nodiscard]] Asset importAsset(const std::filesystem::path& file, std::optional<double> metresPerUnit = std::nullopt);

/// A source file and those that it needs, such as the buffers of a glTF file, as far as they can be found.
[[nodiscard]] std::vector<std::filesystem::path> filesReadFor(const std::filesystem::path& file);

} // namespace posepress
