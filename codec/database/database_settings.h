#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace posepress::database {

inline constexpr double minRmsMm = 0.2;
inline constexpr double maxRmsMm = 200;
inline constexpr int minWindowFrames = 4;
inline constexpr int maxWindowFrames = 256;
inline constexpr double minThresholdMm = 0.01;
inline constexpr double maxThresholdMm = 1000;
inline constexpr int maxClusterCount = 256;
inline constexpr double maxPlantSpeedMetresPerSecond = 100;
/// Errors are measured this far from each joint.
inline constexpr double shellMetres = 0.03;

/// Both frames are included.
struct FrameSpan {
    std::size_t first = 0;
    std::size_t last = 0;

    bool operator==(const FrameSpan&) const = default;
};

/// A bone that can be a contact.
struct ContactChoice {
    std::size_t bone = 0;
    /// The bones that cannot be one as well, since they are on its limb.
    std::vector<std::size_t> rivals;
};

/// By the name of a motion, and then of a contact bone.
using PlantOverrides = std::map<std::string, std::map<std::string, std::vector<FrameSpan>>>;

/// The encoder chooses whatever is left empty.
struct Settings {
    /// The shell error over all bones and frames.
    double rmsMm = 10;
    /// The longest window. Shorter ones are cut where a cubic cannot follow the motion.
    std::optional<int> windowFrames;
    /// The RMS error in the markers that leaving out basis vectors may cost.
    std::optional<double> thresholdMm;
    std::optional<int> clusterCount;
    std::optional<std::vector<std::string>> contactBones;
    /// A foot that is slower than this is planted.
    std::optional<double> plantSpeedMetresPerSecond;
    /// In place of the stretches that are found.
    PlantOverrides plants;

    bool operator==(const Settings&) const = default;
};

} // namespace posepress::database
