#pragma once

#include "codec/clip/source_player.h"
#include "codec/skeletal/gltf/channel_keys.h"

namespace posepress {

/// The tracks that share one glTF channel: one of a bone, or all the weights of a mesh.
struct ChannelTracks {
    std::vector<Track> tracks;
    /// For each, as Levers has it.
    std::vector<double> levers;

    [[nodiscard]] Channel kind() const { return tracks.front().channel; }
    [[nodiscard]] std::size_t width() const { return tracks.size() * componentCount(kind()); }
};

/// Places among a channel's keys, in order.
using KeySubset = std::vector<std::uint32_t>;

/// The keys of a straight or stepped channel, for comparing. Distances are those that the body moves by at most.
class KeySeries {
public:
    /// The tracks and the keys' times must outlive it.
    KeySeries(const ChannelTracks& channel, const ChannelKeys& keys, std::span<const float> values);

    [[nodiscard]] std::size_t size() const { return keys_->timesSeconds.size(); }
    /// Rotations have unit length, and the sign that is nearest to the key before.
    [[nodiscard]] std::vector<float> values() const;

    /// From `other`, which has the same times, if only these of its keys are played. It may stop once past `enough`.
    [[nodiscard]] double distanceMetres(const KeySeries& other, const KeySubset& kept, double enough) const;
    /// From a value for each track.
    [[nodiscard]] double distanceMetres(std::span<const CurvePlayer::Value> still) const;

    /// For each key, how far the channel may be off for it still to be needed. The ends always are.
    [[nodiscard]] std::vector<double> importancesMetres() const;

private:
    /// At `key`, from what `played` gives between two others.
    [[nodiscard]] double gapMetres(std::size_t key, const KeySeries& played, std::size_t from, std::size_t to) const;

    const ChannelTracks* channel_;
    const ChannelKeys* keys_;
    /// Key after key, one for each track.
    std::vector<CurvePlayer::Value> values_;
};

/// Straight keys within this distance of cubic ones, as far as 64 to a span can be.
[[nodiscard]] ChannelKeys straightened(const ChannelTracks& channel, const ChannelKeys& cubic, double allowedMetres);

} // namespace posepress
