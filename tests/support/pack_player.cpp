// Uses the runtime alone, so that the fuzzer can build it with sanitizers.

#include "tests/support/damaged_packs.h"

#include <posepress/motion_database.h>

#include <tuple>

namespace posepress::testing {
namespace {

using namespace runtime;

constexpr double sharesOfDuration[] = {0.0, 0.37, 0.99, 1.0};

void readNames(const Skeleton& skeleton) {
    for (std::uint32_t bone = 0; bone < skeleton.boneCount(); ++bone)
        std::ignore = std::hash<std::string_view>()(skeleton.boneName(bone));
    for (std::uint32_t morph = 0; morph < skeleton.morphCount(); ++morph)
        std::ignore = std::hash<std::string_view>()(skeleton.morphName(morph));
}

Status playClips(const Pack& pack) {
    std::vector<Transform> local(pack.skeleton().boneCount());
    std::vector<Matrix> world(local.size());
    std::vector<float> weights(pack.skeleton().morphCount());
    for (std::uint32_t index = 0; index < pack.clipCount(); ++index) {
        Clip clip;
        if (const Status status = pack.openClip(index, clip); status != Status::Ok)
            return status;
        for (const double share : sharesOfDuration) {
            for (const auto decoder : {Decoder::Fastest, Decoder::Portable}) {
                const Playhead playhead = clip.locate(share * clip.durationSeconds());
                clip.samplePose(playhead, local.data(), decoder);
                pack.skeleton().localToWorld(local.data(), world.data());
                clip.sampleWeights(playhead, weights.data(), decoder);
                std::ignore = clip.sampleBone(playhead, clip.boneCount() - 1, decoder);
            }
        }
    }
    return pack.clipCount() > 0 ? Status::Ok : Status::NoSuchClip;
}

Status playMotions(const Pack& pack) {
    MotionDatabase database;
    if (const Status status = database.open(pack); status != Status::Ok)
        return status;
    std::vector<Transform> local(pack.skeleton().boneCount());
    std::vector<std::byte> memory(database.cacheSizeBytes());
    MotionCache cache(memory.data(), memory.size());
    for (std::uint32_t index = 0; index < database.motionCount(); ++index) {
        Motion motion;
        if (const Status status = database.openMotion(index, motion); status != Status::Ok)
            return status;
        std::ignore = motion.window(motion.windowCount() - 1);
        for (const double share : sharesOfDuration) {
            const Playhead playhead = motion.locate(share * motion.durationSeconds());
            std::ignore = motion.samplePose(playhead, cache, local.data(), {share < 0.9, true});
            for (std::uint32_t contact = 0; contact < database.contactCount(); ++contact)
                std::ignore = std::pair(motion.isPlanted(playhead, contact), pack.skeleton().boneName(database.contactBone(contact)));
        }
    }
    return Status::Ok;
}

} // namespace

Status playPack(std::span<const std::uint8_t> bytes) {
    Pack pack;
    if (const Status status = pack.open(bytes.data(), bytes.size()); status != Status::Ok)
        return status;
    readNames(pack.skeleton());
    return pack.content() == Content::MotionDatabase ? playMotions(pack) : playClips(pack);
}

} // namespace posepress::testing
