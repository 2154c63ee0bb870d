#include "codec/skeletal/presets.h"

#include "codec/skeletal/codecs.h"

namespace posepress {
namespace {

constexpr Preset presetTable[] = {
    {"key40", "40 bytes a key: translation, quaternion and scale as floats", Codec::Raw, {}, StillTracks::KeepEveryKey},
    {"key24",
     "24 bytes a key: 16-bit translation and uniform scale, and a float quaternion",
     Codec::Quantized,
     {.rotation = floatBits},
     StillTracks::KeepEveryKey},
    {"key16",
     "At most 16 bytes a key: 16-bit translation and uniform scale, and a 3 × 16-bit smallest-three",
     Codec::SmallestThree,
     {.rotation = 16},
     StillTracks::KeepEveryKey},
    {"rotation48",
     "A rotation in 48 bits: a 3 × 15-bit smallest-three",
     Codec::SmallestThree,
     {.rotation = 15},
     StillTracks::StoreOnce},
    {"rotation32",
     "A rotation in 32 bits: a 3 × 10-bit smallest-three",
     Codec::SmallestThree,
     {.rotation = 10},
     StillTracks::StoreOnce},
};

} // namespace

std::span<const Preset> presets() {
    return presetTable;
}

const Preset* findPreset(std::string_view name) {
    for (const Preset& preset : presetTable) {
        if (preset.name == name)
            return &preset;
    }
    return nullptr;
}

CompressionSettings withPreset(CompressionSettings settings, const Preset& preset) {
    settings.codec = preset.codec;
    settings.stillTracks = preset.stillTracks;
    if (const auto bits = codecInfo(preset.codec).bits)
        settings.*bits = preset.bits;
    return settings;
}

} // namespace posepress
