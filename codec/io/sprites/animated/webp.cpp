#include "codec/io/sprites/animated/webp.h"

#include "codec/io/sprites/byte_walker.h"

#include <webp/demux.h>

#include <cstring>
#include <memory>

namespace posepress::sprites {

ImageFacts readWebpFacts(std::span<const std::uint8_t> bytes) {
    const WebPData data{bytes.data(), bytes.size()};
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemux(&data), WebPDemuxDelete);
    if (!file)
        throw Error("the image is damaged or cut short");
    const auto stated = [&](WebPFormatFeature feature) { return WebPDemuxGetI(file.get(), feature); };
    checkImageSize(stated(WEBP_FF_CANVAS_WIDTH), stated(WEBP_FF_CANVAS_HEIGHT));
    ImageFacts facts{{static_cast<int>(stated(WEBP_FF_CANVAS_WIDTH)), static_cast<int>(stated(WEBP_FF_CANVAS_HEIGHT))}};
    FrameAllowance().take(stated(WEBP_FF_FRAME_COUNT), facts.size);
    facts.repeatCount = static_cast<std::uint16_t>(stated(WEBP_FF_LOOP_COUNT));
    WebPIterator frame;
    for (int found = WebPDemuxGetFrame(file.get(), 1, &frame); found != 0; found = WebPDemuxNextFrame(&frame)) {
        if (frame.duration > static_cast<int>(maxDurationMicroseconds / 1000))
            throw Error("a frame lasts longer than the limit of an hour");
        facts.delaysMicroseconds.push_back(1000 * static_cast<std::uint32_t>(frame.duration));
    }
    facts.playAsBrowsersDo(11'000);
    return facts;
}

std::vector<Image> decodeWebp(std::span<const std::uint8_t> bytes, const ImageFacts& facts) {
    const WebPData data{bytes.data(), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete);
    std::vector<Image> frames;
    while (frames.size() < facts.frameCount()) {
        std::uint8_t* canvas = nullptr;
        int endMilliseconds = 0;
        if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &canvas, &endMilliseconds) == 0)
            refuseAsDamaged("frame " + std::to_string(frames.size()) + " cannot be decoded");
        const std::span<Pixel> pixels = frames.emplace_back(facts.size).pixels();
        std::memcpy(pixels.data(), canvas, pixels.size_bytes());
    }
    return frames;
}

} // namespace posepress::sprites
