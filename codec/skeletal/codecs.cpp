#include "codec/skeletal/codecs.h"

#include "codec/core/error.h"
#include "codec/skeletal/adaptive/adaptive_codec.h"
#include "codec/skeletal/fixed_codecs.h"

namespace posepress {
namespace {

constexpr CodecInfo codecTable[] = {
    {Codec::Raw, "raw", "Raw", "Plain floats, 40 bytes a key. Nothing is lost.", nullptr, false, encodeRaw},
    {Codec::Quantized, "quantized", "Quantized",
     "Each component is rounded to a fixed number of bits between its track's minimum and maximum.",
     &CompressionSettings::quantizedBits, false, encodeQuantized},
    {Codec::SmallestThree, "smallest-three", "Smallest-three",
     "As quantized, but a rotation drops its largest component, which the other three imply.",
     &CompressionSettings::smallestThreeBits, false, encodeSmallestThree},
    {Codec::Adaptive, "adaptive", "Adaptive",
     "Chooses all bits by itself, so that nothing is off by more than the tolerance.", nullptr, true, encodeAdaptive},
};

} // namespace

std::span<const CodecInfo> codecs() {
    return codecTable;
}

const CodecInfo& codecInfo(Codec codec) {
    for (const CodecInfo& info : codecTable) {
        if (info.codec == codec)
            return info;
    }
    throw Error("unknown codec " + std::to_string(static_cast<int>(codec)));
}

const CodecInfo* findCodec(std::string_view name) {
    for (const CodecInfo& info : codecTable) {
        if (info.name == name)
            return &info;
    }
    return nullptr;
}

CompressionSettings essentialsOf(const CompressionSettings& settings) {
    CompressionSettings essentials{
        .codec = settings.codec, .shellCm = settings.shellCm, .bones = settings.bones, .measure = settings.measure};
    const CodecInfo& info = codecInfo(settings.codec);
    if (info.usesTolerance)
        essentials.toleranceMm = settings.toleranceMm;
    else
        essentials.stillTracks = settings.stillTracks;
    if (info.bits != nullptr)
        essentials.*info.bits = settings.*info.bits;
    return essentials;
}

} // namespace posepress
