#pragma once

#include "app/cli/common/options.h"
#include "codec/pipeline/sprites/sprite_pipeline.h"

namespace posepress::cli {

void printSpriteExport(const sprites::SpriteExport& built, const std::filesystem::path& folder,
                       const std::vector<std::string>& warnings, OutputFormat format);

/// "32x32 frames, with a margin of 1 and a spacing of 2".
[[nodiscard]] std::string describeGrid(const sprites::SheetGrid& grid);

} // namespace posepress::cli
