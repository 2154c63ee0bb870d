#include "codec/skeletal/adaptive/segmentation.h"

#include <Eigen/Core>

#include <bit>

namespace posepress::adaptive {
namespace {

using namespace runtime::format;

/// Lanes side by side, in the units that they are likely to be quantized to.
using Lanes = Eigen::Array<float, 8, 1>;

/// For each batch of lanes, its values at each of some frames.
std::vector<std::vector<Lanes>> lanesInUnits(std::span<const LaneTrack> tracks, std::size_t firstFrame,
                                             std::size_t lastFrame) {
    std::vector<std::vector<Lanes>> batches;
    Eigen::Index slot = Lanes::SizeAtCompileTime;
    for (const LaneTrack& track : tracks) {
        for (std::size_t lane = 0; lane < track.laneCount; ++lane, ++slot) {
            if (slot == Lanes::SizeAtCompileTime) {
                batches.emplace_back(lastFrame - firstFrame + 1, Lanes::Zero());
                slot = 0;
            }
            for (std::size_t frame = firstFrame; frame <= lastFrame; ++frame)
                batches.back()[frame - firstFrame][slot] =
                    (track.stored()[frame][lane] - track.stored()[firstFrame][lane]) / track.leeway[lane];
        }
    }
    return batches;
}

/// About the bits that one row takes, given each lane's largest detail. A float's bits are nearly its logarithm.
float rowBits(const Lanes& largest) {
    const Lanes sizes = (largest + 0.5F).max(1);
    std::int32_t sum = 0;
    for (Eigen::Index slot = 0; slot < sizes.size(); ++slot)
        sum += (std::bit_cast<std::int32_t>(sizes[slot]) - std::bit_cast<std::int32_t>(1.0F)) >> 8;
    return static_cast<float>(sum) * 0x1p-15F;
}

/// Adds the bits of one batch's details to those of each segment that could start at `lanes[0]`, by its length.
void addDetailBits(std::span<const Lanes> lanes, std::span<float> bitsByLength) {
    std::array<Lanes, tierCount> settled;
    settled.fill(Lanes::Zero());
    for (std::uint32_t frames = 2; frames < bitsByLength.size(); ++frames) {
        std::array<Lanes, tierCount> largest = settled;
        std::array<std::uint32_t, tierCount> rows{};
        for (std::uint32_t level = 0; (1U << level) < frames; ++level) {
            const std::uint32_t half = 1U << level;
            const std::uint32_t tier = tierOfLevel(level);
            const std::uint32_t peak = (2 * rowsOfLevel(level, frames) - 1) * half;
            rows[tier] += rowsOfLevel(level, frames);
            if (peak + half < frames)
                continue;
            // Only a level's last row depends on where the segment ends.
            const float share = static_cast<float>(half) / static_cast<float>(frames - peak + half);
            const Lanes detail =
                (lanes[peak] - lanes[peak - half] - (lanes[frames] - lanes[peak - half]) * share).abs();
            largest[tier] = largest[tier].max(detail);
            if (peak + half == frames)
                settled[tier] = settled[tier].max(detail);
        }
        for (std::size_t tier = 0; tier < tierCount; ++tier)
            bitsByLength[frames] += static_cast<float>(rows[tier]) * rowBits(largest[tier]);
    }
}

/// The cheapest knots after `firstFrame`, up to `lastFrame`, by dynamic programming.
std::vector<std::size_t> cheapestKnots(std::span<const LaneTrack> tracks, std::size_t firstFrame,
                                       std::size_t lastFrame) {
    const std::vector<std::vector<Lanes>> batches = lanesInUnits(tracks, firstFrame, lastFrame);
    // Widths, a unit and a knot for each lane.
    constexpr float bitsPerLane = 24;
    constexpr float bitsPerSegment = 96;
    float overheadBits = bitsPerSegment;
    for (const LaneTrack& track : tracks)
        overheadBits += bitsPerLane * static_cast<float>(track.laneCount);

    const std::size_t span = lastFrame - firstFrame;
    std::vector<double> bitsUpTo(span + 1, std::numeric_limits<double>::infinity());
    std::vector<std::size_t> lengthBefore(span + 1, 1);
    std::vector<float> bitsByLength;
    bitsUpTo[0] = 0;
    for (std::size_t start = 0; start < span; ++start) {
        bitsByLength.assign(std::min<std::size_t>(maxSegmentFrames, span - start) + 1, overheadBits);
        for (const std::vector<Lanes>& batch : batches)
            addDetailBits(std::span(batch).subspan(start), bitsByLength);
        for (std::size_t length = 1; length < bitsByLength.size(); ++length) {
            if (const double bits = bitsUpTo[start] + bitsByLength[length]; bits < bitsUpTo[start + length]) {
                bitsUpTo[start + length] = bits;
                lengthBefore[start + length] = length;
            }
        }
    }
    std::vector<std::size_t> knots;
    for (std::size_t end = span; end > 0; end -= lengthBefore[end])
        knots.insert(knots.begin(), firstFrame + end);
    return knots;
}

float detailBits(const SegmentShape& shape, std::span<const std::vector<Lanes>> batches) {
    std::array<Lanes, maxSegmentFrames> details;
    float bits = 0;
    for (const std::vector<Lanes>& lanes : batches) {
        for (std::size_t tier = tierCount; tier-- > 0;) {
            Lanes largest = Lanes::Zero();
            for (std::size_t index = shape.tierBegin(tier); index < shape.tierEnd(tier); ++index) {
                const Node& node = shape.nodes()[index];
                Lanes detail = lanes[node.frame] -
                               lanes.back() * (static_cast<float>(node.frame) / static_cast<float>(shape.frames()));
                for (const Node::Ancestor& ancestor : std::span(node.ancestors).first(node.ancestorCount))
                    detail -= details[ancestor.node] * ancestor.weight;
                details[index] = detail;
                largest = largest.max(detail.abs());
            }
            bits += static_cast<float>(shape.tierEnd(tier) - shape.tierBegin(tier)) * rowBits(largest);
        }
    }
    return bits;
}

} // namespace

std::vector<std::size_t> chooseKnots(std::span<const LaneTrack> tracks, std::size_t frameCount, const Work& work) {
    // Long clips are cut into even stretches first, which bounds memory and lets threads share the work.
    constexpr std::size_t longestStretch = 1024;
    const std::size_t span = frameCount - 1;
    std::vector<std::vector<std::size_t>> stretches((span + longestStretch - 1) / longestStretch);
    parallelFor(stretches.size(), work, [&](std::size_t index, const Work&) {
        stretches[index] =
            cheapestKnots(tracks, span * index / stretches.size(), span * (index + 1) / stretches.size());
    });
    std::vector<std::size_t> knots{0};
    for (const std::vector<std::size_t>& stretch : stretches)
        knots.insert(knots.end(), stretch.begin(), stretch.end());
    return knots;
}

SegmentShape chooseShape(std::span<const LaneTrack> tracks, std::size_t firstFrame, std::size_t lastFrame) {
    const std::vector<std::vector<Lanes>> batches = lanesInUnits(tracks, firstFrame, lastFrame);
    const auto frames = static_cast<std::uint32_t>(lastFrame - firstFrame);
    SegmentShape best(frames, {0, 0, 0, 0});
    float bestBits = detailBits(best, batches);
    // The finest level predicts nothing, so its shape has no effect.
    for (std::size_t tier = coarseTier; tier > 0; --tier) {
        for (std::uint8_t code = 1; code < shapeCount; ++code) {
            ShapeCodes codes = best.codes();
            codes[tier] = code;
            SegmentShape shape(frames, codes);
            if (const float bits = detailBits(shape, batches); bits < bestBits) {
                best = std::move(shape);
                bestBits = bits;
            }
        }
    }
    return best;
}

} // namespace posepress::adaptive
