#pragma once

#include "codec/skeletal/settings.h"

#include <span>
#include <string_view>

namespace posepress {

struct Preset {
    std::string_view name;
    std::string_view summary;
    Codec codec;
    BitBudget bits;
    StillTracks stillTracks;
};

[[nodiscard]] std::span<const Preset> presets();
/// Null for an unknown name.
[[nodiscard]] const Preset* findPreset(std::string_view name);

/// Chooses the preset's codec and sets it up. A preset is in force when this changes nothing.
[[nodiscard]] CompressionSettings withPreset(CompressionSettings settings, const Preset& preset);

} // namespace posepress
