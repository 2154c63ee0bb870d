#pragma once

#include "codec/pipeline/packs/clip_pair.h"

/// What `posepress diff` prints. The diff must have both sides.
namespace posepress::cli {

/// "0.25 mm in clip 'Walk', on 'Foot' at frame 12", for a clip that was measured.
[[nodiscard]] std::string describeError(const PackDiff& diff, const DiffErrors& errors, std::size_t clip);

void printDiffTable(const PackDiff& diff, const DiffErrors& errors);
void printDiffJson(const PackDiff& diff, const DiffErrors& errors, std::span<const std::string> failures);

} // namespace posepress::cli
