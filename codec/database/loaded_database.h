#pragma once

#include "codec/core/loaded_pack.h"

#include <posepress/motion_database.h>

namespace posepress::database {

/// A pack's bytes, with the runtime's views of its database and motions. Copies share the bytes.
class LoadedDatabase {
public:
    /// Opens every motion. Throws Error with the cause, for the caller to put the file's name in front.
    explicit LoadedDatabase(LoadedPack pack);

    [[nodiscard]] const LoadedPack& pack() const { return pack_; }
    [[nodiscard]] const runtime::MotionDatabase& database() const { return database_; }
    [[nodiscard]] const std::vector<runtime::Motion>& motions() const { return motions_; }

private:
    LoadedPack pack_;
    runtime::MotionDatabase database_;
    std::vector<runtime::Motion> motions_;
};

/// A motion with a cache of its own. The bytes must outlive it.
class MotionPlayer {
public:
    MotionPlayer(const runtime::MotionDatabase& database, const runtime::Motion& motion,
                 runtime::Finishing finishing = {});
    MotionPlayer(const MotionPlayer&) = delete;
    MotionPlayer& operator=(const MotionPlayer&) = delete;

    [[nodiscard]] const runtime::Motion& motion() const { return motion_; }
    void samplePose(runtime::Playhead playhead, std::span<runtime::Transform> local);
    /// Frame after frame.
    [[nodiscard]] std::vector<runtime::Transform> sampleAllFrames();

private:
    runtime::Motion motion_;
    runtime::Finishing finishing_;
    std::vector<std::byte> memory_;
    runtime::MotionCache cache_;
};

} // namespace posepress::database
