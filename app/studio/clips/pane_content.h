#pragma once

#include "app/document/clips/results.h"
#include "viewers/pose.h"

#include <QString>

/// What a pane shows of a result. Playheads are among the sampled clip's frames, whichever frames a pack stores.
namespace posepress {

class ErrorGrid;
struct HeatScale;

/// How the panes bring out the loss.
struct LossDisplay {
    bool showsGhost = false;
    bool showsTrails = false;
    /// How many times its true size the error is drawn.
    float exaggeration = 1;
};

[[nodiscard]] double secondsAt(const Clip& clip, runtime::Playhead playhead);

/// Plays the pack with the runtime. The pose has no heat. Here and below, an additive clip is applied to its reference.
/// A pack of only some of the frames starts at `firstFrame`.
[[nodiscard]] Pose decodePose(const CompressedClip& clip, const SampledClip& sampled, runtime::Playhead playhead,
                              std::size_t firstFrame = 0);
/// What the measure compares with: the source's own curves, or the sampled frames.
[[nodiscard]] Pose originalPose(const SampledClip& sampled, Measure measure, runtime::Playhead playhead);

/// About a second around the playhead. Both frames are included.
[[nodiscard]] std::pair<std::size_t, std::size_t> trailFrames(const ClipFigures& figures, runtime::Playhead playhead);

/// The selected bone's path over trailFrames(). Empty without trails or a selected bone.
[[nodiscard]] std::vector<Vec3> trailOf(const CompressedClip& clip, const SampledClip& sampled,
                                        runtime::Playhead playhead, std::optional<std::size_t> row,
                                        const LossDisplay& display);

/// A codec's pane, from its true pose and trail and the original's pane.
[[nodiscard]] PanePicture showLoss(const PanePicture& original, Pose decoded, std::vector<Vec3> decodedTrail,
                                   const LossDisplay& display);

/// Between two frames, a mix of both.
[[nodiscard]] std::vector<Heat> heatAt(const ErrorGrid& errors, runtime::Playhead playhead, const HeatScale& scale);

/// For each submesh, whether it is ignored, or named if none is ignored. One that is `needed` is shown, in place of
/// the other props on its bone.
[[nodiscard]] std::vector<bool> hiddenSubmeshes(const SampledClip& sampled, const SubmeshNames& names,
                                                std::optional<std::size_t> needed);

/// Times spread over the clip, for the camera to frame.
[[nodiscard]] std::vector<runtime::Playhead> surveyTimes(const SampledClip& sampled);

/// The chosen codec's settings in a few characters: "12/16/16 bits".
[[nodiscard]] QString setupText(const CompressionSettings& settings);
/// The same where there is less room: "16 bits" if all are equal.
[[nodiscard]] QString shortSetupText(const CompressionSettings& settings);
/// Size, ratio and worst error, which is marked if it is not what the player sees.
[[nodiscard]] QString figuresText(const ClipFigures& figures);
/// A line for each of the errors that the clip has.
[[nodiscard]] QString errorsText(const ClipFigures& figures);

} // namespace posepress
