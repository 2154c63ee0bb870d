#include "codec/database/packed_vector.h"

#include "codec/core/byte_writer.h"

#include <posepress/format/motion.h>

#include <algorithm>
#include <bit>

namespace posepress::database {
namespace {

using namespace runtime::format::motion;

constexpr std::uint32_t maxGroupBits = 15;

float stored(float steps, std::uint32_t bits) {
    const auto half = static_cast<float>(1U << bits >> 1U);
    return bits == 0 ? 0 : std::clamp(std::nearbyint(steps), -half, half - 1);
}

/// One bit less for all is often worth clipping the largest value.
std::uint32_t bitsOf(std::span<const float> steps) {
    std::uint32_t best = 0;
    float leastCost = INFINITY;
    for (std::uint32_t bits = 0; bits <= maxGroupBits && bitPrice * static_cast<float>(bits * groupValues) < leastCost;
         ++bits) {
        float cost = bitPrice * static_cast<float>(bits * groupValues);
        for (const float value : steps)
            cost += (value - stored(value, bits)) * (value - stored(value, bits));
        if (cost < leastCost) {
            leastCost = cost;
            best = bits;
        }
    }
    return best;
}

} // namespace

PackedVector packVector(std::span<const float> values, float step) {
    constexpr float mostSteps = (1U << (maxGroupBits - 1)) * 0.98F;
    for (const float value : values)
        step = std::max(step, std::abs(value) / mostSteps);
    PackedVector packed;
    packed.scale = static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(std::max(step, 1e-20F)) >> 16U);
    step = std::bit_cast<float>(std::uint32_t{packed.scale} << 16U);

    std::vector<float> steps(padded(static_cast<std::uint32_t>(values.size())));
    std::ranges::transform(values, steps.begin(), [step](float value) { return value / step; });
    ByteWriter widths;
    ByteWriter groups;
    for (std::size_t first = 0; first < steps.size(); first += groupValues) {
        const auto group = std::span(steps).subspan(first, groupValues);
        const std::uint32_t bits = bitsOf(group);
        widths.writeBits(bits, 4);
        for (const float value : group) {
            groups.writeBits(static_cast<std::uint32_t>(stored(value, bits) + static_cast<float>(1U << bits >> 1U)),
                             bits);
            packed.values.push_back(stored(value, bits) * step);
        }
    }
    packed.values.resize(values.size());
    widths.writeBytes(groups.bytes());
    packed.bytes = std::move(widths).take();
    return packed;
}

} // namespace posepress::database
