#include "codec/skeletal/gltf/channel_fit.h"

#include "codec/clip/curve_edits.h"
#include "codec/clip/match/kinship.h"
#include "codec/clip/seen/levers.h"
#include "codec/clip/track_samples.h"
#include "codec/skeletal/gltf/channel_choices.h"
#include "codec/skeletal/gltf/viewer_gauge.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

/// Each row of the error map puts a price on the error of the channels that move it, and each channel is stored in its
/// cheapest way. Then the clip is measured, and prices rise on the rows that fail and fall on those with room to spare.
class ChannelFit {
public:
    ChannelFit(const Rig& rig, const Clip& clip, const CompressionSettings& settings, GltfPacking packing,
               const Work& work)
        : rig_(rig), clip_(clip), work_(work), gauge_(rig, clip, settings) {
        const double bytesPerHalving = (packing == GltfPacking::Plain ? 2 : 0.4) * static_cast<double>(clip.frameCount);
        for (const double limitMm : gauge_.limitsMm())
            rowPrices_.push_back(bytesPerHalving / std::pow(limitMm / 1000, 2));
        findChoices(packing);
    }

    std::vector<FittedChannel> run() && {
        constexpr int freeRounds = 8;
        constexpr int mostRounds = 24;
        std::optional<std::vector<std::size_t>> best;
        std::vector<std::size_t> measured;
        std::vector<double> shares;
        for (int round = 0; round < mostRounds; ++round) {
            const std::vector<std::size_t> chosen = choose();
            if (round >= freeRounds && best && bytesOf(chosen) >= bytesOf(*best))
                break;
            if (round == 0 || chosen != measured)
                shares = sharesOfLimits(measured = chosen);
            const bool passes = std::ranges::max(shares) <= 1;
            if (passes && (!best || bytesOf(chosen) < bytesOf(*best)))
                best = chosen;
            if (passes && round >= freeRounds)
                break;
            // A row can fail by a bone that it puts no price on, such as one that weighs little on its vertices.
            const double least = round < freeRounds ? 0.3 : round < 2 * freeRounds ? 1 : 3;
            for (std::size_t row = 0; row < shares.size(); ++row)
                rowPrices_[row] *= std::clamp(std::pow(shares[row] / 0.95, round < freeRounds ? 2 : 5), least, 16.0);
        }
        return channelsOf(best.value_or(std::vector<std::size_t>(channels_.size())));
    }

private:
    void findChoices(GltfPacking packing) {
        const SourceClip& source = *clip_.origin.source;
        const Levers levers(rig_, clip_);
        // For each row, the tightest limit among those that it moves.
        std::vector<double> tightestMm = gauge_.limitsMm();
        passUp(tightestMm, [](double& above, double below) { above = std::min(above, below); });

        std::vector<Track> moved = allChannels(rig_);
        std::erase_if(moved, [&](Track first) {
            return std::ranges::none_of(tracksOfChannel(rig_, first),
                                        [&](Track track) { return findCurve(source, track) != nullptr; });
        });
        channels_.resize(moved.size());
        parallelFor(moved.size(), work_, [&](std::size_t index, const Work&) {
            ChannelTracks channel{tracksOfChannel(rig_, moved[index]), {}};
            std::vector<Curve> curves;
            std::vector<CurveValue> rest;
            double toleranceMm = HUGE_VAL;
            for (const Track track : channel.tracks) {
                // What is hidden in this clip can show when a game blends it with another.
                channel.levers.push_back(
                    std::max(levers.of(track), track.channel == Channel::Translation ? 1e-4 : 1e-2));
                curves.push_back(curveOrRest(rig_, source, track));
                rest.push_back(toDoubles(restValue(rig_, track)));
                toleranceMm = std::min(toleranceMm, tightestMm[rowOf(track)]);
            }
            channels_[index] = std::make_unique<const ChannelChoices>(
                std::move(channel), channelKeysOf(curves, source.durationSeconds), rest, packing, toleranceMm / 1000);
        });
    }

    [[nodiscard]] std::size_t rowOf(Track track) const {
        return track.target + (track.channel == Channel::Weight ? rig_.bones.size() : 0);
    }

    /// Takes each row's figure into those of the morph targets and the bones that move it.
    template <typename Take>
    void passUp(std::vector<double>& rows, const Take& take) const {
        for (std::size_t morph = 0; morph < rig_.morphs.size(); ++morph) {
            for (const std::size_t bone : gauge_.morphedBones()[morph])
                take(rows[rig_.bones.size() + morph], rows[bone]);
        }
        for (std::size_t bone = rig_.bones.size(); bone-- > 0;) {
            if (const std::optional<std::size_t> parent = parentBone(rig_, bone))
                take(rows[*parent], rows[bone]);
        }
    }

    [[nodiscard]] std::vector<std::size_t> choose() const {
        std::vector<double> prices = rowPrices_;
        passUp(prices, [](double& above, double below) { above += below; });
        // Skin near a joint is shown on the parent, and moved by the child as well.
        constexpr double shareOfParent = 0.1;
        for (std::size_t bone = 0; bone < rig_.bones.size(); ++bone) {
            if (const std::optional<std::size_t> parent = parentBone(rig_, bone))
                prices[bone] += shareOfParent * rowPrices_[*parent];
        }
        std::vector<std::size_t> chosen;
        for (const std::unique_ptr<const ChannelChoices>& channel : channels_) {
            double price = 0;
            for (const Track track : channel->channel().tracks)
                price = std::max(price, prices[rowOf(track)]);
            chosen.push_back(channel->cheapestAt(price));
        }
        return chosen;
    }

    [[nodiscard]] double bytesOf(const std::vector<std::size_t>& chosen) const {
        double bytes = 0;
        for (std::size_t index = 0; index < chosen.size(); ++index)
            bytes += channels_[index]->bytesOf(chosen[index]);
        return bytes;
    }

    [[nodiscard]] std::vector<FittedChannel> channelsOf(const std::vector<std::size_t>& chosen) const {
        std::vector<FittedChannel> fitted;
        for (std::size_t index = 0; index < chosen.size(); ++index) {
            if (std::optional<StoredKeys> keys = channels_[index]->keysOf(chosen[index]))
                fitted.push_back({channels_[index]->channel().tracks.front(), std::move(*keys)});
        }
        return fitted;
    }

    [[nodiscard]] std::vector<double> sharesOfLimits(const std::vector<std::size_t>& chosen) const {
        SourceClip played;
        for (const auto& [track, keys] : channelsOf(chosen)) {
            const ChannelKeys read{keys.interpolation, keys.timesSeconds, loadNumbers(keys.bytes, keys.numbers)};
            std::ranges::move(curvesOf(read, tracksOfChannel(rig_, track)), std::back_inserter(played.curves));
        }
        const ErrorMap errors = gauge_.errors(played, work_);
        std::vector<double> shares;
        for (const float worstMm : worstOfEachRow(errors.errorsMm, errors.rowCount))
            shares.push_back(worstMm * (1 + seenPrecision) / gauge_.limitsMm()[shares.size()]);
        return shares;
    }

    const Rig& rig_;
    const Clip& clip_;
    const Work& work_;
    ViewerGauge gauge_;
    /// In bytes for a square metre.
    std::vector<double> rowPrices_;
    std::vector<std::unique_ptr<const ChannelChoices>> channels_;
};

} // namespace

std::vector<Track> tracksOfChannel(const Rig& rig, Track first) {
    std::vector<Track> tracks{first};
    for (std::size_t morph = first.target + 1; first.channel == Channel::Weight && morph < rig.morphs.size() &&
                                               rig.morphs[morph].bone == rig.morphs[first.target].bone;
         ++morph)
        tracks.push_back({Channel::Weight, morph});
    return tracks;
}

std::vector<Track> allChannels(const Rig& rig) {
    std::vector<Track> tracks = allTracks(rig);
    std::erase_if(tracks, [&](Track track) {
        return track.channel == Channel::Weight && track.target > 0 &&
               rig.morphs[track.target - 1].bone == rig.morphs[track.target].bone;
    });
    return tracks;
}

std::vector<FittedChannel> fitChannels(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                                       GltfPacking packing, const Work& work) {
    const Work quiet = work.quiet();
    return ChannelFit(rig, clip, settings, packing, quiet).run();
}

} // namespace posepress
