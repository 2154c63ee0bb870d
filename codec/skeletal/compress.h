#pragma once

#include "codec/clip/error_map.h"
#include "codec/clip/library.h"
#include "codec/skeletal/codecs.h"
#include "codec/skeletal/loaded_pack.h"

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
    ErrorSummary error;
    double encodeSeconds = 0;
    std::optional<Shortfall> shortfall;

    [[nodiscard]] double ratio() const { return static_cast<double>(rawBytes) / static_cast<double>(bytes); }
    [[nodiscard]] double movingRatio() const {
        return static_cast<double>(movingRawBytes) / static_cast<double>(bytes);
    }
};

/// One clip under one codec. The errors and figures come from decoding the pack, which holds just this clip.
struct CompressedClip {
    LoadedPack pack;
    ErrorMap errors;
    ClipFigures figures;

    [[nodiscard]] const runtime::Clip& player() const { return pack.clips().front(); }
};

/// Encodes with settings.codec.
[[nodiscard]] CompressedClip compressClip(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                                          const Work& work = {});

struct CompressedPack {
    std::vector<std::uint8_t> bytes;
    /// In the order in which the clips were asked for.
    std::vector<ClipFigures> clips;
};

/// The .ppk of some of a library's clips. `fps` defaults to each clip's own rate.
[[nodiscard]] CompressedPack compressLibrary(const Library& library, std::span<const std::size_t> clips,
                                             std::optional<double> fps, const CompressionSettings& settings,
                                             const Work& work = {});

/// A sentence that names the bone and frame, and the tolerance that can be met.
[[nodiscard]] std::string describe(const Rig& rig, const Shortfall& shortfall);

} // namespace posepress
