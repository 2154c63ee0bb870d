// Leg IK. Near full extension a knee must swing far to change the leg's length at all, which is what makes it pop. So
// the pelvis gives way as the knee loses its leverage, and the knee's own steps are damped.

#include "limb.h"
#include "motion_state.h"

#include <algorithm>

namespace posepress::runtime::format::motion {
namespace {

/// How readily the pelvis turns and a knee bends, against the pelvis shifting, in radians for one leg length.
constexpr float pelvisGive = 6.0F;
constexpr float kneeGive = 20.0F;

Limb limbOf(const MotionState& state, const Leg& leg) noexcept {
    const Placement& knee = state.bodies[leg.knee].world;
    return {knee.position - state.bodies[leg.hip].world.position, state.bodies[leg.foot].world.position - knee.position,
            rotated(knee.rotation, leg.hinge)};
}

/// One leg's claim on the pelvis: how shifting and turning it changes the length that is wanting.
struct Claim {
    std::uint32_t anchor = none;
    Vec3 byShift;
    Vec3 byTurn;
    float turnGive = 0;
    float ownGive = 0;
    float wantingMetres = 0;
};

Claim claimOf(const MotionState& state, const LegState& leg) noexcept {
    const Limb limb = limbOf(state, leg.stored);
    const Vec3 toTarget = leg.target.position - state.bodies[leg.stored.hip].world.position;
    Claim claim;
    claim.anchor = state.bodies[leg.stored.hip].anchor;
    claim.byShift = unitOr(toTarget, {});
    claim.wantingMetres = limb.lengthWanting(toTarget);

    // The other bodies keep their rotations, so a turn only moves the first joint on the way down.
    std::uint32_t first = leg.stored.hip;
    while (first != claim.anchor && state.bodies[first].parent != claim.anchor)
        first = state.bodies[first].parent;
    claim.byTurn = cross(state.bodies[first].world.position - state.bodies[claim.anchor].world.position, claim.byShift);
    claim.turnGive = pelvisGive / leg.stored.lengthMetres;

    const float bending = kneeGive * limb.leverage() / leg.stored.lengthMetres;
    constexpr float slack = 0.01F;
    claim.ownGive = bending * bending + slack + (1 - leg.hold) / leg.hold;
    return claim;
}

/// The least movement of pelvis and knees together that gives every held leg its length.
void yieldPelvis(MotionState& state) noexcept {
    Claim claims[maxLegs];
    std::uint32_t count = 0;
    for (const LegState* leg = state.legs; leg < state.legs + state.shared.legCount; ++leg) {
        if (leg->hold > 1e-4F && state.bodies[leg->stored.hip].anchor != none)
            claims[count++] = claimOf(state, *leg);
    }
    float give[maxLegs][maxLegs];
    for (std::uint32_t row = 0; row < count; ++row) {
        for (std::uint32_t column = 0; column < count; ++column) {
            const Claim& a = claims[row];
            const Claim& b = claims[column];
            const float shared = inner(a.byShift, b.byShift) + inner(a.byTurn, b.byTurn) * a.turnGive * b.turnGive;
            give[row][column] = (a.anchor == b.anchor ? shared : 0) + (row == column ? a.ownGive : 0);
        }
    }
    for (std::uint32_t pivot = 0; pivot < count; ++pivot) {
        for (std::uint32_t row = 0; row < count; ++row) {
            const float factor = row == pivot ? 0 : give[row][pivot] / give[pivot][pivot];
            for (std::uint32_t column = pivot; column < count; ++column)
                give[row][column] -= factor * give[pivot][column];
            claims[row].wantingMetres -= factor * claims[pivot].wantingMetres;
        }
    }
    for (std::uint32_t row = 0; row < count; ++row) {
        const Claim& claim = claims[row];
        const float force = claim.wantingMetres / give[row][row];
        Placement& pelvis = state.bodies[claim.anchor].world;
        pelvis.position += claim.byShift * force;
        pelvis.rotation =
            product(smallRotationOf(claim.byTurn * (force * claim.turnGive * claim.turnGive)), pelvis.rotation);
    }
}

void reach(MotionState& state, const LegState& leg) noexcept {
    const Limb limb = limbOf(state, leg.stored);
    const Vec3 hip = state.bodies[leg.stored.hip].world.position;
    const auto [bend, swing] = solveLimb(limb, leg.target.position - hip, Reach::Soft, leg.stored.lengthMetres);

    // From the foot up, so that a joint that translates is still where the leg had it when its turn comes.
    const Vec3 knee = hip + limb.upper;
    for (std::uint32_t index = leg.stored.foot;; index = state.bodies[index].parent) {
        Placement& world = state.bodies[index].world;
        if (index >= leg.stored.knee)
            world = {product(bend, world.rotation), knee + rotated(bend, world.position - knee)};
        world = {product(swing, world.rotation), hip + rotated(swing, world.position - hip)};
        if (index == leg.stored.hip)
            break;
    }
    state.bodies[leg.stored.foot].world.rotation = leg.target.rotation;
}

} // namespace

void solveLegs(MotionState& state) noexcept {
    const LegState* const end = state.legs + state.shared.legCount;
    const auto isHeld = [](const LegState& leg) { return leg.hold > 0; };
    if (std::none_of<const LegState*>(state.legs, end, isHeld))
        return;
    yieldPelvis(state);
    placeJoints(state);
    for (const LegState* leg = state.legs; leg < end; ++leg)
        reach(state, *leg);
}

} // namespace posepress::runtime::format::motion
