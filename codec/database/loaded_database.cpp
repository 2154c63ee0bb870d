#include "codec/database/loaded_database.h"

#include "codec/core/error.h"

#include <string>

namespace posepress::database {

LoadedDatabase::LoadedDatabase(LoadedPack pack) : pack_(std::move(pack)) {
    using runtime::Status;
    if (const Status status = database_.open(pack_.pack()); status != Status::Ok)
        throw Error(std::string("cannot read the motion database: ") + describe(status));
    motions_.resize(database_.motionCount());
    for (std::uint32_t motion = 0; motion < motions_.size(); ++motion) {
        if (const Status status = database_.openMotion(motion, motions_[motion]); status != Status::Ok)
            throw Error("cannot read the motion '" + std::string(database_.motionName(motion)) +
                        "': " + describe(status));
    }
}

MotionPlayer::MotionPlayer(const runtime::MotionDatabase& database, const runtime::Motion& motion,
                           runtime::Finishing finishing)
    : motion_(motion), finishing_(finishing), memory_(database.cacheSizeBytes()),
      cache_(memory_.data(), memory_.size()) {}

void MotionPlayer::samplePose(runtime::Playhead playhead, std::span<runtime::Transform> local) {
    if (local.size() != motion_.boneCount() || !motion_.samplePose(playhead, cache_, local.data(), finishing_))
        throw std::logic_error("a motion was sampled into the wrong room");
}

std::vector<runtime::Transform> MotionPlayer::sampleAllFrames() {
    const std::size_t boneCount = motion_.boneCount();
    std::vector<runtime::Transform> poses(motion_.frameCount() * boneCount);
    for (std::uint32_t frame = 0; frame < motion_.frameCount(); ++frame)
        samplePose({frame}, std::span(poses).subspan(frame * boneCount, boneCount));
    return poses;
}

} // namespace posepress::database
