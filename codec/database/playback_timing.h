#pragma once

#include "codec/database/loaded_database.h"

namespace posepress::database {

/// For one pose, on the calling thread.
struct PlaybackTiming {
    /// Frame after frame, decoding each window as it is reached.
    double playingNs = 0;
    /// At a random time, so that the windows around it must be decoded first.
    double seekingNs = 0;
};

/// Takes a few milliseconds, or as long as playing the motion once.
[[nodiscard]] PlaybackTiming timePlayback(const runtime::MotionDatabase& database, const runtime::Motion& motion);

} // namespace posepress::database
