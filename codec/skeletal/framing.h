#pragma once

#include "codec/skeletal/codecs.h"

namespace posepress {

/// What a codec is to store of a clip so that it plays as its source: frames, and curves that keep their own keys.
/// The clip must outlive it.
class Framing {
public:
    /// The clip's own frames, beside these of its source's curves.
    explicit Framing(const Clip& clip, std::vector<const Curve*> keyedCurves = {})
        : clip_(&clip), keyed_(std::move(keyedCurves)) {}

    enum class Frames : std::uint8_t { KeepRate, Fewest };
    /// With frames on which all but the keyed curves stay within a distance of the source. Nothing if so many frames
    /// would pass the input limits.
    [[nodiscard]] static std::optional<Framing> following(const Rig& rig, const Clip& clip,
                                                          std::vector<const Curve*> keyedCurves, double allowedMetres,
                                                          Frames frames);

    [[nodiscard]] const Clip& frames() const { return ownFrames_ ? *ownFrames_ : *clip_; }
    [[nodiscard]] bool hasOwnFrames() const { return ownFrames_ != nullptr; }
    /// By track number.
    [[nodiscard]] std::vector<bool> keyedTracks() const;
    /// Whether any curve that the frames stand for bends between them.
    [[nodiscard]] bool missesCurves() const;

    /// Puts the frames' times and the keyed curves before a codec's sections.
    [[nodiscard]] EncodedTracks store(Codec codec, std::span<const std::uint8_t> sections,
                                      std::vector<std::size_t> trackBits) const;

private:
    const Clip* clip_;
    std::shared_ptr<const Clip> ownFrames_;
    std::vector<const Curve*> keyed_;
};

/// The moving curves that a codec answers for between frames. None by the shell measure, or at a forced rate.
[[nodiscard]] std::vector<const Curve*> curvesToFollow(const Clip& clip, const CompressionSettings& settings);
/// Those that the clip's frames do not give exactly.
[[nodiscard]] std::vector<const Curve*> offFrames(std::vector<const Curve*> curves, const Clip& clip);
/// What curves take in a pack with their own keys.
[[nodiscard]] std::size_t keyedBytes(std::span<const Curve* const> curves);

} // namespace posepress
