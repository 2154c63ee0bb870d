#pragma once

#include "codec/database/database_settings.h"
#include "codec/database/figures.h"
#include "codec/database/loaded_database.h"
#include "codec/database/motion_source.h"

namespace posepress::database {

struct ClusterFigures {
    std::size_t windowCount = 0;
    std::size_t vectorCount = 0;
    std::size_t basisBytes = 0;
};

/// A window of a motion, and how well it decodes.
struct WindowFigures {
    std::size_t motion = 0;
    runtime::MotionWindow window;
    float worstMm = 0;
};

/// The errors come from decoding the pack with the runtime.
struct CompressedDatabase {
    LoadedDatabase loaded;
    /// The settings, with the encoder's choices in place of those that were left empty.
    Settings used = {};
    ByteShares bytes = {};
    Errors errors = {};
    std::vector<Errors> motionErrors = {};
    std::vector<ClusterFigures> clusters = {};
    /// In order of motion, and then of time.
    std::vector<WindowFigures> windows = {};
    std::vector<ContactChoice> contactChoices = {};
    std::size_t frameCount = 0;
    double durationSeconds = 0;
    /// Three floats a frame for each bone's rotation, and three for each bone that translates, as a BVH file has them.
    std::size_t channelBytes = 0;
    std::size_t movingBoneCount = 0;
    std::vector<std::string> warnings = {};

    /// False if settings that were made by hand, or what a database cannot hold, keep the error higher.
    [[nodiscard]] bool meetsTarget() const { return errors.rmsMm.value() <= used.rmsMm; }
    /// True without a bound. A database that misses it is still written, with a warning.
    [[nodiscard]] bool meetsBound() const { return errors.worstMm <= used.boundMm().value_or(INFINITY); }
    [[nodiscard]] double ratio() const {
        return static_cast<double>(channelBytes) / static_cast<double>(bytes.total());
    }
    [[nodiscard]] double bytesPerSecond() const {
        return durationSeconds > 0 ? static_cast<double>(bytes.total()) / durationSeconds : 0;
    }
};

/// Finds the smallest pack that it can within the wanted RMS error and the bound, or else the one that comes nearest,
/// with the RMS first. The source has at least one motion. Throws Error, naming a file and the cause.
[[nodiscard]] CompressedDatabase compressDatabase(const MotionSource& source, const Settings& settings,
                                                  const Work& work = {});

} // namespace posepress::database
