#include "app/document/clips/results.h"

#include "codec/clip/seen/body.h"
#include "codec/core/error.h"
#include "codec/skeletal/clip_extras.h"
#include "codec/skeletal/decode_timing.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

/// Long enough for a steady figure, and too short to be felt in a drag.
constexpr std::chrono::microseconds decodeTimingDuration{1500};

float furthestStray(const Clip& clip, std::size_t bone) {
    const Vec3 start = clip.pose(0)[bone].translation;
    float furthest = 0;
    for (std::size_t frame = 1; frame < clip.frameCount; ++frame) {
        const Vec3 now = clip.pose(frame)[bone].translation;
        furthest = std::max(furthest, std::hypot(now.x - start.x, now.y - start.y, now.z - start.z));
    }
    return furthest;
}

/// A codec's result has only poses. Root motion is stored the same beside any, so one more pack serves them all.
std::function<Transform(double)> storedRootMotion(const SampledClip& sampled, const CompressionSettings& settings,
                                                  const Work& work) {
    const Rig& rig = sampled.asset().rig;
    const StoredClip poses = codecInfo(Codec::Raw).encode(rig, sampled.clip, settings, work).stored;
    const PackClip clip{rig, sampled.clip.name, poses, &sampled.choice.library->source(sampled.choice.index)};
    const LoadedPack pack(writePack({&clip, 1}));
    return [pack, root = ClipExtras(pack, 0).rootMotion](double seconds) { return root.at(seconds); };
}

} // namespace

SampledClip sampleClip(const ClipChoice& choice, CompressionSettings settings, const Work& work) {
    SampledClip sampled{choice, choice.library->sample(choice.index), nullptr};
    sampled.travellingBone = findTravellingBone(sampled.asset().rig, sampled.clip);
    if (const SourceClip* source = sampled.clip.origin.source.get())
        sampled.sourcePlayer = playerOf(sampled.asset().rig, *source);
    if (!sampled.mesh().vertices.empty()) {
        const Rig& rig = sampled.asset().rig;
        sampled.isBoneIdle = bonesThatMoveVertices(rig, bodyOf(rig, sampled.clip)->mesh());
        sampled.isBoneIdle.flip();
    }
    settings.codec = Codec::Raw;
    sampled.original = std::make_shared<const CodecResult>(evaluateCodec(sampled, settings, work));
    if (!choice.library->source(choice.index).rootMotion.empty())
        sampled.rootPlayer = storedRootMotion(sampled, settings, work);
    return sampled;
}

CodecResult evaluateCodec(const SampledClip& sampled, const CompressionSettings& settings, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    const auto& [library, index, cache] = sampled.choice;
    CodecResult result{settings, cache ? ClipEncoder{*library, *cache}.compress(index, settings, work, sampled.clip)
                                       : compressClip(sampled.asset().rig, sampled.clip, settings, work)};
    result.decodePoseNs = timePoseNs(result.compressed.player(), decodeTimingDuration);
    result.workSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

std::size_t findTravellingBone(const Rig& rig, const Clip& clip) {
    const std::vector<bool> isTrunk = trunkBones(rig);
    std::size_t best = 0;
    float bestStray = 0;
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        const float stray = isTrunk[bone] ? furthestStray(clip, bone) : 0;
        if (stray > bestStray) {
            best = bone;
            bestStray = stray;
        }
    }
    return best;
}

} // namespace posepress
