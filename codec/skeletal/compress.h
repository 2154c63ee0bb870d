#pragma once

#include "codec/clip/error_map.h"
#include "codec/clip/library.h"
#include "codec/core/loaded_pack.h"
#include "codec/skeletal/codecs.h"
#include "codec/skeletal/overrides.h"
#include "codec/skeletal/pack_writer.h"

namespace posepress {

struct ClipFigures {
    std::string name;
    std::size_t frameCount = 0;
    double fps = 0;
    double durationSeconds = 0;
    /// The clip's own share of a pack, without the skeleton.
    std::size_t bytes = 0;
    /// 40 bytes for each bone and 4 for each morph target, at every frame.
    std::size_t rawBytes = 0;
    /// The same floats for only those tracks that move.
    std::size_t movingRawBytes = 0;
    /// For each of allTracks(), the bits that are its own. The rest of `bytes` is headers and padding.
    std::vector<std::size_t> trackBits;
    /// Other than frameCount where the pack has frames of its own to follow the source.
    std::size_t storedFrameCount = 0;

    /// What `error` and the rows' errors go by. The seen error is against the source, whatever the rate.
    Measure measure = Measure::Seen;
    ErrorSummary error;
    /// For each row of the error map, over all frames.
    std::vector<float> worstErrorsMm;
    /// The same without the loss of a forced rate: what tolerances are for.
    std::vector<float> codecErrorsMm;
    MorphedBones morphedBones;
    double seenErrorMm = 0;
    double shellErrorMm = 0;
    /// With a forced rate, the seen error of its frames before any codec.
    std::optional<double> resamplingErrorMm;

    double encodeSeconds = 0;
    std::optional<Shortfall> shortfall;

    [[nodiscard]] double codecErrorMm() const;
    [[nodiscard]] double ratio() const { return static_cast<double>(rawBytes) / static_cast<double>(bytes); }
    [[nodiscard]] double movingRatio() const {
        return static_cast<double>(movingRawBytes) / static_cast<double>(bytes);
    }
};

/// Whether any bone or morph target passes the tolerance that the settings give it.
[[nodiscard]] bool isOverTolerance(const Rig& rig, const ClipFigures& figures, const CompressionSettings& settings);

/// One clip under one codec. The errors and figures come from decoding the pack, which holds just this clip.
struct CompressedClip {
    LoadedPack pack;
    ErrorMap errors;
    ClipFigures figures;

    [[nodiscard]] const runtime::Clip& player() const { return pack.clips().front(); }
};

/// What is worth keeping of a CompressedClip: the rest is large, and quick to make again.
struct EncodedClip {
    StoredClip stored;
    ClipFigures figures;
};

/// Encodes with settings.codec. What is worth keeping also goes to `kept`, if given.
[[nodiscard]] CompressedClip compressClip(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                                          const Work& work = {}, EncodedClip* kept = nullptr);
/// What compressClip gave, without encoding.
[[nodiscard]] CompressedClip restoreClip(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                                         const EncodedClip& kept, const Work& work = {});

/// What a pack of these clips takes besides their own bytes: the header, the directory and the skeleton.
[[nodiscard]] std::size_t packOverheadBytes(const Library& library, std::span<const std::size_t> clips);

/// A sentence that names the bone and frame, and the tolerance that can be met.
[[nodiscard]] std::string describe(const Rig& rig, const Shortfall& shortfall);

} // namespace posepress
