#include "codec/io/sprites/image_file.h"

#include "codec/io/sprites/animated/apng.h"
#include "codec/io/sprites/animated/aseprite_file.h"
#include "codec/io/sprites/animated/gif_timing.h"
#include "codec/io/sprites/animated/webp.h"
#include "codec/io/sprites/ktx2.h"

#include <QBuffer>
#include <QImage>
#include <QImageReader>
#include <QLoggingCategory>

#include <mutex>
#include <utility>

namespace posepress::sprites {
namespace {

/// Qt gives part of an image that is cut short without a word, but it has asked for more bytes than there are.
class WatchedReader : private QIODevice {
public:
    WatchedReader(std::span<const std::uint8_t> bytes, ImageFormat format) : bytes_(bytes), format_(format) {
        static std::once_flag once;
        std::call_once(once, [] {
            // Qt's own limit is lower than the stated one.
            QImageReader::setAllocationLimit(2048);
            // It would print what libpng says of colour profiles, which are not used.
            QLoggingCategory::setFilterRules("qt.gui.imageio=false");
        });
        open(ReadOnly | Unbuffered);
        reader.setDevice(this);
        constexpr std::array qtNames{"png", "gif", "bmp", "jpeg"};
        reader.setFormat(qtNames.at(static_cast<std::size_t>(format)));
    }

    void require(bool holds, const std::string& otherwise) const {
        if (isCutShort_ || !holds)
            throw Error(isCutShort_ ? "the image is cut short" : "the image is damaged (" + otherwise + ")");
    }

    QImageReader reader;

private:
    [[nodiscard]] qint64 size() const override { return std::ssize(bytes_); }
    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }
    qint64 readData(char* data, qint64 wanted) override {
        const qint64 given = std::clamp<qint64>(size() - pos(), 0, wanted);
        // JPEG is read in blocks, of which the last is short. A GIF has been checked already.
        isCutShort_ = isCutShort_ ||
                      (given < wanted && format_ != ImageFormat::Gif && (given == 0 || format_ != ImageFormat::Jpeg));
        std::copy_n(bytes_.begin() + std::min(pos(), size()), given, data);
        return given;
    }

    std::span<const std::uint8_t> bytes_;
    ImageFormat format_;
    bool isCutShort_ = false;
};

ImageFacts factsOfStill(std::span<const std::uint8_t> bytes, ImageFormat format) {
    WatchedReader file(bytes, format);
    const QSize size = file.reader.size();
    file.require(!size.isEmpty(), "it does not say how large it is");
    checkImageSize(size.width(), size.height());
    ImageFacts facts{{size.width(), size.height()}};
    if (const QImage::Format pixels = file.reader.imageFormat();
        pixels == QImage::Format_Grayscale16 || QImage::toPixelFormat(pixels).bitsPerPixel() > 32)
        facts.warnings.emplace_back("its 16 bits a channel are cut to the 8 that the atlas has");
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

ImageFormat formatOf(std::span<const std::uint8_t> bytes) {
    const std::string_view text = asText(bytes);
    if (text.starts_with("\x89PNG"))
        return isApng(bytes) ? ImageFormat::Apng : ImageFormat::Png;
    if (text.starts_with("RIFF") && text.find("WEBP") == 8)
        return ImageFormat::Webp;
    // It starts with its own size, which can look like any of those below.
    if (ase::hasSignature(bytes))
        return ImageFormat::Aseprite;
    for (const auto& [start, format] :
         {std::pair{"GIF8", ImageFormat::Gif}, {"BM", ImageFormat::Bmp}, {"\xFF\xD8", ImageFormat::Jpeg}}) {
        if (text.starts_with(start))
            return format;
    }
    if (isKtx2(bytes))
        throw Error("a KTX2 texture is not read as a source; open the images or the settings that it was made from");
    throw Error("it is not a PNG, GIF, WebP, BMP, JPEG or Aseprite image");
}

} // namespace

void ImageFacts::playAsBrowsersDo(std::uint32_t shortestMicroseconds) {
    if (delaysMicroseconds.size() == 1)
        delaysMicroseconds.clear();
    const auto isHasty = [=](std::uint32_t delay) { return delay < shortestMicroseconds; };
    if (std::ranges::any_of(delaysMicroseconds, isHasty))
        warnings.push_back("delays under " + std::to_string(shortestMicroseconds / 1000) +
                           " ms are taken as 100 ms, as browsers take them");
    std::ranges::replace_if(delaysMicroseconds, isHasty, 100'000U);
}

ImageFile::ImageFile(Bytes bytes) : bytes_(std::move(bytes)), format_(formatOf(bytes_)) {
    if (format_ == ImageFormat::Gif)
        facts_ = readGifTiming(bytes_);
    else if (format_ == ImageFormat::Webp)
        facts_ = readWebpFacts(bytes_);
    else if (format_ == ImageFormat::Aseprite)
        facts_ = ase::readChunks(bytes_).facts;
    else
        facts_ = factsOfStill(bytes_, format_ == ImageFormat::Apng ? ImageFormat::Png : format_);
    if (format_ == ImageFormat::Apng)
        readApngTiming(bytes_, facts_);
    FrameAllowance().take(facts_.frameCount(), facts_.size);
}

std::vector<Image> ImageFile::decode() const {
    if (format_ == ImageFormat::Webp)
        return decodeWebp(bytes_, facts_);
    if (format_ == ImageFormat::Aseprite)
        return ase::drawFrames(ase::readChunks(bytes_));
    if (format_ == ImageFormat::Apng)
        return composeApng(bytes_, facts_.size,
                           [](Bytes part) { return std::move(ImageFile(std::move(part)).decode().front()); });
    WatchedReader file(bytes_, format_);
    std::vector<Image> frames;
    while (frames.size() < facts_.frameCount()) {
        const QImage decoded = file.reader.read();
        file.require(!decoded.isNull() && Size{decoded.width(), decoded.height()} == facts_.size,
                     (facts_.isAnimated() ? "frame " + std::to_string(frames.size()) : "it") + " cannot be decoded");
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
