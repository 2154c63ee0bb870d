#include "codec/database/residuals.h"

#include "codec/database/symbol_writer.h"

#include <algorithm>
#include <numbers>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

/// What one body's rotation or position lacks in each frame, in metres.
struct Signal {
    std::vector<Vec3> values;
    /// Tells a turn that swings a bone from one that only twists it. A position has none.
    std::optional<BodyExtent> extent;

    [[nodiscard]] float displacementAt(std::size_t frame) const {
        return extent ? extent->displacementMetres(values[frame]) : length(values[frame]);
    }

    /// Calls `use(value, share)` for each frame under a bump.
    template <typename Use>
    void forEachUnder(std::size_t centre, std::uint32_t widthLevel, Use use) {
        const Residual bump{static_cast<std::uint32_t>(centre), widthLevel};
        const FrameSpan frames = bump.framesWithin(values.size());
        for (std::size_t frame = frames.first; frame <= frames.last; ++frame)
            use(values[frame], bump.shareAt(frame));
    }
};

/// The bump at this frame that removes most, taken off the signal.
Residual takeBump(Signal& signal, std::size_t frame, std::uint32_t widestLevel, float stepMetres) {
    Residual best;
    best.frame = static_cast<std::uint32_t>(frame);
    float bestGain = 0;
    for (std::uint32_t level = 0; level <= widestLevel; ++level) {
        Vec3 overlap;
        float squares = 0;
        signal.forEachUnder(frame, level, [&](const Vec3& value, float share) {
            overlap += value * share;
            squares += share * share;
        });
        if (const float gain = inner(overlap, overlap) / squares; gain > bestGain) {
            const Vec3 steps = overlap * (1 / (squares * stepMetres));
            bestGain = gain;
            best.widthLevel = level;
            best.values = {toSymbol(steps.x), toSymbol(steps.y), toSymbol(steps.z)};
        }
    }
    const Vec3 height = best.heightMetres(stepMetres);
    signal.forEachUnder(frame, best.widthLevel, [&](Vec3& value, float share) { value = value - height * share; });
    return best;
}

void mend(Signal signal, std::uint32_t channel, const std::vector<bool>& isGlitchy, const ResidualRules& rules,
          std::vector<Residual>& residuals) {
    for (std::size_t frame = 0; frame < isGlitchy.size(); ++frame) {
        // First at the peak that this frame leads up to, and in the end at the frame alone, which cannot fail.
        constexpr int attempts = 4;
        for (int attempt = 1;
             attempt <= attempts && isGlitchy[frame] && signal.displacementAt(frame) > rules.allowedMetres; ++attempt) {
            std::size_t peak = frame;
            while (attempt < attempts - 1 && peak + 1 < isGlitchy.size() &&
                   peak - frame < 1U << maxResidualWidthLevel &&
                   signal.displacementAt(peak + 1) > signal.displacementAt(peak))
                ++peak;
            Residual bump = takeBump(signal, peak, attempt < attempts ? maxResidualWidthLevel : 0, rules.stepMetres);
            bump.channel = channel;
            if (bump.values != std::array<std::int32_t, 3>{})
                residuals.push_back(bump);
        }
    }
}

std::vector<bool> findGlitches(const Anatomy& anatomy, const BodyPaths& original, const BodyPaths& decoded,
                               float glitchMetres) {
    std::vector<bool> isGlitchy(original.frameCount);
    for (std::size_t frame = 0; frame < original.frameCount; ++frame) {
        for (std::size_t body = 0; body < original.bodyCount && !isGlitchy[frame]; ++body) {
            const Placement& wanted = original.at(frame, body);
            const Placement& found = decoded.at(frame, body);
            const auto gapAt = [&](const Vec3& point) {
                return length(wanted.position + rotated(wanted.rotation, point) - found.position -
                              rotated(found.rotation, point));
            };
            const Quat change = product(inverse(found.rotation), wanted.rotation);
            const float twistMetres = 2 * length({change.x, change.y, change.z}) * anatomy.extents[body].radiusMetres;
            isGlitchy[frame] =
                std::max({gapAt({}), gapAt(anatomy.extents[body].furthestPoint), twistMetres}) > glitchMetres;
        }
    }
    return isGlitchy;
}

} // namespace

FrameSpan Residual::framesWithin(std::size_t frameCount) const {
    const std::size_t reachFrames = (std::size_t{1} << widthLevel) - 1;
    return {frame - std::min<std::size_t>(frame, reachFrames), std::min(frame + reachFrames, frameCount - 1)};
}

float Residual::shareAt(std::size_t otherFrame) const {
    return fade((static_cast<float>(otherFrame) - static_cast<float>(frame)) / static_cast<float>(1U << widthLevel));
}

Vec3 Residual::heightMetres(float stepMetres) const {
    return Vec3{static_cast<float>(values[0]), static_cast<float>(values[1]), static_cast<float>(values[2])} *
           stepMetres;
}

AddedTurns::AddedTurns(const Anatomy& anatomy, std::size_t frameCount, float stepMetres,
                       std::span<const Residual> residuals)
    : anatomy_(anatomy), frameCount_(frameCount), stepMetres_(stepMetres),
      radians_(frameCount * anatomy.bodies.size()) {
    for (const Residual& bump : residuals)
        add(bump);
}

void AddedTurns::add(const Residual& bump) {
    const std::size_t body = bump.channel / 2;
    const Vec3 height = bump.heightMetres(stepMetres_) * (1 / anatomy_.bodies[body].leverMetres);
    const FrameSpan frames = bump.framesWithin(frameCount_);
    for (std::size_t frame = frames.first; bump.channel % 2 == 0 && frame <= frames.last; ++frame)
        radians_[body * frameCount_ + frame] += height * bump.shareAt(frame);
}

Vec3 AddedTurns::missingMetres(std::size_t frame, std::size_t body, const Quat& wanted, const Quat& decoded) const {
    const Vec3& soFar = radians_[body * frameCount_ + frame];
    const Vec3 whole = turnOf(product(rotationOf(soFar), product(inverse(decoded), wanted)));
    // Near half a turn, the other way round may be closer.
    const Vec3 oneWay = whole - soFar;
    const Vec3 otherWay = oneWay - unitOr(whole, {}) * (2 * std::numbers::pi_v<float>);
    return (length(otherWay) < length(oneWay) ? otherWay : oneWay) * anatomy_.bodies[body].leverMetres;
}

Quat AddedTurns::withMore(std::size_t frame, std::size_t body, const Quat& decoded, const Vec3& metres) const {
    const Vec3& soFar = radians_[body * frameCount_ + frame];
    return product(product(decoded, inverse(rotationOf(soFar))),
                   rotationOf(soFar + metres * (1 / anatomy_.bodies[body].leverMetres)));
}

void mendFrames(const Anatomy& anatomy, const BodyPaths& original, const BodyPaths& decoded, const AddedTurns& added,
                const std::vector<bool>& isChosen, const ResidualRules& rules, std::vector<Residual>& residuals) {
    for (std::uint32_t body = 0; body < original.bodyCount; ++body) {
        const float lever = anatomy.bodies[body].leverMetres;
        const BodyExtent& extent = anatomy.extents[body];
        Signal turns{{}, BodyExtent{extent.furthestPoint * (1 / lever), extent.radiusMetres / lever}};
        Signal shifts;
        for (std::size_t frame = 0; frame < original.frameCount; ++frame) {
            turns.values.push_back(
                added.missingMetres(frame, body, original.at(frame, body).rotation, decoded.at(frame, body).rotation));
            shifts.values.push_back(original.at(frame, body).position - decoded.at(frame, body).position);
        }
        mend(std::move(turns), 2 * body, isChosen, rules, residuals);
        if (anatomy.bodies[body].translates != 0)
            mend(std::move(shifts), 2 * body + 1, isChosen, rules, residuals);
    }
}

bool addResiduals(const Anatomy& anatomy, const BodyPaths& original, const BodyPaths& decoded,
                  const ResidualRules& rules, std::vector<Residual>& residuals) {
    const std::vector<bool> isGlitchy = findGlitches(anatomy, original, decoded, rules.glitchMetres);
    if (std::ranges::count(isGlitchy, true) == 0)
        return false;

    mendFrames(anatomy, original, decoded, {anatomy, original.frameCount, rules.stepMetres, residuals}, isGlitchy,
               rules, residuals);
    std::ranges::stable_sort(residuals, {}, &Residual::frame);
    return true;
}

} // namespace posepress::database
