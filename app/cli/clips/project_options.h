#pragma once

#include "codec/io/project.h"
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

/// What the command line says about a project. Whatever it leaves out comes from the settings file, or the defaults.
struct ProjectOptions {
    std::optional<std::filesystem::path> settingsFile;
    std::vector<std::filesystem::path> inputs;
    std::optional<double> metresPerUnit;
    std::vector<std::string> clips;
    std::optional<double> fps;
    const CodecInfo* codec = nullptr;
    const Preset* preset = nullptr;
    /// In the order of bitsFlags.
    std::array<std::optional<int>, bitsFlags.size()> bits;
    std::optional<StillTracks> stillTracks;
    std::optional<double> toleranceMm;
    std::optional<double> shellCm;
    std::optional<std::size_t> budgetBytes;
    std::optional<std::filesystem::path> mesh;
    /// Only for a 2D rig.
    std::optional<std::string> armature;
    std::optional<double> tolerancePx;
};

/// Throws UsageError for no inputs, and for a flag that clips or the chosen codec would ignore.
[[nodiscard]] Project makeProject(const ProjectOptions& options);

} // namespace posepress::cli
