#pragma once

#include "codec/sprites/cut.h"

namespace posepress::sprites {

/// For each patch, whether to keep it out of blocks, so that all frames together reach `psnrDecibels` in little more
/// memory. `decoded` is what blocks make of the patches. If the tolerance alone loses more, it comes as near as it can.
[[nodiscard]] std::vector<bool> chooseExactPatches(std::span<const Picture> pictures, const Cut& cut,
                                                   std::span<const Image> decoded, int psnrDecibels,
                                                   const Settings& settings, const Work& work);

} // namespace posepress::sprites
