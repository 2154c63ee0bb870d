#include "codec/io/gltf/meshopt_attributes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

namespace posepress {
namespace {

constexpr std::size_t groupElements = 16;
constexpr std::size_t mostBlockElements = 256;
constexpr std::size_t channelBytes = 4;

/// Gives zeros past its end, and remembers that it did.
class DeltaStream {
public:
    explicit DeltaStream(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    /// Returns where the bytes start.
    std::size_t skip(std::size_t count) { return (position_ += count) - count; }
    [[nodiscard]] unsigned at(std::size_t index) const { return index < bytes_.size() ? bytes_[index] : 0; }
    /// From bytes that hold four each, lowest first.
    [[nodiscard]] unsigned twoBitsAt(std::size_t start, std::size_t index) const {
        return (at(start + index / 4) >> (index % 4 * 2)) & 3U;
    }
    [[nodiscard]] bool isOverrun() const { return position_ > bytes_.size(); }
    [[nodiscard]] bool isAtEnd() const { return position_ == bytes_.size(); }

    /// One byte of each element of a block. `deltas` has room for whole groups.
    void readPlane(unsigned control, std::size_t count, std::uint8_t* deltas) {
        constexpr unsigned allZero = 2;
        constexpr unsigned verbatim = 3;
        constexpr std::array<unsigned, 5> widthsBits{0, 1, 2, 4, 8};
        if (control == allZero || control == verbatim) {
            for (std::size_t i = 0; i < count; ++i)
                deltas[i] = control == allZero ? 0 : static_cast<std::uint8_t>(at(skip(1)));
            return;
        }
        const std::size_t groupCount = (count + groupElements - 1) / groupElements;
        const std::size_t header = skip((groupCount + 3) / 4);
        for (std::size_t group = 0; group < groupCount; ++group)
            readGroup(widthsBits[control + twoBitsAt(header, group)], deltas + group * groupElements);
    }

private:
    /// A delta of all ones stands for a whole byte that follows the group.
    void readGroup(unsigned bits, std::uint8_t* deltas) {
        const std::size_t packed = skip(groupElements * bits / 8);
        const unsigned allOnes = (1U << bits) - 1;
        for (unsigned i = 0; i < groupElements; ++i) {
            const unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
            const unsigned delta = (at(packed + i * bits / 8) >> shift) & allOnes;
            deltas[i] = static_cast<std::uint8_t>(delta == allOnes && bits % 8 != 0 ? at(skip(1)) : delta);
        }
    }

    std::span<const std::uint8_t> bytes_;
    std::size_t position_ = 0;
};

/// A channel is four bytes of an element. Its mode is 0 for differences of bytes, 1 for differences of pairs, and 2
/// for flipped bits, with a rotation in the upper half.
bool isChannelMode(std::uint8_t mode) {
    return mode < 2 || (mode & 15U) == 2;
}

std::uint32_t afterDelta(std::uint32_t before, std::uint32_t delta, std::uint8_t mode) {
    if (mode > 1)
        return before ^ std::rotr(delta, mode >> 4U);
    const unsigned laneBits = mode == 0 ? 8 : 16;
    const std::uint32_t mask = (1U << laneBits) - 1;
    std::uint32_t after = 0;
    for (unsigned shift = 0; shift < 32; shift += laneBits) {
        const std::uint32_t zigzag = (delta >> shift) & mask;
        after |= (((before >> shift) + ((zigzag & 1U) != 0 ? ~(zigzag >> 1U) : zigzag >> 1U)) & mask) << shift;
    }
    return after;
}

template <typename Component>
void decodeColorsOf(std::span<std::uint8_t> elements) {
    using Signed = std::make_signed_t<Component>;
    std::array<Component, 4> color{};
    for (std::size_t start = 0; start < elements.size(); start += sizeof color) {
        std::memcpy(color.data(), &elements[start], sizeof color);
        // The highest bit of alpha marks how many bits are in use.
        const int full = std::max(1, (1 << std::bit_width(color[3])) - 1);
        const int alpha = color[3] & (full >> 1);
        const int luma = color[0];
        const auto orange = static_cast<Signed>(color[1]);
        const auto green = static_cast<Signed>(color[2]);
        const std::array rgba{luma + orange - green, luma + green, luma - orange - green, alpha * 2 + alpha % 2};
        std::ranges::transform(rgba, color.begin(), [full](double value) {
            return static_cast<Component>(std::lround(value * std::numeric_limits<Component>::max() / full));
        });
        std::memcpy(&elements[start], color.data(), sizeof color);
    }
}

} // namespace

bool decodeMeshoptVersion1(std::span<const std::uint8_t> stream, std::size_t strideBytes,
                           std::span<std::uint8_t> elements) {
    constexpr std::size_t leastTailBytes = 24;
    constexpr std::size_t mostBlockBytes = 8192;
    const std::size_t channelCount = strideBytes / channelBytes;
    const std::size_t tailBytes = std::max(strideBytes + channelCount, leastTailBytes);
    if (stream.size() <= tailBytes || !std::ranges::all_of(stream.last(channelCount), isChannelMode))
        return false;
    const std::span<const std::uint8_t> modes = stream.last(channelCount);
    std::vector<std::uint32_t> latest(channelCount);
    std::memcpy(latest.data(), stream.last(strideBytes + channelCount).data(), strideBytes);

    DeltaStream deltas(stream.subspan(1, stream.size() - 1 - tailBytes));
    const std::size_t total = elements.size() / strideBytes;
    const std::size_t blockElements =
        std::min(mostBlockBytes / strideBytes / groupElements * groupElements, mostBlockElements);
    std::array<std::array<std::uint8_t, mostBlockElements>, channelBytes> planes{};
    for (std::size_t first = 0; first < total && !deltas.isOverrun(); first += blockElements) {
        const std::size_t count = std::min(blockElements, total - first);
        const std::size_t controls = deltas.skip(channelCount);
        for (std::size_t channel = 0; channel < channelCount; ++channel) {
            for (std::size_t byte = 0; byte < channelBytes; ++byte)
                deltas.readPlane(deltas.twoBitsAt(controls + channel, byte), count, planes[byte].data());
            for (std::size_t i = 0; i < count; ++i) {
                const std::array delta{planes[0][i], planes[1][i], planes[2][i], planes[3][i]};
                latest[channel] = afterDelta(latest[channel], std::bit_cast<std::uint32_t>(delta), modes[channel]);
                std::memcpy(&elements[(first + i) * strideBytes + channel * channelBytes], &latest[channel],
                            channelBytes);
            }
        }
    }
    return deltas.isAtEnd();
}

void decodeMeshoptColors(std::span<std::uint8_t> elements, std::size_t strideBytes) {
    if (strideBytes == 4)
        decodeColorsOf<std::uint8_t>(elements);
    else
        decodeColorsOf<std::uint16_t>(elements);
}

} // namespace posepress
