#include "codec/skeletal/gltf/channel_choices.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace posepress {
namespace {

/// Levers are upper bounds, so a channel may be this many tolerances off by them and still pass.
constexpr double loosestShare = 3;
constexpr double finestShare = 1.0 / 128;

KeySubset everyKey(std::size_t count, std::size_t stride = 1) {
    KeySubset keys;
    for (std::size_t key = 0; key + 1 < count; key += stride)
        keys.push_back(static_cast<std::uint32_t>(key));
    keys.push_back(static_cast<std::uint32_t>(count - 1));
    return keys;
}

/// Each with about the distance that one step of its numbers moves the body.
std::vector<std::pair<KeyPrecision, double>> precisionsFor(const ChannelTracks& channel, GltfPacking packing,
                                                           double toleranceMetres) {
    const double lever = std::ranges::max(channel.levers);
    std::vector<std::pair<KeyPrecision, double>> precisions{{{}, 0}};
    if (packing == GltfPacking::Plain) {
        if (channel.kind() == Channel::Rotation)
            precisions.push_back({{KeyNumbers::Shorts}, std::ldexp(lever, -14)});
    } else if (channel.kind() == Channel::Rotation) {
        for (int bits = 4; bits <= 16; ++bits)
            precisions.push_back({{KeyNumbers::QuaternionFilter, bits}, std::ldexp(lever * M_SQRT2, 1 - bits)});
    } else {
        // Steps of up to 1 keep a scale or a weight of 1 exact.
        const int coarsest = std::clamp(std::ilogb(2 * loosestShare * toleranceMetres / lever), -80,
                                        channel.kind() == Channel::Translation ? 80 : 0);
        for (int exponent = coarsest - 10; exponent <= coarsest; ++exponent)
            precisions.push_back({{KeyNumbers::ExponentFilter, exponent}, std::ldexp(lever, exponent)});
    }
    return precisions;
}

} // namespace

ChannelChoices::ChannelChoices(ChannelTracks channel, ChannelKeys source, std::span<const CurvePlayer::Value> rest,
                               GltfPacking packing, double toleranceMetres)
    : channel_(std::move(channel)), packing_(packing), source_(std::move(source)), straight_(source_) {
    if (source_.interpolation == Interpolation::Cubic) {
        straighteningMetres_ = toleranceMetres / 16;
        straight_ = straightened(channel_, source_, straighteningMetres_);
    }
    const KeySeries series(channel_, straight_, straight_.values);
    straight_.values = series.values();
    if (source_.interpolation != Interpolation::Cubic)
        source_.values = straight_.values;

    const std::vector<std::uint8_t> exact = storeNumbers(source_.values, {});
    const std::size_t keyCount = source_.timesSeconds.size();
    choices_.push_back({Form::AsInSource,
                        estimateBytes(exact, exact.size() / keyCount, everyKey(keyCount)) +
                            estimateBytes(storeNumbers(source_.timesSeconds, {}), sizeof(float), everyKey(keyCount))});
    choices_.push_back({Form::AtRest, 0, series.distanceMetres(rest) + straighteningMetres_});
    if (choices_.back().errorMetres <= finestShare * toleranceMetres) {
        // Rounding in an exporter's keys is never worth a channel.
        choices_.back().errorMetres = 0;
        return;
    }
    findSubsets(series, toleranceMetres);
    for (const auto& [precision, stepMetres] : precisionsFor(channel_, packing, toleranceMetres))
        addChoices(series, precision, stepMetres, toleranceMetres);
}

void ChannelChoices::findSubsets(const KeySeries& series, double toleranceMetres) {
    const std::vector<std::uint8_t> times = storeNumbers(straight_.timesSeconds, {});
    const auto add = [&](KeySubset keys, double shareOfTimes) {
        const double errorMetres = series.distanceMetres(series, keys, loosestShare * toleranceMetres);
        if (errorMetres > loosestShare * toleranceMetres || std::ranges::count(subsets_, keys, &Subset::keys) > 0)
            return;
        const double timeBytes = shareOfTimes * estimateBytes(times, sizeof(float), keys);
        subsets_.push_back({std::move(keys), errorMetres, timeBytes});
    };
    add({0}, 0);
    // Channels with the same keys share their times.
    add(everyKey(series.size()), straighteningMetres_ > 0 ? 1 : 0.05);
    add(everyKey(series.size(), series.size()), 0.1);
    for (const std::size_t stride : {2U, 3U, 4U, 6U, 8U})
        add(everyKey(series.size(), stride), straighteningMetres_ > 0 ? 1 : 0.3);

    const std::vector<double> importances = series.importancesMetres();
    for (const double share : {0.0, 0.03, 0.06, 0.12, 0.2, 0.3, 0.45, 0.7, 1.0, 1.5}) {
        KeySubset keys = everyKey(series.size());
        std::erase_if(keys, [&](std::uint32_t key) { return importances[key] <= share * toleranceMetres; });
        add(std::move(keys), 1);
    }
}

void ChannelChoices::addChoices(const KeySeries& series, KeyPrecision precision, double stepMetres,
                                double toleranceMetres) {
    const double loosestMetres = loosestShare * toleranceMetres;
    const bool isFilter = packing_ == GltfPacking::Meshopt && precision.numbers != KeyNumbers::Floats;
    if (stepMetres > 2 * loosestMetres ||
        (isFilter && precision.level > 4 && stepMetres < finestShare * toleranceMetres))
        return;
    const std::vector<std::uint8_t> bytes = storeNumbers(straight_.values, precision);
    const KeySeries rounded(channel_, straight_, loadNumbers(bytes, precision.numbers));
    for (std::size_t index = 0; index < subsets_.size(); ++index) {
        const Subset& subset = subsets_[index];
        if (isFilter && precision.level > 4 && subset.keys.size() > 1 && stepMetres < subset.errorMetres / 8)
            continue;
        const double errorMetres =
            stepMetres > 0 ? series.distanceMetres(rounded, subset.keys, loosestMetres) : subset.errorMetres;
        if (errorMetres <= loosestMetres)
            choices_.push_back({Form::Straight,
                                subset.timeBytes + estimateBytes(bytes, bytes.size() / series.size(), subset.keys),
                                errorMetres + straighteningMetres_, index, precision});
    }
}

double ChannelChoices::estimateBytes(std::span<const std::uint8_t> keys, std::size_t keyBytes,
                                     const KeySubset& kept) const {
    constexpr double accessorBytes = 100;
    if (packing_ == GltfPacking::Plain)
        return accessorBytes + static_cast<double>(kept.size() * keyBytes);

    // Meshopt stores each byte as a difference from the key before, and is meant to be followed by gzip.
    constexpr double zippedAccessorBytes = 7;
    static const std::array<double, 256> bitsOfDifference = [] {
        std::array<double, 256> bits{0.25};
        for (std::size_t wrapped = 1; wrapped < bits.size(); ++wrapped)
            bits[wrapped] = std::min(8.0, 2.5 + std::log2(static_cast<double>(std::min(wrapped, 256 - wrapped))));
        return bits;
    }();
    double bits = 0;
    for (std::size_t place = 0; place < kept.size(); ++place) {
        for (std::size_t byte = 0; byte < keyBytes; ++byte) {
            const std::uint8_t before = place > 0 ? keys[kept[place - 1] * keyBytes + byte] : std::uint8_t{0};
            bits += bitsOfDifference[static_cast<std::uint8_t>(keys[kept[place] * keyBytes + byte] - before)];
        }
    }
    return zippedAccessorBytes + bits / 8;
}

std::size_t ChannelChoices::cheapestAt(double price) const {
    const auto cost = [price](const Choice& choice) {
        return choice.bytes + price * choice.errorMetres * choice.errorMetres;
    };
    return static_cast<std::size_t>(std::ranges::min_element(choices_, {}, cost) - choices_.begin());
}

std::optional<StoredKeys> ChannelChoices::keysOf(std::size_t choice) const {
    const Choice& chosen = choices_[choice];
    if (chosen.form == Form::AtRest)
        return std::nullopt;
    if (chosen.form == Form::AsInSource)
        return StoredKeys{source_.interpolation, KeyNumbers::Floats, source_.timesSeconds,
                          storeNumbers(source_.values, {})};

    const KeySubset& kept = subsets_[chosen.subset].keys;
    StoredKeys keys{
        kept.size() > 1 ? straight_.interpolation : Interpolation::Linear, chosen.precision.numbers, {}, {}};
    std::vector<float> values;
    for (const std::uint32_t key : kept) {
        keys.timesSeconds.push_back(straight_.timesSeconds[key]);
        std::ranges::copy(std::span(straight_.values).subspan(key * channel_.width(), channel_.width()),
                          std::back_inserter(values));
    }
    keys.bytes = storeNumbers(values, chosen.precision);
    return keys;
}

} // namespace posepress
