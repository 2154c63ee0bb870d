#include "codec/io/sprites/animated/apng.h"

#include "codec/io/sprites/byte_walker.h"
#include "codec/sprites/blend.h"

#include <zlib.h>

#include <map>

namespace posepress::sprites {
namespace {

constexpr std::size_t pngSignatureSize = 8;

struct PngChunk {
    std::string_view kind;
    std::span<const std::uint8_t> data;
    bool isSound = false;
};

std::uint32_t crcOf(std::span<const std::uint8_t> bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}

PngChunk takePngChunk(ByteWalker& file) {
    const std::span<const std::uint8_t> body = file.take(std::size_t{file.big<std::uint32_t>()} + 4);
    return {asText(body.first(4)), body.subspan(4), file.big<std::uint32_t>() == crcOf(body)};
}

void appendPngChunk(Bytes& file, std::string_view kind, std::span<const std::uint8_t> data) {
    const std::size_t start = file.size();
    file.resize(start + data.size() + 12);
    qToBigEndian(static_cast<std::uint32_t>(data.size()), &file[start]);
    std::ranges::copy(data, std::ranges::copy(kind, &file[start + 4]).out);
    qToBigEndian(crcOf({&file[start + 4], data.size() + 4}), &file[file.size() - 4]);
}

enum class Disposal : std::uint8_t { Keep, Clear, Restore };

struct ApngFrame {
    Rect area;
    std::uint32_t delayMicroseconds = 0;
    Disposal disposal = Disposal::Keep;
    bool blends = false;
    std::vector<std::span<const std::uint8_t>> data = {};
};

struct Apng {
    std::span<const std::uint8_t> header;
    /// The palette and the transparency, which all frames share.
    std::map<std::string_view, std::span<const std::uint8_t>> colours;
    std::vector<ApngFrame> frames;
    std::uint32_t playCount = 0;
};

ApngFrame readFrameControl(ByteWalker& chunk, Size canvas) {
    const auto side = [&] { return static_cast<int>(std::min<std::uint32_t>(chunk.big<std::uint32_t>(), 1U << 20U)); };
    const Size size{side(), side()};
    const int x = side();
    ApngFrame frame{Rect::at(x, side(), size)};
    if (frame.area.isEmpty() || !Rect::at(0, 0, canvas).contains(frame.area))
        refuseAsDamaged("a frame lies outside the picture");
    const std::uint64_t count = chunk.big<std::uint16_t>();
    const std::uint64_t perSecond = chunk.big<std::uint16_t>();
    const std::uint64_t microseconds = 1'000'000 * count / (perSecond == 0 ? 100 : perSecond);
    const std::uint8_t disposal = chunk.byte();
    const std::uint8_t blending = chunk.byte();
    if (disposal > 2 || blending > 1)
        refuseAsDamaged("a frame is drawn in no known way");
    if (microseconds > maxDurationMicroseconds)
        throw Error("a frame lasts longer than the limit of an hour");
    return {frame.area, static_cast<std::uint32_t>(microseconds), static_cast<Disposal>(disposal), blending == 1};
}

Apng readApng(std::span<const std::uint8_t> png, Size canvas) {
    ByteWalker file(png.subspan(pngSignatureSize));
    Apng apng{takePngChunk(file).data, {}, {}};
    std::uint32_t statedCount = 0;
    std::uint32_t sequence = 0;
    for (PngChunk chunk = takePngChunk(file); chunk.kind != "IEND"; chunk = takePngChunk(file)) {
        ByteWalker data(chunk.data);
        const bool isNumbered = chunk.kind == "fcTL" || chunk.kind == "fdAT";
        if (isNumbered && data.big<std::uint32_t>() != sequence++)
            refuseAsDamaged("its frames are out of order");
        if (chunk.kind == "acTL") {
            if (statedCount != 0)
                refuseAsDamaged("it starts two animations");
            statedCount = data.big<std::uint32_t>();
            apng.playCount = data.big<std::uint32_t>();
        } else if (chunk.kind == "PLTE" || chunk.kind == "tRNS") {
            apng.colours[chunk.kind] = chunk.data;
        } else if (chunk.kind == "fcTL") {
            apng.frames.push_back(readFrameControl(data, canvas));
        } else if ((chunk.kind == "IDAT" || isNumbered) && !apng.frames.empty()) {
            // What comes before the first frame is a stand-in for viewers that play nothing.
            apng.frames.back().data.push_back(data.takeRest());
        } else {
            continue;
        }
        if (!chunk.isSound)
            refuseAsDamaged("a checksum is wrong");
    }
    if (apng.header.size() != 13 || apng.frames.empty() || apng.frames.size() != statedCount)
        refuseAsDamaged("it has " + std::to_string(apng.frames.size()) + " frames, and says " +
                        std::to_string(statedCount));
    return apng;
}

Bytes stillOf(const Apng& apng, const ApngFrame& frame, std::span<const std::uint8_t> signature) {
    Bytes still(signature.begin(), signature.end());
    Bytes header(apng.header.begin(), apng.header.end());
    qToBigEndian(frame.area.width(), header.data());
    qToBigEndian(frame.area.height(), &header[4]);
    appendPngChunk(still, "IHDR", header);
    for (const auto& [kind, data] : apng.colours)
        appendPngChunk(still, kind, data);
    for (const std::span<const std::uint8_t> data : frame.data)
        appendPngChunk(still, "IDAT", data);
    appendPngChunk(still, "IEND", {});
    return still;
}

} // namespace

bool isApng(std::span<const std::uint8_t> png) {
    // A still that is cut short is left for its decoder to refuse.
    for (std::size_t place = pngSignatureSize; place + 8 <= png.size();
         place += std::size_t{qFromBigEndian<std::uint32_t>(&png[place])} + 12) {
        if (const std::string_view kind = asText(png.subspan(place + 4, 4)); kind == "acTL" || kind == "IDAT")
            return kind == "acTL";
    }
    return false;
}

void readApngTiming(std::span<const std::uint8_t> png, ImageFacts& facts) {
    const Apng apng = readApng(png, facts.size);
    for (const ApngFrame& frame : apng.frames)
        facts.delaysMicroseconds.push_back(frame.delayMicroseconds);
    facts.repeatCount = static_cast<std::uint16_t>(std::min(apng.playCount, 0xFFFFU));
    facts.playAsBrowsersDo(11'000);
}

std::vector<Image> composeApng(std::span<const std::uint8_t> png, Size canvasSize,
                               const std::function<Image(Bytes)>& decodeStill) {
    const Apng apng = readApng(png, canvasSize);
    std::vector<Image> frames;
    Image canvas(canvasSize);
    for (const ApngFrame& frame : apng.frames) {
        const Image part = decodeStill(stillOf(apng, frame, png.first(pngSignatureSize)));
        Image& shown = frames.emplace_back(canvas);
        if (frame.blends)
            drawOver(shown, part, frame.area.left, frame.area.top, {});
        else
            shown.paste(part, frame.area.left, frame.area.top);
        if (frame.disposal == Disposal::Keep)
            canvas = shown;
        else if (frame.disposal == Disposal::Clear)
            canvas.paste(Image(part.size()), frame.area.left, frame.area.top);
    }
    return frames;
}

} // namespace posepress::sprites
