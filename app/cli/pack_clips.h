#pragma once

#include "codec/core/loaded_pack.h"

#include <filesystem>

namespace posepress::cli {

/// The indices of the named clips in the pack's order; all of them for no names. Throws Error, naming `file`, for an
/// unknown name and for a pack without clips.
[[nodiscard]] std::vector<std::uint32_t> selectClips(const LoadedPack& pack, std::span<const std::string> names,
                                                     const std::filesystem::path& file);

/// "'Idle', 'Run' and 'Walk'", cut short for a pack with many.
[[nodiscard]] std::string listClips(const LoadedPack& pack);

} // namespace posepress::cli
