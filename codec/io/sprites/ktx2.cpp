#include "codec/io/sprites/ktx2.h"

#include "codec/core/byte_writer.h"
#include "codec/io/sprites/byte_walker.h"
#include "codec/sprites/sprite_set.h"
#include "codec/sprites/texture/astc_codec.h"

#include <zstd.h>

namespace posepress::sprites {
namespace {

constexpr std::array<std::uint8_t, 12> ktx2Identifier{0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n'};
/// VK_FORMAT_ASTC_4x4_SRGB_BLOCK. Those of the other blocks follow at every second number.
constexpr std::uint32_t firstAstcFormat = 158;
/// VK_FORMAT_R8G8B8A8_SRGB.
constexpr std::uint32_t rgbaFormat = 43;
constexpr std::uint32_t zstdScheme = 2;
/// Higher ones take many times as long, which cannot be cancelled, for a few percent.
constexpr int zstdLevel = 12;

struct Ktx2Header {
    std::array<std::uint8_t, 12> identifier = ktx2Identifier;
    std::uint32_t vkFormat = 0;
    std::uint32_t typeSize = 1;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t depth = 0;
    std::uint32_t layerCount = 0;
    std::uint32_t faceCount = 1;
    std::uint32_t levelCount = 0;
    std::uint32_t supercompression = 0;
    std::uint32_t descriptorOffset = 0;
    std::uint32_t descriptorBytes = 0;
    std::uint32_t keysOffset = 0;
    std::uint32_t keysBytes = 0;
    std::uint64_t globalDataOffset = 0;
    std::uint64_t globalDataBytes = 0;
};

struct Ktx2Level {
    std::uint64_t offset = 0;
    std::uint64_t storedBytes = 0;
    std::uint64_t inflatedBytes = 0;
};

/// Khronos's basic data format descriptor. Its samples follow it.
struct FormatDescriptor {
    std::uint32_t totalBytes = 0;
    std::uint32_t vendorAndType = 0;
    std::uint16_t version = 2;
    std::uint16_t blockBytes = 0;
    std::uint8_t model = 0;
    std::uint8_t bt709Primaries = 1;
    std::uint8_t srgbTransfer = 2;
    std::uint8_t isPremultiplied = 0;
    std::array<std::uint8_t, 4> blockSidesLessOne{};
    std::array<std::uint8_t, 8> planeBytes{};
};

struct FormatSample {
    std::uint16_t bitOffset = 0;
    std::uint8_t bitsLessOne = 7;
    std::uint8_t channel = 0;
    std::uint32_t position = 0;
    std::uint32_t lower = 0;
    std::uint32_t upper = 255;
};

static_assert(sizeof(Ktx2Header) == 80 && sizeof(Ktx2Level) == 24 && sizeof(FormatDescriptor) == 28 &&
              sizeof(FormatSample) == 16);

std::uint32_t vkFormatOf(const Texture& texture) {
    return texture.hasBlocks() ? firstAstcFormat + 2 * static_cast<std::uint32_t>(astcBlockIndex(texture.block))
                               : rgbaFormat;
}

std::optional<Texture> textureOfVkFormat(std::uint32_t format) {
    for (const Size block : astcBlocks) {
        if (const Texture texture{TextureFormat::Astc, block}; vkFormatOf(texture) == format)
            return texture;
    }
    return format == rgbaFormat ? std::optional(Texture{TextureFormat::Rgba}) : std::nullopt;
}

std::uint8_t unitBytesOf(const Texture& texture) {
    return texture.hasBlocks() ? astcBlockBytes : channelCount;
}

Bytes descriptorOf(const Texture& texture, Alpha alpha) {
    constexpr std::uint8_t rgbModel = 1;
    constexpr std::uint8_t astcModel = 162;
    constexpr std::uint8_t linearAlphaChannel = 0x1F;
    FormatDescriptor descriptor{.model = texture.hasBlocks() ? astcModel : rgbModel,
                                .isPremultiplied = alpha == Alpha::Premultiplied,
                                .planeBytes = {unitBytesOf(texture)}};
    std::vector<FormatSample> samples{{0, 7, 0}, {8, 7, 1}, {16, 7, 2}, {24, 7, linearAlphaChannel}};
    if (texture.hasBlocks()) {
        descriptor.blockSidesLessOne = {static_cast<std::uint8_t>(texture.block.width - 1),
                                        static_cast<std::uint8_t>(texture.block.height - 1)};
        samples = {{.bitsLessOne = 127, .upper = 0xFFFFFFFF}};
    }
    descriptor.totalBytes = static_cast<std::uint32_t>(sizeof descriptor + std::span(samples).size_bytes());
    descriptor.blockBytes = static_cast<std::uint16_t>(descriptor.totalBytes - sizeof descriptor.totalBytes);
    ByteWriter writer;
    writer.write(descriptor);
    for (const FormatSample& sample : samples)
        writer.write(sample);
    return std::move(writer).take();
}

void padTo(ByteWriter& writer, std::size_t multiple) {
    while (writer.size() % multiple != 0)
        writer.write(std::uint8_t{0});
}

Bytes ktx2Keys() {
    ByteWriter writer;
    // In the order of their keys. The writer has no version, so that a new release does not change every page.
    for (const auto& [key, value] : {std::pair("KTXorientation", "rd"), {"KTXwriter", "Posepress"}}) {
        const std::string entry = std::string(key).append(1, '\0').append(value).append(1, '\0');
        writer.write(static_cast<std::uint32_t>(entry.size()));
        writer.writeText(entry);
        padTo(writer, 4);
    }
    return std::move(writer).take();
}

Bytes deflatedLevel(const Bytes& level) {
    Bytes stored(ZSTD_compressBound(level.size()));
    const std::size_t size = ZSTD_compress(stored.data(), stored.size(), level.data(), level.size(), zstdLevel);
    if (ZSTD_isError(size) != 0)
        throw Error(std::string("Zstandard failed: ") + ZSTD_getErrorName(size));
    stored.resize(size);
    return stored;
}

Bytes inflatedLevel(std::span<const std::uint8_t> stored, std::size_t levelBytes, bool usesZstd) {
    if (levelBytes != (usesZstd ? ZSTD_getFrameContentSize(stored.data(), stored.size()) : stored.size()))
        refuseAsDamaged("a level has the wrong size");
    if (!usesZstd)
        return {stored.begin(), stored.end()};
    Bytes level(levelBytes);
    if (ZSTD_decompress(level.data(), levelBytes, stored.data(), stored.size()) != levelBytes)
        refuseAsDamaged("a level cannot be inflated");
    return level;
}

template <typename Record>
Record takeRecord(ByteWalker& walker) {
    Record record;
    std::memcpy(&record, walker.take(sizeof record).data(), sizeof record);
    return record;
}

} // namespace

std::vector<Image> Ktx2Page::decodeLevels() const {
    std::optional<AstcCodec> codec;
    if (texture.hasBlocks())
        codec.emplace(texture.block);
    std::vector<Image> images;
    for (const Bytes& level : levels) {
        const Size levelSize = sizeOfLevel(size, static_cast<int>(images.size()));
        if (codec)
            images.push_back(codec->decode(level, levelSize));
        else
            std::memcpy(images.emplace_back(levelSize).pixels().data(), level.data(), level.size());
    }
    return images;
}

bool isKtx2(std::span<const std::uint8_t> bytes) {
    return std::ranges::equal(bytes.first(std::min(bytes.size(), ktx2Identifier.size())), ktx2Identifier);
}

Bytes encodeKtx2(const Ktx2Page& page, Alpha alpha) {
    const Texture& texture = page.texture;
    const Bytes descriptor = descriptorOf(texture, alpha);
    const Bytes keys = ktx2Keys();
    std::vector<Ktx2Level> index(page.levels.size());
    const auto descriptorOffset = static_cast<std::uint32_t>(sizeof(Ktx2Header) + std::span(index).size_bytes());

    ByteWriter writer;
    writer.write(Ktx2Header{.vkFormat = vkFormatOf(texture),
                            .width = static_cast<std::uint32_t>(page.size.width),
                            .height = static_cast<std::uint32_t>(page.size.height),
                            .levelCount = static_cast<std::uint32_t>(index.size()),
                            .supercompression = texture.usesZstd ? zstdScheme : 0,
                            .descriptorOffset = descriptorOffset,
                            .descriptorBytes = static_cast<std::uint32_t>(descriptor.size()),
                            .keysOffset = descriptorOffset + static_cast<std::uint32_t>(descriptor.size()),
                            .keysBytes = static_cast<std::uint32_t>(keys.size())});
    for (const Ktx2Level& placeholder : index)
        writer.write(placeholder);
    writer.writeBytes(descriptor);
    writer.writeBytes(keys);
    // The smallest level comes first in the file, and last in the index.
    for (std::size_t level = index.size(); level-- > 0;) {
        const Bytes stored = texture.usesZstd ? deflatedLevel(page.levels[level]) : page.levels[level];
        padTo(writer, texture.usesZstd ? 1 : unitBytesOf(texture));
        index[level] = {writer.size(), stored.size(), page.levels[level].size()};
        writer.writeBytes(stored);
    }
    Bytes bytes = std::move(writer).take();
    std::memcpy(&bytes[sizeof(Ktx2Header)], index.data(), std::span(index).size_bytes());
    return bytes;
}

Ktx2Page decodeKtx2(std::span<const std::uint8_t> bytes) {
    if (!isKtx2(bytes))
        throw Error("it is not a KTX2 file");
    ByteWalker walker(bytes);
    const auto header = takeRecord<Ktx2Header>(walker);
    std::optional<Texture> texture = textureOfVkFormat(header.vkFormat);
    if (!texture || header.depth != 0 || header.layerCount != 0 || header.faceCount != 1 ||
        !mipLevelRange.contains(std::int64_t{header.levelCount} - 1) ||
        (header.supercompression != 0 && header.supercompression != zstdScheme))
        throw Error("it is a kind of KTX2 texture that Posepress does not write");
    checkImageSize(header.width, header.height);
    texture->mipLevels = static_cast<int>(header.levelCount) - 1;
    texture->usesZstd = header.supercompression == zstdScheme;

    Ktx2Page page{{static_cast<int>(header.width), static_cast<int>(header.height)}, *texture, {}};
    for (int level = 0; level < page.texture.levelCount(); ++level) {
        const auto entry = takeRecord<Ktx2Level>(walker);
        ByteWalker file(bytes);
        file.take(entry.offset);
        page.levels.push_back(inflatedLevel(file.take(entry.storedBytes),
                                            static_cast<std::size_t>(page.texture.levelBytes(page.size, level)),
                                            page.texture.usesZstd));
    }
    return page;
}

} // namespace posepress::sprites
