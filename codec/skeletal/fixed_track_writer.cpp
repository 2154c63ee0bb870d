#include "codec/skeletal/fixed_track_writer.h"

#include <posepress/format/fixed.h>
#include <posepress/format/fixed_tracks.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace posepress {
namespace {

using namespace runtime::format;

struct DescribedTrack {
    FixedTrack description;
    TrackPlace place;
    std::uint32_t storedCount;
    TrackRange range;
};

/// A scale or weight of zero hides something, so "nearly zero" would show. At a range's end it is exact anyway.
bool hasZeroInsideRange(const FixedTrackPlan& plan, const DescribedTrack& track) {
    if (plan.track.channel != Channel::Scale && plan.track.channel != Channel::Weight)
        return false;
    for (std::uint32_t component = 0; component < track.storedCount; ++component) {
        const auto isZero = [component](const TrackValue& sample) { return sample[component] == 0; };
        if (track.range.min[component] < 0 && track.range.max[component] > 0 &&
            std::any_of(plan.samples.begin(), plan.samples.end(), isZero))
            return true;
    }
    return false;
}

DescribedTrack describeTrack(const FixedTrackPlan& plan, std::size_t boneCount) {
    DescribedTrack track{};
    FixedTrack& description = track.description;
    description.track = static_cast<std::uint16_t>(trackNumber(plan.track, boneCount));
    description.bits = static_cast<std::uint8_t>(plan.bits);
    if (plan.isStepped)
        description.flags |= FixedTrack::Stepped;
    if (plan.layout == KeyLayout::Uniform)
        description.flags |= FixedTrack::Uniform;
    if (plan.layout == KeyLayout::SmallestThree)
        description.flags |= FixedTrack::SmallestThree;
    track.place = placeOfTrack(description.track, static_cast<std::uint32_t>(boneCount));
    track.storedCount = storedComponents(description, track.place);
    track.range = rangeOf(plan.samples);
    if (hasZeroInsideRange(plan, track))
        description.flags |= FixedTrack::ExactZero;
    return track;
}

void writeDescription(const DescribedTrack& track, ByteWriter& out) {
    out.write(track.description);
    if (track.description.bits == plainFloatBits || track.description.has(FixedTrack::SmallestThree))
        return;
    for (std::uint32_t component = 0; component < track.storedCount; ++component) {
        out.write(track.range.min[component]);
        if (track.description.bits > 0)
            out.write(track.range.max[component]);
    }
}

void writeComponent(float value, std::uint32_t bits, float min, float max, ByteWriter& out) {
    out.writeBits(bits == plainFloatBits ? std::bit_cast<std::uint32_t>(value) : quantize(value, bits, min, max), bits);
}

void writeSmallestThree(const TrackValue& rotation, std::uint32_t bits, ByteWriter& out) {
    const auto* largest =
        std::max_element(rotation.begin(), rotation.end(), [](float a, float b) { return std::abs(a) < std::abs(b); });
    out.writeBits(static_cast<std::uint32_t>(largest - rotation.begin()), largestIndexBits);
    for (const float& component : rotation) {
        if (&component != largest)
            writeComponent(*largest < 0 ? -component : component, bits, -smallestThreeLimit, smallestThreeLimit, out);
    }
}

void writeKey(const DescribedTrack& track, const TrackValue& value, ByteWriter& out) {
    const std::uint32_t bits = track.description.bits;
    if (track.description.has(FixedTrack::SmallestThree)) {
        writeSmallestThree(value, bits, out);
        return;
    }
    for (std::uint32_t component = 0; component < track.storedCount; ++component)
        writeComponent(value[component], bits, track.range.min[component], track.range.max[component], out);
}

} // namespace

std::uint32_t trackNumber(Track track, std::size_t boneCount) {
    return static_cast<std::uint32_t>(track.channel == Channel::Weight
                                          ? boneCount * tracksPerBone + track.target
                                          : track.target * tracksPerBone + static_cast<std::size_t>(track.channel));
}

std::vector<std::size_t> writeFixedTracks(const Clip& clip, std::vector<FixedTrackPlan> plans, ByteWriter& out) {
    const std::size_t boneCount = clip.boneCount;
    std::sort(plans.begin(), plans.end(), [boneCount](const FixedTrackPlan& a, const FixedTrackPlan& b) {
        return trackNumber(a.track, boneCount) < trackNumber(b.track, boneCount);
    });
    std::vector<DescribedTrack> tracks;
    out.write(static_cast<std::uint16_t>(plans.size()));
    std::vector<std::size_t> trackBits(boneCount * tracksPerBone + clip.morphCount);
    for (const FixedTrackPlan& plan : plans) {
        const std::size_t start = out.size();
        const DescribedTrack& track = tracks.emplace_back(describeTrack(plan, boneCount));
        writeDescription(track, out);
        trackBits[track.description.track] =
            8 * (out.size() - start) + clip.frameCount * bitsPerKey(track.description, track.place);
    }

    for (std::size_t frame = 0; frame < clip.frameCount; ++frame) {
        for (std::size_t index = 0; index < plans.size(); ++index) {
            if (plans[index].bits > 0)
                writeKey(tracks[index], plans[index].samples[frame], out);
        }
    }
    out.alignToByte();
    return trackBits;
}

std::vector<TrackValue> decodedSamples(FixedTrackPlan plan) {
    const runtime::detail::ClipShape shape{1, 1, static_cast<std::uint32_t>(plan.samples.size())};
    plan.track.target = 0;
    const TrackPlace place = placeOfTrack(trackNumber(plan.track, shape.boneCount), shape.boneCount);
    ByteWriter out;
    Clip lone;
    lone.boneCount = shape.boneCount;
    lone.morphCount = shape.morphCount;
    lone.frameCount = shape.frameCount;
    writeFixedTracks(lone, {std::move(plan)}, out);
    out.write(std::array<std::uint8_t, paddingBytes>{});

    std::vector<TrackValue> samples(shape.frameCount);
    Cursor cursor(out.bytes().data(), out.size());
    FixedTracks tracks;
    if (!openFixedTracks(cursor, shape, tracks))
        throw std::logic_error("the runtime refused a fixed track");
    for (std::uint32_t frame = 0; frame < shape.frameCount; ++frame) {
        sampleFixedTracks(tracks, shape.boneCount, {frame},
                          {place.firstValue, place.valueCount, reinterpret_cast<std::uint8_t*>(&samples[frame])});
    }
    return samples;
}

bool isUniformScale(std::span<const TrackValue> samples, float share) {
    return std::all_of(samples.begin(), samples.end(), [share](const TrackValue& scale) {
        const float slack = share * std::abs(scale[0]);
        return std::abs(scale[1] - scale[0]) <= slack && std::abs(scale[2] - scale[0]) <= slack;
    });
}

} // namespace posepress
