// Where each foot should be: on its own path while it is planted, and drawn towards that just before and after.

#include "motion_state.h"

#include <algorithm>

namespace posepress::runtime::format::motion {
namespace {

struct Nudge {
    Vec3 shift;
    /// Times the foot's lever.
    Vec3 turn;
};

/// How a path's end differs from where the foot would be without it, and how that changes in a frame's time.
struct Edge {
    Nudge gap;
    Nudge drift;

    /// Dies away over `fadeFrames`, having started with the path's own position and speed.
    Nudge at(float frames, float fadeFrames) const noexcept {
        const float left = 1 - std::abs(frames) / fadeFrames;
        const float gapShare = fade(frames / fadeFrames);
        const float driftShare = frames * left * left;
        return {gap.shift * gapShare + drift.shift * driftShare, gap.turn * gapShare + drift.turn * driftShare};
    }
};

Placement nudged(const Placement& foot, const Nudge& nudge, const Leg& leg) noexcept {
    return {product(rotationOf(nudge.turn * (1 / leg.footLeverMetres)), foot.rotation), foot.position + nudge.shift};
}

class PlantReader {
public:
    PlantReader(const MotionState& state, std::uint32_t row) noexcept
        : stepMetres_(state.shared.plantStepMetres),
          symbols_(state.database.probabilities,
                   state.layout.plantData + cellBefore(state.layout.plants, row, PlantEndByte),
                   state.layout.plantData + cell(state.layout.plants, row, PlantEndByte)),
          leadIn_(edge()), leadOut_(edge()) {}

    const Edge& leadIn() const noexcept { return leadIn_; }
    const Edge& leadOut() const noexcept { return leadOut_; }

    void readPath(const Vec3& origin, std::uint32_t frameCount, LegState& leg) noexcept {
        leg.reference.position = origin + vector(PlantPositionContext) * referenceSteps;
        leg.reference.rotation =
            rotationOf(vector(PlantRotationContext) * (referenceSteps / leg.stored.footLeverMetres));
        const float step = plantStep(stepMetres_, symbols_.read(PlantLevelContext));
        for (std::uint32_t channel = 0; channel < plantChannels; ++channel) {
            leg.cosineCounts[channel] = symbols_.readUpTo(CosineCountContext, frameCount);
            CosineModel model;
            for (std::uint32_t term = 0; term < leg.cosineCounts[channel]; ++term) {
                const std::int32_t value = symbols_.read(model.context());
                model.note(value);
                const float norm = std::sqrt((term == 0 ? 1.0F : 2.0F) / static_cast<float>(frameCount));
                leg.cosines[channel][term] = static_cast<float>(value) * step * norm;
            }
        }
    }

private:
    Vec3 vector(Context context) noexcept {
        const auto value = [&] { return static_cast<float>(symbols_.read(context)) * stepMetres_; };
        // Braces fix the order of reading.
        return Vec3{value(), value(), value()};
    }

    Edge edge() noexcept {
        return {{vector(GapContext), vector(GapContext)}, {vector(DriftContext), vector(DriftContext)}};
    }

    float stepMetres_;
    SymbolReader symbols_;
    Edge leadIn_;
    Edge leadOut_;
};

Placement samplePath(MotionState& state, LegState& leg, std::uint32_t row, Playhead playhead) noexcept {
    const FrameRange frames = plantAt(state.layout.plants, row).frames;
    const std::uint32_t frameCount = frames.last - frames.first + 1;
    if (leg.plant != row) {
        leg.plant = row;
        PlantReader(state, row).readPath(state.header.origin, frameCount, leg);
    }
    // Clenshaw's recurrence, in doubles since it is at its worst near the ends.
    const double cosine = std::cos(double{pi} * (framesSince(frames.first, playhead) + 0.5) / frameCount);
    float values[plantChannels];
    for (std::uint32_t channel = 0; channel < plantChannels; ++channel) {
        double next = 0;
        double afterNext = 0;
        for (std::uint32_t term = leg.cosineCounts[channel]; term-- > 0;) {
            const double sum = leg.cosines[channel][term] + 2 * cosine * next - afterNext;
            afterNext = next;
            next = sum;
        }
        values[channel] = static_cast<float>(next - cosine * afterNext);
    }
    return nudged(leg.reference, {{values[0], values[1], values[2]}, {values[3], values[4], values[5]}}, leg.stored);
}

void findTarget(MotionState& state, std::uint32_t legIndex, Playhead playhead) noexcept {
    const detail::PackedTable& plants = state.layout.plants;
    LegState& leg = state.legs[legIndex];
    const auto isOfLeg = [&](std::uint32_t row) {
        return row < plants.rowCount && cell(plants, row, PlantLeg) == legIndex;
    };
    const auto framesOf = [&](std::uint32_t row) { return plantAt(plants, row).frames; };
    const auto lead = [&](std::uint32_t row, bool isLeadIn, std::uint32_t roomFrames) {
        const float frames = framesSince(isLeadIn ? framesOf(row).first : framesOf(row).last, playhead);
        const auto fadeFrames = static_cast<float>(std::min<std::uint32_t>(roomFrames, state.header.fadeFrames));
        if (std::abs(frames) >= fadeFrames)
            return;
        const PlantReader plant(state, row);
        leg.target =
            nudged(leg.target, (isLeadIn ? plant.leadIn() : plant.leadOut()).at(frames, fadeFrames), leg.stored);
        leg.hold = std::min(leg.hold + fade(frames / fadeFrames), 1.0F);
    };

    const std::uint32_t next = nextPlant(plants, legIndex, playhead);
    if (isOfLeg(next) && framesOf(next).first <= playhead.frame) {
        const FrameRange frames = framesOf(next);
        leg.target = samplePath(state, leg, next, playhead);
        leg.hold = 1;
        // The lead-in of a plant that carries on from this one closes the gap between their paths.
        if (isOfLeg(next + 1) && framesOf(next + 1).first == frames.last)
            lead(next + 1, true, frames.last - frames.first);
        return;
    }

    leg.target = state.bodies[leg.stored.foot].world;
    leg.hold = 0;
    const bool hasBefore = next > 0 && isOfLeg(next - 1);
    const std::uint32_t gapFrames = hasBefore && isOfLeg(next) ? framesOf(next).first - framesOf(next - 1).last : none;
    if (hasBefore)
        lead(next - 1, false, gapFrames);
    if (isOfLeg(next))
        lead(next, true, gapFrames);
}

} // namespace

std::uint32_t nextPlant(const detail::PackedTable& plants, std::uint32_t leg, Playhead playhead) noexcept {
    return firstRowNot(plants, [&](std::uint32_t row) {
        const Plant plant = plantAt(plants, row);
        return plant.contact < leg || (plant.contact == leg && framesSince(plant.frames.last, playhead) > 0);
    });
}

void findFootTargets(MotionState& state, Playhead playhead) noexcept {
    for (std::uint32_t leg = 0; leg < state.shared.legCount; ++leg)
        findTarget(state, leg, playhead);
}

} // namespace posepress::runtime::format::motion
