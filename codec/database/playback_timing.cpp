#include "codec/database/playback_timing.h"

#include <chrono>
#include <random>

namespace posepress::database {

PlaybackTiming timePlayback(const runtime::MotionDatabase& database, const runtime::Motion& motion) {
    using Clock = std::chrono::steady_clock;
    std::vector<runtime::Transform> pose(motion.boneCount());
    // The best of a few rounds, since other work only ever adds time.
    const auto timeNs = [&](std::uint32_t poseCount, const auto& playheadAt) {
        double leastNs = INFINITY;
        for (int round = 0; round < 3; ++round) {
            MotionPlayer player(database, motion);
            const Clock::time_point start = Clock::now();
            for (std::uint32_t index = 0; index < poseCount; ++index)
                player.samplePose(playheadAt(index), pose);
            leastNs = std::min(leastNs, std::chrono::duration<double, std::nano>(Clock::now() - start).count());
        }
        return leastNs / poseCount;
    };
    constexpr std::uint32_t seekCount = 16;
    std::minstd_rand random;
    std::uniform_real_distribution<double> seconds(0, motion.durationSeconds());
    return {timeNs(motion.frameCount(), [](std::uint32_t frame) { return runtime::Playhead{frame}; }),
            timeNs(seekCount, [&](std::uint32_t) { return motion.locate(seconds(random)); })};
}

} // namespace posepress::database
