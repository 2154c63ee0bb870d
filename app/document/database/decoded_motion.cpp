#include "app/document/database/decoded_motion.h"

#include <algorithm>

namespace posepress {
namespace {

using namespace database;

std::vector<FrameSpan> tidied(std::vector<FrameSpan> spans) {
    std::ranges::sort(spans, {}, &FrameSpan::first);
    std::vector<FrameSpan> apart;
    for (const FrameSpan& span : spans) {
        if (!apart.empty() && span.first <= apart.back().last + 1)
            apart.back().last = std::max(apart.back().last, span.last);
        else
            apart.push_back(span);
    }
    std::erase_if(apart, [](const FrameSpan& span) { return span.first >= span.last; });
    return apart;
}

} // namespace

SampledClip sampleMotion(const std::shared_ptr<const MotionSource>& source, std::size_t index, const Work& work) {
    SampledClip sampled{{{source, &source->outline()}, index}, *source->clip(index), nullptr};
    sampled.travellingBone = findTravellingBone(sampled.asset().rig, sampled.clip);
    CompressionSettings raw;
    raw.codec = Codec::Raw;
    sampled.original = std::make_shared<const CodecResult>(evaluateCodec(sampled, raw, work));
    return sampled;
}

DecodedMotion decodeMotion(const SampledClip& original, std::shared_ptr<const database::CompressedDatabase> result,
                           runtime::Finishing finishing) {
    DecodedMotion decoded{std::move(result), original.choice.index, finishing};
    const runtime::MotionDatabase& database = decoded.loaded().database();
    const std::vector<Transform> poses = MotionPlayer(database, decoded.motion(), finishing).sampleAllFrames();
    decoded.planted = plantedBones(database, decoded.motion());
    decoded.measured = measureMotion(original.asset().rig, original.clip, poses, decoded.planted);

    std::vector<Matrix> world(original.clip.boneCount);
    decoded.joints.reserve(poses.size());
    for (std::size_t first = 0; first < poses.size(); first += world.size()) {
        decoded.loaded().pack().skeleton().localToWorld(&poses[first], world.data());
        for (const Matrix& bone : world)
            decoded.joints.push_back({bone.m[12], bone.m[13], bone.m[14]});
    }
    return decoded;
}

std::vector<FrameSpan> withPlanted(std::vector<FrameSpan> spans, FrameSpan planted) {
    spans.push_back(planted);
    return tidied(std::move(spans));
}

std::vector<FrameSpan> withLifted(const std::vector<FrameSpan>& spans, FrameSpan lifted) {
    std::vector<FrameSpan> left;
    for (const FrameSpan& span : spans) {
        if (span.first < lifted.first)
            left.push_back({span.first, std::min(span.last, lifted.first - 1)});
        if (span.last > lifted.last)
            left.push_back({std::max(span.first, lifted.last + 1), span.last});
    }
    return tidied(std::move(left));
}

} // namespace posepress
