#pragma once

#include "codec/clip/error_map.h"
#include "codec/core/work.h"
#include "codec/skeletal/pack_writer.h"
#include "codec/skeletal/settings.h"

#include <string_view>

namespace posepress {

/// A tolerance that floats are too coarse to hold. The clip is then encoded to the tolerance that can be met.
struct Shortfall {
    /// Of the error map.
    std::size_t row = 0;
    std::size_t frame = 0;
    double attainableMm = 0;
};

struct EncodedTracks {
    StoredClip stored;
    /// For each of allTracks(), the bits that are its own. The rest are headers and padding.
    std::vector<std::size_t> trackBits;
    std::optional<Shortfall> shortfall = std::nullopt;
    /// The codec's share of the seen error, if the codec has measured it on these bytes.
    std::optional<ErrorMap> seenErrors = std::nullopt;
};

/// All that the studio and the command line know about a codec.
struct CodecInfo {
    Codec codec;
    /// As on the command line and in settings files: "smallest-three".
    std::string_view name;
    /// As in the studio: "Smallest-three".
    std::string_view title;
    std::string_view summary;
    /// The codec's bits among the settings; null if it has none.
    BitBudget CompressionSettings::*bits;
    bool usesTolerance;
    EncodedTracks (*encode)(const Rig&, const Clip&, const CompressionSettings&, const Work&);
};

[[nodiscard]] std::span<const CodecInfo> codecs();
[[nodiscard]] const CodecInfo& codecInfo(Codec codec);
/// Null for an unknown name.
[[nodiscard]] const CodecInfo* findCodec(std::string_view name);

/// With the default for all that the chosen codec does not use. Settings give the same result if these are equal.
[[nodiscard]] CompressionSettings essentialsOf(const CompressionSettings& settings);
[[nodiscard]] inline bool giveSameResult(const CompressionSettings& a, const CompressionSettings& b) {
    return essentialsOf(a) == essentialsOf(b);
}

} // namespace posepress
