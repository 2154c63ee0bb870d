#pragma once

#include "app/cli/common/options.h"
#include "codec/skeletal/codecs.h"
#include "codec/skeletal/presets.h"

#include <array>

namespace posepress::cli {

struct BitsFlag {
    std::string_view name;
    int BitBudget::*bits;
};

inline constexpr std::array<BitsFlag, 4> bitsFlags{{{"--rotation-bits", &BitBudget::rotation},
                                                    {"--translation-bits", &BitBudget::translation},
                                                    {"--scale-bits", &BitBudget::scale},
                                                    {"--weight-bits", &BitBudget::weight}}};

/// What the command line says about the settings. Whatever it leaves out comes from the settings file, or the defaults.
struct CodecOptions {
    const CodecInfo* codec = nullptr;
    const Preset* preset = nullptr;
    /// In the order of bitsFlags.
    std::array<std::optional<int>, bitsFlags.size()> bits;
    bool keepsStillTracks = false;
    std::optional<Measure> measure;
    std::optional<double> toleranceMm;
    std::optional<double> shellCm;
    bool takesShellsFromMesh = false;
    std::optional<std::size_t> budgetBytes;

    void declare(OptionList& list);
    /// Throws UsageError for a flag that the chosen codec would ignore.
    void applyTo(CompressionSettings& settings) const;
};

[[nodiscard]] ValueKind<const CodecInfo*> anyCodec();
[[nodiscard]] ValueKind<int> anyBitCount();

} // namespace posepress::cli
