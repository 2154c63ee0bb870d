#include "codec/skeletal/fixed_codecs.h"

#include "codec/clip/additive.h"
#include "codec/clip/geometry.h"
#include "codec/skeletal/fixed_track_writer.h"
#include "codec/skeletal/framing.h"
#include "codec/skeletal/overrides.h"

#include <numeric>

namespace posepress {
namespace {

struct FixedRecipe {
    /// For each bone, and then one for all morph targets.
    std::vector<BitBudget> bits;
    KeyLayout rotationLayout;
    KeyLayout uniformScaleLayout;
    StillTracks stillTracks;
};

/// Bones by how far their descendants reach at rest, furthest first, since those show a turn's error the most.
std::vector<std::size_t> bonesByReach(const Rig& rig) {
    const std::vector<Affine> world = restWorld(rig);
    std::vector<double> reaches(world.size());
    for (std::size_t bone = world.size(); bone-- > 0;) {
        if (rig.bones[bone].parent == noParent)
            continue;
        const auto parent = static_cast<std::size_t>(rig.bones[bone].parent);
        reaches[parent] =
            std::max(reaches[parent], reaches[bone] + (world[bone].translation() - world[parent].translation()).norm());
    }
    std::vector<std::size_t> bones(world.size());
    std::iota(bones.begin(), bones.end(), 0);
    std::stable_sort(bones.begin(), bones.end(), [&](std::size_t a, std::size_t b) { return reaches[a] > reaches[b]; });
    return bones;
}

std::vector<BitBudget> bitsOfEachBone(const Rig& rig, const BitBudget& shared, const CompressionSettings& settings) {
    std::vector<BitBudget> bits(rig.bones.size() + 1, shared);
    int finerLeft = shared.rotation < maxPackedBits ? shared.finerBones : 0;
    for (const std::size_t bone : bonesByReach(rig)) {
        const BoneOverride own = boneOverride(settings, rig.bones[bone].name);
        bits[bone].rotation = own.rotationBits.value_or(shared.rotation + (finerLeft-- > 0 ? 1 : 0));
        bits[bone].translation = own.translationBits.value_or(shared.translation);
        bits[bone].scale = own.scaleBits.value_or(shared.scale);
    }
    return bits;
}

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
std::optional<FixedTrackPlan> planTrack(const Rig& rig, const Clip& clip, Track track, const FixedRecipe& recipe) {
    const BitBudget& bits = track.channel == Channel::Weight ? recipe.bits.back() : recipe.bits[track.target];
    FixedTrackPlan plan{track, samplesOf(clip, track), bitsOf(bits, track.channel)};
    const bool isLossless = plan.bits == floatBits;
    const TrackRange range = rangeOf(plan.samples);

    if (recipe.stillTracks == StillTracks::StoreOnce && (isLossless ? range.min == range.max : isStill(range))) {
        plan.samples.resize(1);
        plan.bits = 0;
        if (plan.samples.front() == omittedValue(rig, clip, track))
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

/// These codecs have no tolerance, so frames follow the source well within the default one. Where that takes other
/// frames than the clip's, plain floats keep the curves themselves.
Framing framingOf(const Rig& rig, const Clip& clip, const CompressionSettings& settings) {
    constexpr double allowedMetres = 3e-5;
    std::vector<const Curve*> missed = offFrames(curvesToFollow(clip, settings), clip);
    if (missed.empty())
        return Framing(clip);
    std::optional<Framing> following = Framing::following(rig, clip, {}, allowedMetres, Framing::Frames::KeepRate);
    if (following && !(following->hasOwnFrames() && settings.codec == Codec::Raw))
        return std::move(*following);
    return Framing(clip, std::move(missed));
}

EncodedTracks encode(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const FixedRecipe& recipe,
                     const Work& work) {
    const Framing framing = framingOf(rig, clip, settings);
    const std::vector<bool> isKeyed = framing.keyedTracks();
    std::vector<FixedTrackPlan> plans;
    for (const Track track : allTracks(rig)) {
        work.throwIfCancelled();
        if (isKeyed[trackNumber(track, clip.boneCount)])
            continue;
        if (std::optional<FixedTrackPlan> plan = planTrack(rig, framing.frames(), track, recipe))
            plans.push_back(std::move(*plan));
    }
    ByteWriter out;
    std::vector<std::size_t> trackBits = writeFixedTracks(framing.frames(), std::move(plans), out);
    return framing.store(settings.codec, out.bytes(), std::move(trackBits));
}

} // namespace

EncodedTracks encodeRaw(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const Work& work) {
    const std::vector floats(rig.bones.size() + 1, BitBudget{floatBits, floatBits, floatBits, floatBits});
    return encode(rig, clip, settings, {floats, KeyLayout::Components, KeyLayout::Components, settings.stillTracks},
                  work);
}

EncodedTracks encodeQuantized(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const Work& work) {
    return encode(rig, clip, settings,
                  {bitsOfEachBone(rig, settings.quantizedBits, settings), KeyLayout::Components, KeyLayout::Uniform,
                   settings.stillTracks},
                  work);
}

EncodedTracks encodeSmallestThree(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                                  const Work& work) {
    return encode(rig, clip, settings,
                  {bitsOfEachBone(rig, settings.smallestThreeBits, settings), KeyLayout::SmallestThree,
                   KeyLayout::Uniform, settings.stillTracks},
                  work);
}

} // namespace posepress
