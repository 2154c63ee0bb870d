#include "codec/database/residuals.h"

#include "codec/database/symbol_writer.h"

#include <algorithm>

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
        const std::size_t width = std::size_t{1} << widthLevel;
        for (std::size_t frame = centre - std::min(centre, width - 1); frame < std::min(values.size(), centre + width);
             ++frame)
            use(values[frame],
                fade((static_cast<float>(frame) - static_cast<float>(centre)) / static_cast<float>(width)));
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
    const Vec3 height = Vec3{static_cast<float>(best.values[0]), static_cast<float>(best.values[1]),
                             static_cast<float>(best.values[2])} *
                        stepMetres;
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

Vec3 missingTurn(const Placement& original, const Placement& decoded) {
    return turnOf(product(inverse(decoded.rotation), original.rotation));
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

bool addResiduals(const Anatomy& anatomy, const BodyPaths& original, const BodyPaths& decoded,
                  const ResidualRules& rules, std::vector<Residual>& residuals) {
    const std::vector<bool> isGlitchy = findGlitches(anatomy, original, decoded, rules.glitchMetres);
    if (std::ranges::count(isGlitchy, true) == 0)
        return false;

    for (std::uint32_t body = 0; body < original.bodyCount; ++body) {
        const float lever = anatomy.bodies[body].leverMetres;
        const BodyExtent& extent = anatomy.extents[body];
        Signal turns{{}, BodyExtent{extent.furthestPoint * (1 / lever), extent.radiusMetres / lever}};
        Signal shifts;
        for (std::size_t frame = 0; frame < original.frameCount; ++frame) {
            turns.values.push_back(missingTurn(original.at(frame, body), decoded.at(frame, body)) * lever);
            shifts.values.push_back(original.at(frame, body).position - decoded.at(frame, body).position);
        }
        mend(std::move(turns), 2 * body, isGlitchy, rules, residuals);
        if (anatomy.bodies[body].translates != 0)
            mend(std::move(shifts), 2 * body + 1, isGlitchy, rules, residuals);
    }
    std::ranges::stable_sort(residuals, {}, &Residual::frame);
    return true;
}

} // namespace posepress::database
