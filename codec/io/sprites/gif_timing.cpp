#include "codec/io/sprites/gif_timing.h"

#include <QtEndian>

#include <utility>

namespace posepress::sprites {
namespace {

class Walker {
public:
    explicit Walker(std::span<const std::uint8_t> bytes) : left_(bytes) {}

    [[nodiscard]] bool isAtEnd() const { return left_.empty(); }

    std::span<const std::uint8_t> take(std::size_t size) {
        if (size > left_.size())
            throw Error("the image is cut short");
        return std::exchange(left_, left_.subspan(size)).first(size);
    }

    unsigned byte() { return take(1)[0]; }
    std::uint16_t word() { return qFromLittleEndian<std::uint16_t>(take(2).data()); }

private:
    std::span<const std::uint8_t> left_;
};

/// The bytes of a GIF's run of sub-blocks, of which only the first few are kept.
Bytes takeBlocks(Walker& file) {
    Bytes start;
    for (unsigned size = file.byte(); size > 0; size = file.byte()) {
        const std::span<const std::uint8_t> block = file.take(size);
        if (start.size() < 16)
            start.insert(start.end(), block.begin(), block.end());
    }
    return start;
}

void skipPalette(Walker& file, unsigned flags) {
    file.take((flags & 0x80U) != 0 ? std::size_t{6} << (flags & 7U) : 0);
}

} // namespace

ImageFacts readGifTiming(std::span<const std::uint8_t> bytes) {
    Walker file(bytes);
    file.take(6);
    ImageFacts facts{{file.word(), file.word()}, {}, 1};
    checkImageSize(facts.size.width, facts.size.height);
    skipPalette(file, file.take(3)[0]);
    unsigned centiseconds = 0;
    bool hasHastyFrames = false;
    // Some writers leave the trailer out, so the end of a whole block is an end too.
    for (unsigned marker = file.byte(); marker != ';'; marker = file.isAtEnd() ? ';' : file.byte()) {
        if (marker == ',') {
            Walker descriptor(file.take(8).subspan(4));
            const auto frameWidth = descriptor.word();
            checkImageSize(frameWidth, descriptor.word());
            skipPalette(file, file.byte());
            file.take(1);
            takeBlocks(file);
            hasHastyFrames = hasHastyFrames || centiseconds < 2;
            facts.delaysMicroseconds.push_back(10'000 * (centiseconds < 2 ? 10 : centiseconds));
            centiseconds = 0;
        } else if (marker == '!') {
            const unsigned label = file.byte();
            const Bytes data = takeBlocks(file);
            if (label == 0xF9 && data.size() >= 3)
                centiseconds = qFromLittleEndian<std::uint16_t>(&data[1]);
            if (label == 0xFF && data.size() >= 14 && asText(data).starts_with("NETSCAPE2.0\1")) {
                // The count is of the passes after the first.
                const int loops = qFromLittleEndian<std::uint16_t>(&data[12]);
                facts.repeatCount = static_cast<std::uint16_t>(loops == 0 ? 0 : std::min(loops + 1, 0xFFFF));
            }
        } else if (marker != 0) {
            throw Error("the image is damaged (it has a block of no known kind)");
        }
    }
    if (facts.delaysMicroseconds.size() == 1)
        facts.delaysMicroseconds.clear();
    else if (hasHastyFrames)
        facts.warnings.emplace_back("delays under 20 ms are taken as 100 ms, as browsers take them");
    return facts;
}

} // namespace posepress::sprites
