#pragma once

#include "codec/core/error.h"
#include "codec/io/scene/scene.h"

#include <filesystem>
#include <span>
#include <string_view>

namespace posepress {

/// The file is sound, but has neither bones nor animation.
struct NothingRigged : Error {
    using Error::Error;
};

/// The extensions that importAsset reads, in lower case and with their dot: ".glb". Files may use any case.
[[nodiscard]] std::span<const std::string_view> importExtensions();

/// Reads a source file. `metresPerUnit` and `up` override what the file states or what is guessed for it.
/// A file with a skeleton and no animation gives an asset without clips. Throws Error, naming the file and the cause.
[[nodiscard]] Asset importAsset(const std::filesystem::path& file, std::optional<double> metresPerUnit = std::nullopt,
                                InputLog* log = nullptr, std::optional<UpAxis> up = std::nullopt);

/// The file as it is before a rig is chosen, with its unit and up axis settled. Throws Error with the cause.
[[nodiscard]] Scene importScene(const std::filesystem::path& file, double metresPerUnit, std::optional<UpAxis> up,
                                InputLog* log);
[[nodiscard]] bool isGltfFile(const std::filesystem::path& file);

} // namespace posepress
