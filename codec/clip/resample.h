#pragma once

#include "codec/clip/clip.h"
#include "codec/clip/source_clip.h"

namespace posepress {

/// A rate within 0.02% of a whole number is that number.
[[nodiscard]] double snapFrameRate(double fps);

/// For formats that store times and no rate: a rate that puts a frame on every key where there is one, raised to a
/// multiple when keys are too sparse for frames to follow the curves between them.
[[nodiscard]] double inferFrameRate(std::span<const Curve> curves);

/// What resample gives, but without poses and weights, and so at no cost.
[[nodiscard]] Clip withoutFrames(const Rig& rig, const SourceClip& source, std::optional<double> fps = std::nullopt);

/// Samples the source at the frames of a clip that has no poses yet. Throws Error past the input limits.
[[nodiscard]] Clip withFrames(Clip clip, const Rig& rig, const SourceClip& source);

/// Keeps a whole job within the input limits, before any of it is sampled.
class SampleAllowance {
public:
    /// Throws Error once the clips taken so far pass a limit.
    void take(const Rig& rig, const SourceClip& source, std::optional<double> fps = std::nullopt);
    [[nodiscard]] std::size_t largestClipKeys() const { return largestClipKeys_; }

private:
    std::size_t clipCount_ = 0;
    std::size_t keys_ = 0;
    std::size_t keysBeyondSources_ = 0;
    std::size_t largestClipKeys_ = 0;
};

/// Samples at i / fps, and at the clip's end. `fps` defaults to the clip's own. Throws Error past the input limits.
[[nodiscard]] Clip resample(const Rig& rig, const SourceClip& source, std::optional<double> fps = std::nullopt);

} // namespace posepress
