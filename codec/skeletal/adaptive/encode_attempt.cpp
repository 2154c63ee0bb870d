#include "codec/skeletal/adaptive/encode_attempt.h"

#include "codec/skeletal/adaptive/closed_loop.h"
#include "codec/skeletal/adaptive/detail_solver.h"
#include "codec/skeletal/adaptive/knot_solver.h"
#include "codec/skeletal/adaptive/links.h"
#include "codec/skeletal/adaptive/section_writer.h"
#include "codec/skeletal/adaptive/segmentation.h"

#include <numeric>

namespace posepress::adaptive {
namespace {

class KnotQuantizer final : public LaneQuantizer {
public:
    KnotQuantizer(const ClipPlan& plan, std::span<TrackKnots> knots, const Work& work)
        : plan_(plan), knots_(knots), work_(work) {}

    bool quantize(std::size_t laneTrack, std::span<const Target> targets, std::span<LaneValues> stored) override {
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
        for (std::size_t knot = 0; knot < stored.size(); ++knot)
            std::ranges::transform(knots.multiples[knot], units, stored[knot].begin(), std::multiplies());
        return true;
    }

    [[nodiscard]] LaneValues knotUnits(std::size_t laneTrack) const override { return knots_[laneTrack].units(); }

private:
    const ClipPlan& plan_;
    std::span<TrackKnots> knots_;
    const Work& work_;
};

class DetailQuantizer final : public LaneQuantizer {
public:
    DetailQuantizer(const ClipPlan& plan, std::span<const TrackKnots> knots, std::size_t firstKnot, Segment& segment)
        : plan_(plan), knots_(knots), firstKnot_(firstKnot), segment_(segment) {}

    bool quantize(std::size_t laneTrack, std::span<const Target> targets, std::span<LaneValues> stored) override {
        const LaneTrack& track = plan_.laneTracks[laneTrack];
        const TrackKnots& knots = knots_[laneTrack];
        const SegmentEnds ends{knots.unitCodes, knots.multiples[firstKnot_], knots.multiples[firstKnot_ + 1]};
        std::optional<TrackDetails> solved = solveDetails(segment_.shape, ends, targets, track.laneCount);
        if (!solved)
            return false;
        for (std::size_t node = 0; node < stored.size(); ++node)
            stored[node] = decodeNode(segment_.shape, ends, *solved, node);
        segment_.tracks[laneTrack] = std::move(*solved);
        return true;
    }

    [[nodiscard]] LaneValues knotUnits(std::size_t laneTrack) const override { return knots_[laneTrack].units(); }

private:
    const ClipPlan& plan_;
    std::span<const TrackKnots> knots_;
    std::size_t firstKnot_;
    Segment& segment_;
};

} // namespace

Attempt::Attempt(const Rig& rig, const Framing& framing, const Goal& goal, const Work& work)
    : framing_(framing), plan_(planClip(rig, framing.frames(), goal)), knots_(plan_.laneTracks.size()) {
    if (std::ranges::none_of(plan_.laneTracks, [](const LaneTrack& track) { return track.laneCount > 0; }))
        return;
    findLinks(plan_, work.quiet());
    knotFrames_ = chooseKnots(plan_.laneTracks, plan_.original.frameCount, work.quiet());
    if (goal.holdsBetweenFrames) {
        // The error peaks a little between frames. Knots keep more room, since they are not done again.
        constexpr float frameCaution = 0.98F;
        constexpr float knotCaution = 0.88F;
        std::ranges::fill(plan_.cautions, frameCaution);
        for (const std::size_t frame : knotFrames_)
            plan_.cautions[frame] = knotCaution;
    }
    KnotQuantizer knotQuantizer(plan_, knots_, work);
    failedRows_ = quantizeFrames(plan_, knotFrames_, knotQuantizer);
    if (!failedRows_.empty())
        return;

    segments_.resize(knotFrames_.size() - 1, {0, SegmentShape(1, {}), std::vector<TrackDetails>(knots_.size())});
    std::vector<std::size_t> all(segments_.size());
    std::iota(all.begin(), all.end(), 0);
    quantizeSegments(all, work);
}

void Attempt::quantizeSegments(std::span<const std::size_t> indices, const Work& work) {
    std::vector<std::vector<std::size_t>> failures(indices.size());
    parallelFor(indices.size(), work, [&](std::size_t task, const Work&) {
        const std::size_t index = indices[task];
        Segment& segment = segments_[index];
        if (segment.lastFrame == 0) {
            segment.lastFrame = knotFrames_[index + 1];
            segment.shape = chooseShape(plan_.laneTracks, knotFrames_[index], segment.lastFrame);
        }
        std::vector<std::size_t> frames;
        for (const Node& node : segment.shape.nodes())
            frames.push_back(knotFrames_[index] + node.frame);
        DetailQuantizer quantizer(plan_, knots_, index, segment);
        failures[task] = quantizeFrames(plan_, frames, quantizer);
    });
    for (const std::vector<std::size_t>& rows : failures)
        failedRows_.insert(failedRows_.end(), rows.begin(), rows.end());
}

std::vector<FrameRun> Attempt::tighten(std::span<const Excess> excesses, const Work& work) {
    // Every rounding in a segment may come out differently, so its other frames give up a little room too.
    constexpr float otherFramesShare = 0.98F;
    constexpr float furtherShare = 0.92F;
    std::vector<float> shares(plan_.cautions.size(), otherFramesShare);
    std::vector<bool> isDue(segments_.size());
    for (const auto& [frames, allowedShare] : excesses) {
        for (std::size_t frame = frames.first; frame <= frames.last; ++frame) {
            shares[frame] = std::min(shares[frame], furtherShare * std::max(allowedShare, 0.7F));
            const auto next = std::ranges::lower_bound(knotFrames_, frame);
            if (next != knotFrames_.end() && *next != frame)
                isDue[static_cast<std::size_t>(next - knotFrames_.begin()) - 1] = true;
        }
    }
    std::vector<std::size_t> indices;
    std::vector<FrameRun> changed;
    for (std::size_t index = 0; index < isDue.size(); ++index) {
        if (!isDue[index])
            continue;
        indices.push_back(index);
        changed.push_back({knotFrames_[index], knotFrames_[index + 1]});
        for (std::size_t frame = changed.back().first + 1; frame < changed.back().last; ++frame)
            plan_.cautions[frame] *= shares[frame];
    }
    quantizeSegments(indices, work);
    return changed;
}

EncodedTracks Attempt::write() const {
    ByteWriter out;
    std::vector<std::size_t> trackBits = writeFixedTracks(plan_.original, plan_.fixedTracks, out);
    writeSection(plan_, knots_, segments_, out, trackBits);
    return framing_.store(Codec::Adaptive, out.bytes(), std::move(trackBits));
}

} // namespace posepress::adaptive
