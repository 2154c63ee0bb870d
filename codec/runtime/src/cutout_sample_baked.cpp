// From a time to a rig's values and the shapes of its meshes, in the baked form.
#include "cutout_data.h"

#include <algorithm>

namespace posepress::runtime::format::cutout {
namespace {

void mixOffsets(const Deform& deform, std::size_t count, float cursor, float* __restrict offsets) noexcept {
    const auto last = static_cast<float>(deform.keyCount - 1);
    const float place = cursor > 0 ? std::min(cursor, last) : 0;
    const auto key = static_cast<std::uint32_t>(place);
    const float blend = place - static_cast<float>(key);
    const float* from = deform.keys + key * count;
    const float* to = key + 1 < deform.keyCount ? from + count : from;
    for (std::size_t i = 0; i < count; ++i)
        offsets[i] = from[i] + (to[i] - from[i]) * blend;
}

} // namespace

void sampleBaked(const AnimationData& animation, Playhead playhead, const PoseMemory& pose) noexcept {
    const RigData& rig = *animation.rig;
    const BakedKeys& baked = animation.baked;
    const std::uint32_t last = animation.poseCount - 1;
    const std::uint32_t from = playhead.frame;
    // Kept apart, since a float cannot hold a late frame with its fraction.
    const float frame = animation.frames[from];
    const float framesPast = playhead.blend * (animation.frames[std::min(from + 1, last)] - frame);
    float* values = pose.values;
    const auto evaluate = [=](const Piece& piece) {
        const float share = ((frame - piece.startFrame) + framesPast) * piece.sharePerFrame;
        values[piece.value] =
            piece.terms[0] + share * (piece.terms[1] + share * (piece.terms[2] + share * piece.terms[3]));
    };

    std::copy_n(baked.bases, rig.groups[Colours].first + animation.groups[Colours].movingCount, values);
    std::copy_n(baked.bases + rig.firstCursor, rig.meshCount, values + rig.firstCursor);
    const PieceRun run = baked.runs[from];
    for (std::uint32_t index = 0; index < baked.movingCount; ++index)
        evaluate(baked.pieces[baked.checkpoints[run.checkpoint + index]]);
    std::for_each(baked.pieces + run.first, baked.pieces + run.end, evaluate);

    float* written = pose.frame.offsets;
    for (const Deform* deform = baked.deforms; deform != baked.deforms + baked.deformCount; ++deform) {
        const Mesh& mesh = rig.meshes[deform->mesh];
        float* own = pose.frame.offsets + mesh.firstOffset;
        std::fill(written, own, 0.0F);
        mixOffsets(*deform, mesh.offsetCount, values[rig.firstCursor + deform->mesh], own);
        written = own + mesh.offsetCount;
    }
    std::fill(written, pose.frame.offsets + rig.offsetCount, 0.0F);
}

} // namespace posepress::runtime::format::cutout
