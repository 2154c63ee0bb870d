#include "codec/skeletal/gltf/key_series.h"

#include "codec/clip/seen/levers.h"
#include "codec/clip/seen/seen_error.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace posepress {
namespace {

/// Within a millionth of distanceBetween for the small gaps that matter, and far quicker.
double chordBetween(Channel kind, const CurvePlayer::Value& a, const CurvePlayer::Value& b) {
    if (kind != Channel::Rotation)
        return distanceBetween(kind, a, b);
    const double side = std::inner_product(a.begin(), a.end(), b.begin(), 0.0) < 0 ? -1 : 1;
    double squares = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        squares += (a[i] - side * b[i]) * (a[i] - side * b[i]);
    return 2 * std::sqrt(squares);
}

} // namespace

KeySeries::KeySeries(const ChannelTracks& channel, const ChannelKeys& keys, std::span<const float> values)
    : channel_(&channel), keys_(&keys) {
    const std::size_t width = componentCount(channel.kind());
    values_.resize(values.size() / width);
    for (std::size_t index = 0; index < values_.size(); ++index) {
        CurvePlayer::Value& value = values_[index];
        std::ranges::copy(values.subspan(index * width, width), value.begin());
        if (channel.kind() != Channel::Rotation)
            continue;
        const CurvePlayer::Value& before = values_[index - std::min<std::size_t>(index, 1)];
        const double length =
            std::copysign(std::sqrt(std::inner_product(value.begin(), value.end(), value.begin(), 0.0)),
                          std::inner_product(value.begin(), value.end(), before.begin(), 0.0));
        for (double& component : value)
            component /= length;
    }
}

std::vector<float> KeySeries::values() const {
    std::vector<float> flat;
    for (const CurvePlayer::Value& value : values_) {
        for (const double component : std::span(value).first(componentCount(channel_->kind())))
            flat.push_back(static_cast<float>(component));
    }
    return flat;
}

double KeySeries::gapMetres(std::size_t key, const KeySeries& played, std::size_t from, std::size_t to) const {
    const std::vector<float>& times = keys_->timesSeconds;
    const bool holds = key == from || to == from || keys_->interpolation == Interpolation::Step;
    const double share = holds ? 0 : (double{times[key]} - times[from]) / (double{times[to]} - times[from]);
    const std::size_t count = channel_->tracks.size();
    double metres = 0;
    for (std::size_t track = 0; track < count; ++track) {
        const CurvePlayer::Value& start = played.values_[from * count + track];
        const CurvePlayer::Value value =
            holds ? start : blendValues(channel_->kind(), start, played.values_[to * count + track], share);
        metres += channel_->levers[track] * chordBetween(channel_->kind(), values_[key * count + track], value);
    }
    return metres;
}

double KeySeries::distanceMetres(const KeySeries& other, const KeySubset& kept, double enough) const {
    double worst = 0;
    for (std::size_t key = 0, place = 0; key < size() && worst <= enough; ++key) {
        if (place + 1 < kept.size() && kept[place + 1] == key)
            ++place;
        worst = std::max(worst, gapMetres(key, other, kept[place], kept[std::min(place + 1, kept.size() - 1)]));
    }
    return worst;
}

double KeySeries::distanceMetres(std::span<const CurvePlayer::Value> still) const {
    KeySeries held = *this;
    held.values_.assign(still.begin(), still.end());
    return distanceMetres(held, {0}, HUGE_VAL);
}

std::vector<double> KeySeries::importancesMetres() const {
    std::vector<double> importances(size(), HUGE_VAL);
    if (keys_->interpolation == Interpolation::Step) {
        for (std::size_t key = 1; key + 1 < size(); ++key)
            importances[key] = gapMetres(key, *this, key - 1, key);
        return importances;
    }
    // Each span is split at its worst key, which takes quadratic time at worst.
    constexpr std::size_t longestSpanKeys = 512;
    std::vector<std::pair<std::size_t, std::size_t>> spans;
    for (std::size_t from = 0; from + 1 < size(); from += longestSpanKeys)
        spans.emplace_back(from, std::min(from + longestSpanKeys, size() - 1));
    while (!spans.empty()) {
        const auto [from, to] = spans.back();
        spans.pop_back();
        if (to - from < 2)
            continue;
        std::pair<double, std::size_t> worst{0, std::midpoint(from, to)};
        for (std::size_t key = from + 1; key < to; ++key) {
            if (const double metres = gapMetres(key, *this, from, to); metres > worst.first)
                worst = {metres, key};
        }
        importances[worst.second] = std::min({worst.first, importances[from], importances[to]});
        spans.insert(spans.end(), {{from, worst.second}, {worst.second, to}});
    }
    return importances;
}

ChannelKeys straightened(const ChannelTracks& channel, const ChannelKeys& cubic, double allowedMetres) {
    constexpr double mostPieces = 64;
    const std::vector<Curve> curves = curvesOf(cubic, channel.tracks);
    std::vector<CurvePlayer> players(curves.begin(), curves.end());
    const auto bendMetres = [&](double from, double to) {
        double metres = 0;
        for (std::size_t track = 0; track < players.size(); ++track) {
            CurvePlayer& player = players[track];
            const auto straight = blendValues(channel.kind(), player.exactlyAt(from), player.exactlyAt(to), 0.5);
            metres += channel.levers[track] * chordBetween(channel.kind(), straight, player.exactlyAt((from + to) / 2));
        }
        return metres;
    };

    ChannelKeys keys;
    const auto addKey = [&](float seconds, const auto& valueOf) {
        keys.timesSeconds.push_back(seconds);
        for (CurvePlayer& player : players) {
            const CurvePlayer::Value value = valueOf(player);
            for (const double component : std::span(value).first(componentCount(channel.kind())))
                keys.values.push_back(static_cast<float>(component));
        }
    };
    for (std::size_t key = 0; key < cubic.timesSeconds.size(); ++key) {
        addKey(cubic.timesSeconds[key], [key](const CurvePlayer& player) { return player.atKey(key); });
        const double from = cubic.timesSeconds[key];
        const double span = key + 1 < cubic.timesSeconds.size() ? cubic.timesSeconds[key + 1] - from : 0;
        // A cubic bends most at an end of its span, and a piece's bend falls with the square of its length.
        const double quarterMetres =
            std::max(bendMetres(from, from + span / 4), bendMetres(from + 3 * span / 4, from + span));
        const auto pieces = static_cast<int>(std::min({std::ceil(4 * std::sqrt(1.4 * quarterMetres / allowedMetres)),
                                                       mostPieces, span / (4 * instantSeconds(from + span))}));
        for (int piece = 1; piece < pieces; ++piece) {
            const auto seconds = static_cast<float>(from + span * piece / pieces);
            addKey(seconds, [seconds](CurvePlayer& player) { return player.exactlyAt(seconds); });
        }
    }
    return keys;
}

} // namespace posepress
