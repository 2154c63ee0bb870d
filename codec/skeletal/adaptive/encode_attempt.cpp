#include "codec/skeletal/adaptive/encode_attempt.h"

#include "codec/skeletal/adaptive/closed_loop.h"
#include "codec/skeletal/adaptive/detail_solver.h"
#include "codec/skeletal/adaptive/knot_solver.h"
#include "codec/skeletal/adaptive/section_writer.h"
#include "codec/skeletal/adaptive/segmentation.h"

namespace posepress::adaptive {
namespace {

class KnotQuantizer final : public LaneQuantizer {
public:
    KnotQuantizer(const ClipPlan& plan, std::span<TrackKnots> knots, const Work& work)
        : plan_(plan), knots_(knots), work_(work) {}

    bool quantize(std::size_t laneTrack, std::span<const Target> targets, std::span<TrackValue> decoded) override {
        work_.throwIfCancelled();
        const LaneTrack& track = plan_.laneTracks[laneTrack];
        const bool closesLoop = !plan_.closesLoop.empty() && plan_.closesLoop[laneTrack];
        // Knots at which a bone is scaled to nothing would pass at units too coarse for its segments to refine.
        constexpr float mostLeeways = 16;
        LaneValues largestUnits = track.leeway;
        for (float& unit : largestUnits)
            unit = track.snapsToZero ? largestSnappingUnit(track) : mostLeeways * unit;
        std::optional<TrackKnots> solved =
            solveKnots(targets.first(targets.size() - (closesLoop ? 1 : 0)), track.laneCount, largestUnits);
        if (!solved)
            return false;
        TrackKnots& knots = knots_[laneTrack] = std::move(*solved);
        if (closesLoop)
            knots.multiples.push_back(knots.multiples.front());

        const LaneValues units = knots.units();
        for (std::size_t knot = 0; knot < decoded.size(); ++knot) {
            const LaneValues& multiples = knots.multiples[knot];
            decoded[knot] =
                track.decode({multiples[0] * units[0], multiples[1] * units[1], multiples[2] * units[2]}, units);
        }
        return true;
    }

private:
    const ClipPlan& plan_;
    std::span<TrackKnots> knots_;
    const Work& work_;
};

class DetailQuantizer final : public LaneQuantizer {
public:
    DetailQuantizer(const ClipPlan& plan, std::span<const TrackKnots> knots, std::size_t firstKnot, Segment& segment)
        : plan_(plan), knots_(knots), firstKnot_(firstKnot), segment_(segment) {}

    bool quantize(std::size_t laneTrack, std::span<const Target> targets, std::span<TrackValue> decoded) override {
        const LaneTrack& track = plan_.laneTracks[laneTrack];
        const TrackKnots& knots = knots_[laneTrack];
        const SegmentEnds ends{knots.unitCodes, knots.multiples[firstKnot_], knots.multiples[firstKnot_ + 1]};
        std::optional<TrackDetails> solved = solveDetails(segment_.shape, ends, targets, track.laneCount);
        if (!solved)
            return false;
        for (std::size_t node = 0; node < decoded.size(); ++node)
            decoded[node] = track.decode(decodeNode(segment_.shape, ends, *solved, node), knots.units());
        segment_.tracks[laneTrack] = std::move(*solved);
        return true;
    }

private:
    const ClipPlan& plan_;
    std::span<const TrackKnots> knots_;
    std::size_t firstKnot_;
    Segment& segment_;
};

/// Returns the rows that failed.
std::vector<std::size_t> quantizeLanes(const ClipPlan& plan, std::span<TrackKnots> knots,
                                       std::vector<Segment>& segments, const Work& work) {
    const std::vector<std::size_t> knotFrames = chooseKnots(plan.laneTracks, plan.original.frameCount, work.quiet());
    KnotQuantizer knotQuantizer(plan, knots, work);
    std::vector<std::size_t> failedRows = quantizeFrames(plan, knotFrames, knotQuantizer);
    if (!failedRows.empty())
        return failedRows;

    segments.resize(knotFrames.size() - 1, {0, SegmentShape(1, {}), std::vector<TrackDetails>(knots.size())});
    std::vector<std::vector<std::size_t>> failures(segments.size());
    parallelFor(segments.size(), work, [&](std::size_t index, const Work&) {
        Segment& segment = segments[index];
        segment.lastFrame = knotFrames[index + 1];
        segment.shape = chooseShape(plan.laneTracks, knotFrames[index], segment.lastFrame);
        std::vector<std::size_t> frames;
        for (const Node& node : segment.shape.nodes())
            frames.push_back(knotFrames[index] + node.frame);
        DetailQuantizer quantizer(plan, knots, index, segment);
        failures[index] = quantizeFrames(plan, frames, quantizer);
    });
    for (const std::vector<std::size_t>& rows : failures)
        failedRows.insert(failedRows.end(), rows.begin(), rows.end());
    return failedRows;
}

} // namespace

Attempt attemptEncoding(const Rig& rig, const Clip& clip, const Goal& goal, const Work& work) {
    ClipPlan plan = planClip(rig, clip, goal);
    std::vector<TrackKnots> knots(plan.laneTracks.size());
    std::vector<Segment> segments;
    if (std::any_of(plan.laneTracks.begin(), plan.laneTracks.end(),
                    [](const LaneTrack& track) { return track.laneCount > 0; })) {
        if (std::vector<std::size_t> failedRows = quantizeLanes(plan, knots, segments, work); !failedRows.empty())
            return {{}, std::move(failedRows)};
    }
    ByteWriter out;
    std::vector<std::size_t> trackBits = writeFixedTracks(clip, std::move(plan.fixedTracks), out);
    writeSection(clip.boneCount, plan.laneTracks, knots, segments, out);
    for (std::size_t index = 0; index < knots.size(); ++index) {
        const LaneTrack& track = plan.laneTracks[index];
        trackBits[trackNumber(track.track, clip.boneCount)] += ownBits(index, track, knots[index], segments);
    }
    return {{std::move(out).take(), std::move(trackBits)}, {}};
}

} // namespace posepress::adaptive
