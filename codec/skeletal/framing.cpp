#include "codec/skeletal/framing.h"

#include "codec/clip/seen/follow_source.h"
#include "codec/clip/source_player.h"
#include "codec/skeletal/fixed_track_writer.h"

#include <posepress/format/keyed_tracks.h>

#include <algorithm>

namespace posepress {
namespace {

using namespace runtime::format;

void writeFrameTable(const Clip& frames, ByteWriter& out) {
    const auto isFloat = [](const FrameMark& mark) { return static_cast<float>(mark.seconds) == mark.seconds; };
    const bool listsEveryFrame = frames.marks.size() == frames.frameCount && std::ranges::all_of(frames.marks, isFloat);
    out.write(static_cast<std::uint32_t>(listsEveryFrame ? 0 : frames.marks.size()));
    for (const FrameMark& mark : frames.marks) {
        if (listsEveryFrame) {
            out.write(static_cast<float>(mark.seconds));
        } else {
            out.write(mark.frame);
            out.write(mark.seconds);
        }
    }
}

void writeKeyedTrack(const Curve& curve, std::size_t boneCount, ByteWriter& out) {
    const bool isCubic = curve.interpolation == Interpolation::Cubic;
    out.write(KeyedTrack{static_cast<std::uint16_t>(trackNumber(curve.track, boneCount)),
                         isCubic                                      ? KeyedTrack::Cubic
                         : curve.interpolation == Interpolation::Step ? KeyedTrack::Step
                                                                      : KeyedTrack::Linear,
                         static_cast<std::uint32_t>(curve.timesSeconds.size())});
    for (const double seconds : curve.timesSeconds)
        out.write(static_cast<float>(seconds));
    if (isCubic) {
        for (const float value : curve.values)
            out.write(value);
        return;
    }
    // The player gives rotations unit length, which the runtime takes for granted.
    const CurvePlayer player(curve);
    for (std::size_t key = 0; key < curve.timesSeconds.size(); ++key) {
        const TrackValue value = toFloats(player.atKey(key));
        for (const float component : std::span(value).first(componentCount(curve.track.channel)))
            out.write(component);
    }
}

std::vector<const Curve*> withoutKeyed(std::vector<const Curve*> curves, std::vector<const Curve*> keyed) {
    std::ranges::sort(keyed);
    std::erase_if(curves, [&](const Curve* curve) { return std::ranges::binary_search(keyed, curve); });
    return curves;
}

} // namespace

std::optional<Framing> Framing::following(const Rig& rig, const Clip& clip, std::vector<const Curve*> keyedCurves,
                                          double allowedMetres, Frames frames) {
    const FramePlan plan = planFrames(
        rig, clip,
        {allowedMetres, withoutKeyed(movingCurves(*clip.origin.source), keyedCurves), frames == Frames::Fewest});
    if (!plan.follows)
        return std::nullopt;
    Framing framing(clip, std::move(keyedCurves));
    if (!plan.marks.empty())
        framing.ownFrames_ = std::make_shared<const Clip>(atFrames(rig, clip, plan));
    return framing;
}

std::vector<bool> Framing::keyedTracks() const {
    std::vector<bool> isKeyed(clip_->boneCount * tracksPerBone + clip_->morphCount);
    for (const Curve* curve : keyed_)
        isKeyed[trackNumber(curve->track, clip_->boneCount)] = true;
    return isKeyed;
}

bool Framing::missesCurves() const {
    return clip_->origin.source && !clip_->origin.hasForcedRate &&
           std::ranges::any_of(withoutKeyed(movingCurves(*clip_->origin.source), keyed_),
                               [](const Curve* curve) { return curve->interpolation == Interpolation::Cubic; });
}

EncodedTracks Framing::store(Codec codec, std::span<const std::uint8_t> sections,
                             std::vector<std::size_t> trackBits) const {
    ByteWriter out;
    if (hasOwnFrames())
        writeFrameTable(frames(), out);
    if (!keyed_.empty())
        out.write(static_cast<std::uint16_t>(keyed_.size()));
    for (const Curve* curve : keyed_) {
        const std::size_t start = out.size();
        writeKeyedTrack(*curve, clip_->boneCount, out);
        trackBits[trackNumber(curve->track, clip_->boneCount)] += 8 * (out.size() - start);
    }
    out.writeBytes(sections);
    StoredClip stored(frames(), codec, std::move(out).take());
    stored.sections = static_cast<std::uint8_t>((hasOwnFrames() ? +ClipHeader::FrameTable : 0) |
                                                (keyed_.empty() ? 0 : +ClipHeader::KeyedTracks));
    return {std::move(stored), std::move(trackBits)};
}

std::vector<const Curve*> curvesToFollow(const Clip& clip, const CompressionSettings& settings) {
    if (settings.measure != Measure::Seen || !clip.origin.source || clip.origin.hasForcedRate)
        return {};
    return movingCurves(*clip.origin.source);
}

std::vector<const Curve*> offFrames(std::vector<const Curve*> curves, const Clip& clip) {
    std::erase_if(curves, [&](const Curve* curve) { return isOnFrames(*curve, clip); });
    return curves;
}

std::size_t keyedBytes(std::span<const Curve* const> curves) {
    std::size_t bytes = 0;
    for (const Curve* curve : curves)
        bytes += sizeof(KeyedTrack) + sizeof(float) * (curve->timesSeconds.size() + curve->values.size());
    return bytes;
}

} // namespace posepress
