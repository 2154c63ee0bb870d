#include "codec/io/sprites/image_file.h"

#include <QBuffer>
#include <QImage>
#include <QImageReader>
#include <QtEndian>

#include <mutex>
#include <utility>
#include <zlib.h>

namespace posepress::sprites {
namespace {

/// Qt gives part of a damaged image without a word, so each file's structure is walked first.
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
    template <typename Integer>
    Integer little() {
        return qFromLittleEndian<Integer>(take(sizeof(Integer)).data());
    }
    template <typename Integer>
    Integer big() {
        return qFromBigEndian<Integer>(take(sizeof(Integer)).data());
    }

private:
    std::span<const std::uint8_t> left_;
};

Size checkedSize(std::int64_t width, std::int64_t height) {
    checkImageSize(width, height);
    return {static_cast<int>(width), static_cast<int>(height)};
}

ImageFacts walkPng(Walker file) {
    file.take(8);
    ImageFacts facts;
    for (std::string_view type; type != "IEND";) {
        const auto length = file.big<std::uint32_t>();
        const std::span<const std::uint8_t> chunk = file.take(std::size_t{length} + 4);
        type = asText(chunk.first(4));
        // A capital marks a chunk that the pixels depend on.
        const bool isIntact = crc32_z(0, chunk.data(), chunk.size()) == file.big<std::uint32_t>();
        if (!isIntact && (type[0] < 'a' || type == "tRNS"))
            throw Error("the image is damaged (a checksum does not match)");
        Walker data(chunk.subspan(4));
        if (type == "IHDR") {
            const auto width = data.big<std::uint32_t>();
            facts.size = checkedSize(width, data.big<std::uint32_t>());
            if (data.byte() == 16)
                facts.warnings.emplace_back("its 16 bits a channel are cut to the 8 that the atlas has");
        } else if (type == "acTL" && data.big<std::uint32_t>() > 1) {
            facts.warnings.emplace_back("only the first frame of an animated PNG is read; export a GIF or a sheet");
        }
    }
    return facts;
}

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

ImageFacts walkGif(Walker file) {
    file.take(6);
    const auto width = file.little<std::uint16_t>();
    ImageFacts facts{checkedSize(width, file.little<std::uint16_t>()), {}, 1};
    skipPalette(file, file.take(3)[0]);
    unsigned centiseconds = 0;
    bool hasHastyFrames = false;
    // Some writers leave the trailer out, so the end of a whole block is an end too.
    for (unsigned marker = file.byte(); marker != ';'; marker = file.isAtEnd() ? ';' : file.byte()) {
        if (marker == ',') {
            Walker descriptor(file.take(8).subspan(4));
            const auto frameWidth = descriptor.little<std::uint16_t>();
            checkImageSize(frameWidth, descriptor.little<std::uint16_t>());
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

ImageFacts walkBmp(std::span<const std::uint8_t> bytes) {
    Walker file(bytes);
    file.take(10);
    const auto pixelsStart = file.little<std::uint32_t>();
    const bool isOldHeader = file.little<std::uint32_t>() == 12;
    const auto side = [&] {
        return isOldHeader ? file.little<std::int16_t>() : std::int64_t{file.little<std::int32_t>()};
    };
    const std::int64_t width = side();
    const Size size = checkedSize(width, std::abs(side()));
    file.take(2);
    const std::int64_t rowBytes = (width * file.little<std::uint16_t>() + 31) / 32 * 4;
    const std::uint32_t compression = isOldHeader ? 0 : file.little<std::uint32_t>();
    const bool isRunLength = compression == 1 || compression == 2;
    Walker(bytes).take(pixelsStart + (isRunLength ? std::size_t{file.little<std::uint32_t>()}
                                                  : static_cast<std::size_t>(rowBytes * size.height)));
    return {size};
}

ImageFacts walkJpeg(std::span<const std::uint8_t> bytes) {
    constexpr unsigned startOfScan = 0xDA;
    Walker file(bytes);
    file.take(2);
    ImageFacts facts;
    for (unsigned marker = 0; marker != startOfScan;) {
        for (marker = file.byte(); marker == 0xFF;)
            marker = file.byte();
        Walker segment(file.take(std::max<std::size_t>(file.big<std::uint16_t>(), 2) - 2));
        if (marker >= 0xC0 && marker <= 0xC3) {
            segment.take(1);
            const auto height = segment.big<std::uint16_t>();
            facts.size = checkedSize(segment.big<std::uint16_t>(), height);
        }
    }
    for (unsigned last = 0; last != 0xFFD9;)
        last = (last << 8U | file.byte()) & 0xFFFFU;
    return facts;
}

Image imageOf(const QImage& decoded) {
    Image image({decoded.width(), decoded.height()});
    const bool isDeep = decoded.depth() > 32 || decoded.format() == QImage::Format_Grayscale16;
    const QImage source = decoded.convertToFormat(isDeep ? QImage::Format_RGBA64 : QImage::Format_RGBA8888);
    if (source.isNull())
        throw Error("there is not enough memory for the image");
    for (int y = 0; y < image.height(); ++y) {
        if (!isDeep) {
            std::memcpy(image.row(y), source.constScanLine(y), sizeof(Pixel) * static_cast<std::size_t>(image.width()));
            continue;
        }
        // The high bytes, which is what libpng and stb_image give a game.
        const auto* row = reinterpret_cast<const QRgba64*>(source.constScanLine(y));
        std::transform(row, row + image.width(), image.row(y), [](QRgba64 deep) {
            return makePixel(deep.red() / 256U, deep.green() / 256U, deep.blue() / 256U, deep.alpha() / 256U);
        });
    }
    return image;
}

} // namespace

ImageFile::ImageFile(Bytes bytes) : bytes_(std::move(bytes)) {
    const std::string_view start = asText(bytes_);
    if (start.starts_with("\x89PNG")) {
        format_ = "png";
        facts_ = walkPng(Walker(bytes_));
    } else if (start.starts_with("GIF8")) {
        format_ = "gif";
        facts_ = walkGif(Walker(bytes_));
    } else if (start.starts_with("BM")) {
        format_ = "bmp";
        facts_ = walkBmp(bytes_);
    } else if (start.starts_with("\xFF\xD8")) {
        format_ = "jpeg";
        facts_ = walkJpeg(bytes_);
    } else {
        throw Error("it is not a PNG, GIF, BMP or JPEG image");
    }
    if (facts_.size.area() == 0)
        throw Error("the image is damaged (it does not say how large it is)");
    FrameAllowance().take(facts_.frameCount(), facts_.size);
}

std::vector<Image> ImageFile::decode() const {
    // Qt's own limit is lower than the stated one, which has been checked.
    static std::once_flag once;
    std::call_once(once, [] { QImageReader::setAllocationLimit(2048); });

    QByteArray data = QByteArray::fromRawData(asText(bytes_).data(), std::ssize(bytes_));
    QBuffer buffer(&data);
    QImageReader reader(&buffer, format_);
    std::vector<Image> frames;
    while (frames.size() < facts_.frameCount()) {
        const QImage decoded = reader.read();
        if (Size{decoded.width(), decoded.height()} != facts_.size)
            throw Error("the image is damaged (" +
                        (facts_.isAnimated() ? "frame " + std::to_string(frames.size()) : "it") +
                        " cannot be decoded)");
        frames.push_back(imageOf(decoded));
    }
    return frames;
}

void clearInvisible(Image& image, std::optional<Pixel> colourKey) {
    // No pixel has the bits of the alpha in its colour.
    const Pixel key = colourKey ? *colourKey & colourBits : ~colourBits;
    for (Pixel& pixel : image.pixels())
        pixel = alphaOf(pixel) == 0 || (pixel & colourBits) == key ? 0 : pixel;
}

Bytes encodePng(const Image& image) {
    QImage view(reinterpret_cast<const uchar*>(image.pixels().data()), image.width(), image.height(),
                QImage::Format_RGBA8888);
    // Otherwise the file would say how fine the screen is.
    constexpr int dotsPerMetre = 2835;
    view.setDotsPerMeterX(dotsPerMetre);
    view.setDotsPerMeterY(dotsPerMetre);
    QBuffer buffer;
    if (!view.save(&buffer, "png"))
        throw Error("there is not enough memory for a page of " + describe(image.size()));
    return {buffer.data().begin(), buffer.data().end()};
}

} // namespace posepress::sprites
