#pragma once

#include "app/document/results.h"
#include "viewers/pose.h"

#include <QString>

/// What a pane shows of a result.
namespace posepress {

struct HeatScale;

/// Plays the pack with the runtime. The pose has no heat.
[[nodiscard]] Pose decodePose(const CompressedClip& clip, runtime::Playhead playhead);

/// Between two frames, a mix of both.
[[nodiscard]] std::vector<float> heatAt(const ErrorMap& errors, runtime::Playhead playhead, const HeatScale& scale);

/// Poses spread over the clip, for the camera to frame.
[[nodiscard]] std::vector<Pose> surveyPoses(const CompressedClip& clip);

/// The chosen codec's settings in a few characters: "12/16/16 bits".
[[nodiscard]] QString setupText(const CompressionSettings& settings);
/// Size, ratio and worst error.
[[nodiscard]] QString figuresText(const ClipFigures& figures);

} // namespace posepress
