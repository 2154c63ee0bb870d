#pragma once

#include "codec/clip/seen/seen_error.h"
#include "codec/skeletal/overrides.h"

namespace posepress {

/// The seen errors of one clip, for any bytes that stand for it. The rig and the clip must outlive it.
class SeenJudge {
public:
    SeenJudge(const Rig& rig, const Clip& clip, const CompressionSettings& settings);

    /// Against the source: what the player sees.
    [[nodiscard]] ErrorMap errors(const runtime::Clip& decoded, const Work& work = {}) const;
    /// Against what the codec was given: the source, or the frames of a forced rate.
    [[nodiscard]] ErrorMap codecErrors(const runtime::Clip& decoded, const Work& work = {}) const;
    /// Brings codecErrors up to date for bytes that play as before outside these runs of the clip's frames.
    void updateCodecErrors(const runtime::Clip& decoded, std::span<const FrameRun> changed, ErrorMap& errors,
                           const Work& work) const;
    /// The clip's frames against the source, before any codec.
    [[nodiscard]] ErrorMap resamplingErrors(const Work& work = {}) const;
    /// The time that gives one entry of errors().
    [[nodiscard]] double worstSecondsNear(const runtime::Clip& decoded, std::size_t frame, std::size_t row) const;

    [[nodiscard]] const Body& body() const { return *body_; }
    [[nodiscard]] MorphedBones morphedBones() const;

private:
    [[nodiscard]] SeenGauge gauge(const Playing& original, const Playing& decoded) const;

    const Rig& rig_;
    const Clip& clip_;
    std::shared_ptr<const Body> body_;
    std::vector<double> shellsMetres_;
    Playing source_;
    Playing given_;
};

} // namespace posepress
