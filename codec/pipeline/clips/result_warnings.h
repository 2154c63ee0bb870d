#pragma once

#include "codec/pipeline/clips/pack_plan.h"

/// Where a pack that can be written is further from its source than the tolerance says.
namespace posepress {

/// For a forced rate that loses more than the tolerance.
[[nodiscard]] std::optional<std::string> resamplingWarning(const ClipFigures& figures,
                                                           const CompressionSettings& settings);

/// For a seen tolerance that floats cannot hold. By the shell measure that is an error.
[[nodiscard]] std::optional<std::string> shortfallWarning(const Rig& rig, const ClipFigures& figures);

/// Each kind once, for its worst clip, naming the file and counting the other clips that have it.
[[nodiscard]] std::vector<std::string> packWarnings(const PackPlan& plan, const CompressedPack& pack);

/// For the clips of a pack that stand still until their first key, with the flag that trims them. Nothing if none does.
[[nodiscard]] std::optional<std::string> leadInWarning(const Library& library);

} // namespace posepress
