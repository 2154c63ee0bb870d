#pragma once

#include "codec/clip/clip.h"
#include "codec/clip/source_clip.h"

namespace posepress {

/// A rate within 0.02% of a whole number is that number.
[[nodiscard]] double snapFrameRate(double fps);

/// For formats that store times and no rate: a rate that puts a frame on every key where there is one, raised to a
/// multiple when keys are too sparse for frames to follow the curves between them.
[[nodiscard]] double inferFrameRate(std::span<const Curve> curves);

/// Samples at i / fps, and at the clip's end. `fps` defaults to the clip's own. Throws Error past the input limits.
[[nodiscard]] Clip resample(const Rig& rig, const SourceClip& source, std::optional<double> fps = std::nullopt);

} // namespace posepress
