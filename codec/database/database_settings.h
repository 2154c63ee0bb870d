#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace posepress::database {

inline constexpr double minRmsMm = 0.2;
inline constexpr double maxRmsMm = 200;
inline constexpr double minBoundMm = 0.5;
inline constexpr double maxBoundMm = 1000;
inline constexpr double usualBoundPerRms = 4;
inline constexpr int minWindowFrames = 4;
inline constexpr int maxWindowFrames = 256;
inline constexpr double minThresholdMm = 0.01;
inline constexpr double maxThresholdMm = 1000;
inline constexpr int maxClusterCount = 256;
inline constexpr double maxPlantSpeedMetresPerSecond = 100;
/// Shorter than the stance of a brisk walk, and longer than a capture's wobbles.
inline constexpr double usualWobbleSeconds = 0.25;
inline constexpr double maxWobbleSeconds = 2;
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
    /// A foot that wobbles in place for this long is planted too. At 0 only its speed from frame to frame counts.
    double wobbleSeconds = usualWobbleSeconds;
    bool boundsWorst = true;
    /// The shell error of any bone in any frame. It only counts with `boundsWorst`.
    std::optional<double> maxMm = std::nullopt;

    /// The bound in force, if any.
    [[nodiscard]] std::optional<double> boundMm() const {
        return boundsWorst ? std::optional(maxMm.value_or(usualBoundPerRms * rmsMm)) : std::nullopt;
    }
    /// Nothing turns the bound off.
    void setBoundMm(std::optional<double> mm) {
        boundsWorst = mm.has_value();
        maxMm = mm;
    }

    bool operator==(const Settings&) const = default;
};

/// Without what a settings file of version 1 cannot ask for.
[[nodiscard]] inline Settings asVersion1(Settings settings) {
    settings.wobbleSeconds = 0;
    settings.setBoundMm(std::nullopt);
    return settings;
}

} // namespace posepress::database
