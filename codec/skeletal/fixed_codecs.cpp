#include "codec/skeletal/fixed_codecs.h"

#include "codec/skeletal/fixed_track_writer.h"

namespace posepress {
namespace {

struct Recipe {
    BitBudget bits;
    KeyLayout rotationLayout;
    KeyLayout uniformScaleLayout;
    StillTracks stillTracks;
};

int bitsOf(const BitBudget& bits, Channel channel) {
    switch (channel) {
    case Channel::Rotation:
        return bits.rotation;
    case Channel::Translation:
        return bits.translation;
    case Channel::Scale:
        return bits.scale;
    case Channel::Weight:
        break;
    }
    return bits.weight;
}

/// Nothing for a track that stays at rest. Plain floats lose nothing, so only fewer bits pass over rounding noise.
std::optional<FixedTrackPlan> planTrack(const Rig& rig, const Clip& clip, Track track, const Recipe& recipe) {
    FixedTrackPlan plan{track, samplesOf(clip, track), bitsOf(recipe.bits, track.channel)};
    const bool isLossless = plan.bits == floatBits;
    const TrackRange range = rangeOf(plan.samples);

    if (recipe.stillTracks == StillTracks::StoreOnce && (isLossless ? range.min == range.max : isStill(range))) {
        plan.samples.resize(1);
        plan.bits = 0;
        if (plan.samples.front() == restValue(rig, track))
            return std::nullopt;
    } else {
        plan.isStepped = isStepped(clip, track);
        if (track.channel == Channel::Rotation)
            plan.layout = recipe.rotationLayout;
    }

    // Splitting a matrix into its parts leaves about this much difference between equal scales.
    constexpr float scaleNoiseShare = 1e-5F;
    if (track.channel == Channel::Scale && isUniformScale(plan.samples, isLossless ? 0 : scaleNoiseShare))
        plan.layout = recipe.uniformScaleLayout;
    return plan;
}

EncodedTracks encode(const Rig& rig, const Clip& clip, const Recipe& recipe, const Work& work) {
    std::vector<FixedTrackPlan> plans;
    for (const Track track : allTracks(rig)) {
        work.throwIfCancelled();
        if (std::optional<FixedTrackPlan> plan = planTrack(rig, clip, track, recipe))
            plans.push_back(std::move(*plan));
    }
    ByteWriter out;
    writeFixedTracks(clip.boneCount, clip.frameCount, std::move(plans), out);
    return {std::move(out).take()};
}

} // namespace

EncodedTracks encodeRaw(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const Work& work) {
    constexpr BitBudget floats{floatBits, floatBits, floatBits, floatBits};
    return encode(rig, clip, {floats, KeyLayout::Components, KeyLayout::Components, settings.stillTracks}, work);
}

EncodedTracks encodeQuantized(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const Work& work) {
    return encode(rig, clip, {settings.quantizedBits, KeyLayout::Components, KeyLayout::Uniform, settings.stillTracks},
                  work);
}

EncodedTracks encodeSmallestThree(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                                  const Work& work) {
    return encode(rig, clip,
                  {settings.smallestThreeBits, KeyLayout::SmallestThree, KeyLayout::Uniform, settings.stillTracks},
                  work);
}

} // namespace posepress
