#include "tests/support/animated_images.h"

#include <QByteArray>
#include <QtEndian>

#include <webp/encode.h>
#include <zlib.h>

namespace posepress::testing {
namespace {

using sprites::Image;

template <std::size_t size, typename... Numbers>
std::string littleEndian(Numbers... numbers) {
    std::string bytes;
    for (const std::uint64_t number : {qToLittleEndian(static_cast<std::uint64_t>(numbers))...})
        bytes.append(reinterpret_cast<const char*>(&number), size);
    return bytes;
}

template <std::size_t size, typename... Numbers>
std::string bigEndian(Numbers... numbers) {
    std::string bytes;
    for (const std::string& number : {littleEndian<size>(numbers)...})
        bytes.append(number.rbegin(), number.rend());
    return bytes;
}

std::string zeros(std::size_t count) {
    std::string bytes(count, '\0');
    return bytes;
}

std::string deflated(std::string_view bytes) {
    // Qt puts the size in front of zlib's bytes.
    return qCompress(QByteArray(bytes.data(), std::ssize(bytes))).mid(4).toStdString();
}

std::string_view rgbaOf(const Image& image) {
    return {reinterpret_cast<const char*>(image.pixels().data()), image.pixels().size_bytes()};
}

std::string pngChunk(const std::string& body) {
    return bigEndian<4>(body.size() - 4) + body +
           bigEndian<4>(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::string riffChunk(const std::string& kind, const std::string& data) {
    return kind + littleEndian<4>(data.size()) + data + zeros(data.size() % 2);
}

std::string asepriteName(const std::string& name) {
    return littleEndian<2>(name.size()) + name;
}

} // namespace

Image rowOfPixels(std::initializer_list<sprites::Pixel> pixels) {
    Image image({static_cast<int>(pixels.size()), 1});
    std::ranges::copy(pixels, image.row(0));
    return image;
}

std::string apngOf(std::span<const ApngPart> parts) {
    std::string file = "\x89PNG\r\n\x1A\n";
    file +=
        pngChunk("IHDR" + bigEndian<4>(parts[0].image.width(), parts[0].image.height()) + bigEndian<1>(8, 6, 0, 0, 0));
    file += pngChunk("acTL" + bigEndian<4>(parts.size(), 2));
    int sequence = 0;
    for (const auto& [image, x, milliseconds, disposal, blending] : parts) {
        file += pngChunk("fcTL" + bigEndian<4>(sequence++, image.width(), image.height(), x, 0) +
                         bigEndian<2>(milliseconds, 1000) + disposal + blending);
        std::string rows;
        for (int y = 0; y < image.height(); ++y)
            rows.append(1, '\0').append(rgbaOf(image.cropped({0, y, image.width(), y + 1})));
        file += pngChunk((sequence == 1 ? "IDAT" : "fdAT" + bigEndian<4>(sequence++)) + deflated(rows));
    }
    return file + pngChunk("IEND");
}

std::string webpOf(std::span<const Image> frames) {
    const std::string size = littleEndian<3>(frames[0].width() - 1, frames[0].height() - 1);
    constexpr int isAnimatedWithAlpha = 0x12;
    constexpr char replacesPixels = 2;
    std::string body = "WEBP" + riffChunk("VP8X", littleEndian<4>(isAnimatedWithAlpha) + size) +
                       riffChunk("ANIM", zeros(4) + littleEndian<2>(3));
    int milliseconds = 0;
    for (const Image& frame : frames) {
        std::uint8_t* still = nullptr;
        const std::size_t stillSize = WebPEncodeLosslessRGBA(reinterpret_cast<const std::uint8_t*>(frame.row(0)),
                                                             frame.width(), frame.height(), 4 * frame.width(), &still);
        std::string data = zeros(6) + size + littleEndian<3>(milliseconds += 40) + replacesPixels;
        body += riffChunk("ANMF", data.append(still + 12, still + stillSize));
        WebPFree(still);
    }
    return riffChunk("RIFF", body);
}

AsepriteFile::AsepriteFile(sprites::Size size, int depth, int flags)
    : header_(littleEndian<2>(size.width, size.height, depth, flags, 0, 100) + zeros(8) + '\1' + zeros(99)) {}

AsepriteFile& AsepriteFile::chunk(int kind, const std::string& data) {
    frames_.back().chunks.push_back(littleEndian<4>(data.size() + 6) + littleEndian<2>(kind) + data);
    return *this;
}

AsepriteFile& AsepriteFile::frame(int milliseconds) {
    frames_.push_back({milliseconds});
    return *this;
}

AsepriteFile& AsepriteFile::layer(const std::string& name, Layer layer) {
    return chunk(0x2004,
                 littleEndian<2>(layer.flags, layer.kind, layer.level, 0, 0, layer.blendMode, layer.opacity, 0) +
                     asepriteName(name) + zeros(layer.kind == 2 ? 4 : 0));
}

AsepriteFile& AsepriteFile::celChunk(Place place, int kind, const std::string& data) {
    return chunk(0x2005, littleEndian<2>(place.layer, place.x, 0) + littleEndian<1>(place.opacity) +
                             littleEndian<2>(kind, place.zIndex) + zeros(5) + data);
}

AsepriteFile& AsepriteFile::cel(Place place, sprites::Size size, std::string_view pixels) {
    return celChunk(place, 2, littleEndian<2>(size.width, size.height) + deflated(pixels));
}

AsepriteFile& AsepriteFile::cel(Place place, const Image& image) {
    return cel(place, image.size(), rgbaOf(image));
}

AsepriteFile& AsepriteFile::linkedCel(Place place, int frame) {
    return celChunk(place, 1, littleEndian<2>(frame));
}

AsepriteFile& AsepriteFile::tileset(sprites::Size tile, const Image& strip) {
    const std::string data = deflated(rgbaOf(strip));
    return chunk(0x2023, littleEndian<4>(0, 6, strip.size().area() / tile.area()) +
                             littleEndian<2>(tile.width, tile.height) + zeros(18) + littleEndian<4>(data.size()) +
                             data);
}

AsepriteFile& AsepriteFile::tileRow(Place place, std::initializer_list<std::uint32_t> cells) {
    std::string row;
    for (const std::uint32_t cell : cells)
        row += littleEndian<4>(cell);
    return celChunk(place, 3,
                    littleEndian<2>(cells.size(), 1, 32) +
                        littleEndian<4>(0x1FFFFFFF, 1U << 31U, 1U << 30U, 1U << 29U) + zeros(10) + deflated(row));
}

AsepriteFile& AsepriteFile::palette(std::initializer_list<sprites::Pixel> colours) {
    std::string data = littleEndian<4>(colours.size(), 0, colours.size() - 1, 0, 0);
    for (const sprites::Pixel colour : colours)
        data.append(zeros(2)).append(littleEndian<4>(colour));
    return chunk(0x2019, data);
}

AsepriteFile& AsepriteFile::tag(const std::string& name, int first, int last, int direction, int repeatCount) {
    return chunk(0x2018, littleEndian<2>(1, 0, 0, 0, 0, first, last) + littleEndian<1>(direction) +
                             littleEndian<2>(repeatCount) + zeros(10) + asepriteName(name));
}

AsepriteFile& AsepriteFile::slice(std::initializer_list<std::pair<int, int>> pivotXsByFrame) {
    std::string data = littleEndian<4>(pivotXsByFrame.size(), 3, 0) + asepriteName("feet");
    for (const auto& [frame, x] : pivotXsByFrame)
        data += littleEndian<4>(frame, 1, 0, 2, 1, 9, 9, 9, 9, x, 1);
    return chunk(0x2022, data);
}

std::string AsepriteFile::bytes() const {
    std::string body;
    for (const auto& [milliseconds, chunks] : frames_) {
        std::string data = littleEndian<2>(0xF1FA, chunks.size(), milliseconds, 0, 0, 0);
        for (const std::string& each : chunks)
            data += each;
        body.append(littleEndian<4>(data.size() + 4)).append(data);
    }
    return littleEndian<4>(body.size() + 128) + littleEndian<2>(0xA5E0, frames_.size()) + header_ + body;
}

} // namespace posepress::testing
