#include "codec/io/sprites/animated/gif_timing.h"

#include "codec/io/sprites/byte_walker.h"

namespace posepress::sprites {
namespace {

/// The bytes of a GIF's run of sub-blocks, of which only the first few are kept.
Bytes takeBlocks(ByteWalker& file) {
    Bytes start;
    for (unsigned size = file.byte(); size > 0; size = file.byte()) {
        const std::span<const std::uint8_t> block = file.take(size);
        if (start.size() < 16)
            start.insert(start.end(), block.begin(), block.end());
    }
    return start;
}

void skipPalette(ByteWalker& file, unsigned flags) {
    file.take((flags & 0x80U) != 0 ? std::size_t{6} << (flags & 7U) : 0);
}

} // namespace

ImageFacts readGifTiming(std::span<const std::uint8_t> bytes) {
    ByteWalker file(bytes);
    file.take(6);
    ImageFacts facts{{file.word(), file.word()}, {}, 1};
    checkImageSize(facts.size.width, facts.size.height);
    skipPalette(file, file.take(3)[0]);
    unsigned centiseconds = 0;
    // Some writers leave the trailer out, so the end of a whole block is an end too.
    for (unsigned marker = file.byte(); marker != ';'; marker = file.isAtEnd() ? ';' : file.byte()) {
        if (marker == ',') {
            ByteWalker descriptor(file.take(8).subspan(4));
            const auto frameWidth = descriptor.word();
            checkImageSize(frameWidth, descriptor.word());
            skipPalette(file, file.byte());
            file.take(1);
            takeBlocks(file);
            facts.delaysMicroseconds.push_back(10'000 * centiseconds);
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
            refuseAsDamaged("it has a block of no known kind");
        }
    }
    facts.playAsBrowsersDo(20'000);
    return facts;
}

} // namespace posepress::sprites
