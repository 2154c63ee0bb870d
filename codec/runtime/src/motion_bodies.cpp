// From markers, which drift apart a little, to rigid bones of fixed length.

#include "motion_state.h"

#include <algorithm>

namespace posepress::runtime::format::motion {
namespace {

struct Markers {
    Markers(const MotionState& state, std::uint32_t body) noexcept {
        const float* v = state.markers + body * valuesPerBody;
        centre = {v[0], v[1], v[2]};
        firstAxis = {v[3], v[4], v[5]};
        secondAxis = {v[6], v[7], v[8]};
    }

    Vec3 centre;
    Vec3 firstAxis;
    Vec3 secondAxis;
};

float massOf(const BodyState& body) noexcept {
    return body.stored.weights[0] * body.stored.weights[0];
}

/// Each body by its own markers alone. Its sum gets the torque that the joints below put on it there.
void placeByOwnMarkers(MotionState& state) noexcept {
    for (std::uint32_t index = 0; index < state.shared.bodyCount; ++index) {
        BodyState& body = state.bodies[index];
        const Markers markers(state, index);
        body.world.rotation =
            product(rotationOfAxes(markers.firstAxis, markers.secondAxis), inverse(body.stored.triangle));
        body.wantedJoint = markers.centre - rotated(body.world.rotation, body.stored.centre);
        body.sum = {};
        body.lean = {};
        if (body.parent == none || body.stored.translates != 0)
            continue;
        BodyState& parent = state.bodies[body.parent];
        const Vec3 arm = rotated(parent.world.rotation, body.offset) * body.pull;
        parent.sum += cross(arm, body.wantedJoint - parent.wantedJoint);
        parent.lean += arm;
    }
}

/// One least-squares step about the body's joint, towards its own markers and the joints below it.
void turnToMarkers(BodyState& body, const Markers& markers) noexcept {
    const Quat& rotation = body.world.rotation;
    const float secondWeight = body.stored.weights[2];
    const Vec3 shortfall = body.wantedJoint - body.world.position;
    const Vec3 lean = body.lean + (markers.centre - body.wantedJoint) * massOf(body);
    const Vec3 secondAxis = rotated(product(rotation, body.stored.triangle), {0, 1, 0});
    const Vec3 torque =
        rotated(inverse(rotation), body.sum + cross(lean, shortfall) +
                                       cross(secondAxis, markers.secondAxis) * (secondWeight * secondWeight));
    const auto& rows = body.inverseInertia;
    body.world.rotation =
        product(rotation, smallRotationOf({inner(rows[0], torque), inner(rows[1], torque), inner(rows[2], torque)}));
}

Vec3 jointOf(const MotionState& state, const BodyState& body) noexcept {
    const Placement parent = parentWorld(state, body);
    return parent.position + rotated(parent.rotation, body.offset);
}

} // namespace

void fitBodies(MotionState& state) noexcept {
    placeByOwnMarkers(state);
    for (std::uint32_t index = 0; index < state.shared.bodyCount; ++index) {
        BodyState& body = state.bodies[index];
        const Markers markers(state, index);
        body.world.position = body.stored.translates != 0 ? body.wantedJoint : jointOf(state, body);
        turnToMarkers(body, markers);

        body.sum = {};
        body.sumWeight = 0;
        if (body.anchor == none)
            continue;
        const Vec3 centre = body.world.position + rotated(body.world.rotation, body.stored.centre);
        state.bodies[body.anchor].sum += (markers.centre - centre) * massOf(body);
        state.bodies[body.anchor].sumWeight += massOf(body);
    }
    // All the markers that hang on a root say more about its position than its own do.
    for (BodyState* body = state.bodies; body < state.bodies + state.shared.bodyCount; ++body) {
        if (body->stored.translates != 0)
            body->world.position += body->sum * (1 / body->sumWeight);
    }
}

void addResiduals(MotionState& state, Playhead playhead) noexcept {
    const detail::PackedTable& table = state.layout.residuals;
    constexpr std::uint64_t widestFrames = 1U << maxResidualWidthLevel;
    const auto isPast = [&](std::uint32_t row) {
        return cell(table, row, ResidualFrame) + widestFrames <= playhead.frame;
    };
    const auto isNear = [&](std::uint32_t row) {
        return row < table.rowCount && cell(table, row, ResidualFrame) <= playhead.frame + widestFrames;
    };
    std::uint32_t row = firstRowNot(table, isPast);
    if (!isNear(row))
        return;

    BodyState* const end = state.bodies + state.shared.bodyCount;
    for (BodyState* body = state.bodies; body < end; ++body)
        body->sum = {};
    for (; isNear(row); ++row) {
        const float share = fade(framesSince(cell(table, row, ResidualFrame), playhead) /
                                 static_cast<float>(1U << cell(table, row, ResidualWidthLevel)));
        if (share == 0)
            continue;
        const auto value = [&](std::uint32_t axis) {
            return static_cast<float>(signedOf(cell(table, row, ResidualX + axis)));
        };
        const std::uint32_t channel = cell(table, row, ResidualChannel);
        BodyState& body = state.bodies[channel / 2];
        (channel % 2 == 0 ? body.sum : body.world.position) +=
            Vec3{value(0), value(1), value(2)} * (share * state.shared.residualStepMetres);
    }
    for (BodyState* body = state.bodies; body < end; ++body) {
        if (inner(body->sum, body->sum) > 0)
            body->world.rotation =
                product(body->world.rotation, rotationOf(body->sum * (1 / body->stored.leverMetres)));
    }
}

void placeJoints(MotionState& state) noexcept {
    for (BodyState* body = state.bodies; body < state.bodies + state.shared.bodyCount; ++body) {
        if (body->stored.translates == 0)
            body->world.position = jointOf(state, *body);
    }
}

void writeLocalPose(const MotionState& state, std::uint32_t boneCount, Transform* local) noexcept {
    std::copy_n(state.restPose, boneCount, local);
    for (const BodyState* body = state.bodies; body < state.bodies + state.shared.bodyCount; ++body) {
        const Placement parent = parentWorld(state, *body);
        const Quat intoSocket = inverse(product(parent.rotation, body->socket.rotation));
        Transform& transform = local[body->stored.bone];
        transform.rotation = normalizedOrIdentity(product(intoSocket, body->world.rotation));
        if (body->stored.translates != 0 && body->socketScale != 0) {
            const Vec3 socket = parent.position + rotated(parent.rotation, body->socket.position);
            transform.translation = rotated(intoSocket, body->world.position - socket) * (1 / body->socketScale);
        }
    }
}

} // namespace posepress::runtime::format::motion
