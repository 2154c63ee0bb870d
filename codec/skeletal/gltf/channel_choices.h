#pragma once

#include "codec/skeletal/gltf/key_series.h"
#include "codec/skeletal/gltf/stored_keys.h"

namespace posepress {

/// The ways to store one channel, each with its size and its error.
class ChannelChoices {
public:
    /// `rest` has a value for each track. Ways that are far finer or coarser than the tolerance are not tried.
    ChannelChoices(ChannelTracks channel, ChannelKeys source, std::span<const CurvePlayer::Value> rest,
                   GltfPacking packing, double toleranceMetres);

    [[nodiscard]] const ChannelTracks& channel() const { return channel_; }
    /// The one with the fewest bytes, if a square metre of its error counts as this many. The first is exact.
    [[nodiscard]] std::size_t cheapestAt(double price) const;
    [[nodiscard]] double bytesOf(std::size_t choice) const { return choices_[choice].bytes; }
    /// Nothing for a channel that is left at rest.
    [[nodiscard]] std::optional<StoredKeys> keysOf(std::size_t choice) const;

private:
    enum class Form : std::uint8_t { AsInSource, AtRest, Straight };
    struct Choice {
        Form form;
        double bytes = 0;
        double errorMetres = 0;
        std::size_t subset = 0;
        KeyPrecision precision = {};
    };
    struct Subset {
        KeySubset keys;
        double errorMetres = 0;
        double timeBytes = 0;
    };

    void findSubsets(const KeySeries& series, double toleranceMetres);
    void addChoices(const KeySeries& series, KeyPrecision precision, double stepMetres, double toleranceMetres);
    [[nodiscard]] double estimateBytes(std::span<const std::uint8_t> keys, std::size_t keyBytes,
                                       const KeySubset& kept) const;

    ChannelTracks channel_;
    GltfPacking packing_;
    ChannelKeys source_;
    /// The source, or straight keys near it if it is cubic.
    ChannelKeys straight_;
    double straighteningMetres_ = 0;
    std::vector<Subset> subsets_;
    std::vector<Choice> choices_;
};

} // namespace posepress
