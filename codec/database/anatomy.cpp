#include "codec/database/anatomy.h"

#include "codec/database/figures.h"
#include "codec/database/legs.h"

#include <Eigen/Eigenvalues>

#include <algorithm>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

/// Shares of the wanted error. A bone that stays within the first is held still, and rest poses that differ by less
/// than the second are one.
constexpr double stillShare = 0.1;
constexpr double sameRestShare = 0.03;
/// The shell is too small to hold a head or a foot steady, so each body also counts as a ball of flesh.
constexpr float fleshShareOfSize = 0.04F;
/// How much the far end of a bone counts, against a bone's own shell.
constexpr float endWeight = 0.25F;

Eigen::Vector3f asVector(const Vec3& v) {
    return {v.x, v.y, v.z};
}

Vec3 asVec3(const Eigen::Vector3f& v) {
    return {v.x(), v.y(), v.z()};
}

/// The skeleton in the middle of the first motion, which stands for all when sizes are needed.
struct TypicalPose {
    TypicalPose(const Rig& typicalRig, std::span<const Transform> local)
        : rig(typicalRig), world(local.size()), reachesMetres(local.size()) {
        placeBones(rig, local, world);
        for (std::size_t bone = local.size(); bone-- > 0;) {
            reachesMetres[bone] = std::max({reachesMetres[bone], length(tipOf(bone)), static_cast<float>(shellMetres)});
            if (rig.bones[bone].parent == noParent)
                continue;
            const auto parent = static_cast<std::size_t>(rig.bones[bone].parent);
            reachesMetres[parent] = std::max(
                reachesMetres[parent], reachesMetres[bone] + length(world[bone].position - world[parent].position));
        }
        // From the upper quartile of distances, which unlike a bounding box is not thrown by a far-off root.
        Vec3 middle;
        for (const PlacedBone& bone : world)
            middle += bone.position * (1 / static_cast<float>(world.size()));
        std::vector<float> distances;
        for (const PlacedBone& bone : world)
            distances.push_back(length(bone.position - middle));
        std::ranges::sort(distances);
        sizeMetres = 3 * distances[distances.size() * 3 / 4];
    }

    [[nodiscard]] Vec3 tipOf(std::size_t bone) const {
        return rig.bones[bone].tip.value_or(Vec3{}) * world[bone].scale;
    }
    [[nodiscard]] Vec3 inSpaceOf(std::size_t bone, const Vec3& point) const {
        return rotated(inverse(world[bone].rotation), point - world[bone].position);
    }
    [[nodiscard]] float parentScale(std::size_t bone) const {
        return rig.bones[bone].parent == noParent
                   ? 1
                   : std::abs(world[static_cast<std::size_t>(rig.bones[bone].parent)].scale);
    }

    const Rig& rig;
    std::vector<PlacedBone> world;
    /// How far from each joint the bones below it can get.
    std::vector<float> reachesMetres;
    float sizeMetres = 0;
};

/// What rides on a body, in its bone's space.
struct Load {
    std::vector<Vec3> shellPoints;
    /// Tips, and the joints of the next bodies.
    std::vector<Vec3> ends;
    /// From the joint to the vertices that follow the body most.
    RootMeanSquare skinMetres;
};

std::vector<Load> loadsOf(const TypicalPose& pose, std::span<const Body> bodies, const Mesh& mesh) {
    std::vector<Load> loads(bodies.size());
    std::vector<std::optional<std::size_t>> owners(pose.world.size());
    for (std::size_t bone = 0, next = 0; bone < owners.size(); ++bone) {
        const PlacedBone& world = pose.world[bone];
        const auto add = [&](std::vector<Vec3> Load::*points, const Vec3& point) {
            if (const std::optional<std::size_t> owner = owners[bone])
                (loads[*owner].*points)
                    .push_back(pose.inSpaceOf(bodies[*owner].bone, world.position + rotated(world.rotation, point)));
        };
        if (const int parent = pose.rig.bones[bone].parent; parent != noParent)
            owners[bone] = owners[static_cast<std::size_t>(parent)];
        if (next < bodies.size() && bodies[next].bone == bone) {
            if (bodies[next].translates == 0)
                add(&Load::ends, {});
            owners[bone] = next++;
        }
        constexpr auto shell = static_cast<float>(shellMetres);
        for (const Vec3& point : {Vec3{shell, 0, 0}, Vec3{0, shell, 0}, Vec3{0, 0, shell}})
            add(&Load::shellPoints, point);
        add(&Load::ends, pose.tipOf(bone));
    }
    for (const Vertex& vertex : mesh.vertices) {
        const SkinJoint& joint = mesh.strongestJoint(vertex);
        runtime::Transform point;
        point.translation = vertex.position;
        const Matrix inBone = runtime::multiply(joint.inverseBind, runtime::toMatrix(point));
        if (const std::optional<std::size_t> owner = owners[joint.bone])
            loads[*owner].skinMetres.add(
                length(Vec3{inBone.m[12], inBone.m[13], inBone.m[14]} * pose.world[joint.bone].scale));
    }
    return loads;
}

/// Gives the three markers the mass, centre and main axes of the load, so that their error is close to the load's.
BodyExtent placeMarkers(const Load& load, float fleshMetres, Body& body) {
    const float mass = static_cast<float>(load.shellPoints.size()) / 3;
    body.centre = {};
    for (const Vec3& point : load.shellPoints)
        body.centre += point * (1 / (3 * mass));
    const Vec3 end = std::ranges::max(load.ends, {}, length);
    const Vec3 furthest = std::max(end, std::ranges::max(load.shellPoints, {}, length),
                                   [](const Vec3& a, const Vec3& b) { return length(a) < length(b); });
    // A finger has less flesh than a thigh. A mesh knows better, such as when a head is as large as the trunk.
    const float guessedMetres = length(end) > 0 ? std::min(fleshMetres, 2 * length(end)) : fleshMetres;
    const float meshMetres = static_cast<float>(load.skinMetres.value()) - length(end) / 2;
    const float radius = std::max({static_cast<float>(shellMetres), guessedMetres, meshMetres * 0.7F});

    Eigen::Matrix3f moments = Eigen::Matrix3f::Identity() * (radius * radius / 2);
    moments += asVector(end) * asVector(end).transpose() * endWeight;
    for (const Vec3& point : load.shellPoints)
        moments += asVector(point - body.centre) * asVector(point - body.centre).transpose() / 3;
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> solver;
    const Eigen::Vector3f spreads = solver.computeDirect(moments).eigenvalues();
    body.triangle = rotationOfAxes(asVec3(solver.eigenvectors().col(2)), asVec3(solver.eigenvectors().col(1)));
    body.weights[0] = std::sqrt(mass);
    body.weights[1] = std::sqrt(spreads[2] + spreads[0] / 2);
    body.weights[2] = std::sqrt(spreads[1] + spreads[0]);
    body.leverMetres = std::max(length(furthest), radius);
    return {furthest, radius};
}

std::vector<Body> chooseBodies(const TypicalPose& pose, const Survey& survey, std::span<const LegBones> legs,
                               double stillMetres) {
    std::vector<Body> bodies;
    for (std::size_t bone = 0; bone < pose.world.size(); ++bone) {
        const bool translates = survey.bones[bone].shiftMetres > stillMetres;
        const bool turns =
            survey.bones[bone].turnRadians * (pose.reachesMetres[bone] + pose.sizeMetres * fleshShareOfSize) >
            stillMetres;
        const bool isOfLeg = std::ranges::any_of(
            legs, [bone](const LegBones& leg) { return leg.hip == bone || leg.knee == bone || leg.foot == bone; });
        // The first bone always is one, so that there is something to code.
        if (translates || turns || isOfLeg || bone == 0) {
            Body& body = bodies.emplace_back();
            body.bone = static_cast<std::uint16_t>(bone);
            body.translates = translates ? 1 : 0;
        }
    }
    return bodies;
}

Leg legOf(const LegBones& bones, const TypicalPose& pose, const Survey& survey, std::span<const Body> bodies) {
    const auto bodyOf = [&](std::size_t bone) {
        return static_cast<std::uint16_t>(std::ranges::find(bodies, bone, &Body::bone) - bodies.begin());
    };
    const auto apart = [&](std::size_t a, std::size_t b) {
        return length(pose.world[a].position - pose.world[b].position);
    };
    return {bodyOf(bones.hip),
            bodyOf(bones.knee),
            bodyOf(bones.foot),
            0,
            findHinge(bones, survey, pose.world),
            apart(bones.hip, bones.knee) + apart(bones.knee, bones.foot),
            bodies[bodyOf(bones.foot)].leverMetres * 0.5F};
}

bool isSameRest(const Rig& a, const Rig& b, const TypicalPose& pose, double withinMetres) {
    for (std::size_t bone = 0; bone < a.bones.size(); ++bone) {
        const Transform& first = a.bones[bone].rest;
        const Transform& second = b.bones[bone].rest;
        const Quat change = product(inverse(first.rotation), second.rotation);
        const float growth = length(first.scale - second.scale) / std::max(length(first.scale), 1e-12F);
        if (length(first.translation - second.translation) * pose.parentScale(bone) > withinMetres ||
            (2 * length({change.x, change.y, change.z}) + growth) * pose.reachesMetres[bone] > withinMetres)
            return false;
    }
    return true;
}

void findRestPoses(const MotionSource& source, const Survey& survey, const TypicalPose& pose, double withinMetres,
                   Anatomy& anatomy) {
    anatomy.restPoses = {anatomy.rig};
    for (std::size_t motion = 0; motion < source.motionCount(); ++motion) {
        Rig rest = source.rigOf(motion);
        for (std::size_t bone = 0; bone < rest.bones.size(); ++bone)
            rest.bones[bone].rest = survey.motions[motion].middlePose[bone];
        // What is animated is never read, and must not tell rest poses apart.
        for (const Body& body : anatomy.bodies) {
            const Transform& shared = anatomy.rig.bones[body.bone].rest;
            rest.bones[body.bone].rest.rotation = shared.rotation;
            if (body.translates != 0)
                rest.bones[body.bone].rest.translation = shared.translation;
        }
        const auto same = std::ranges::find_if(
            anatomy.restPoses, [&](const Rig& known) { return isSameRest(known, rest, pose, withinMetres); });
        anatomy.restPoseOfMotion.push_back(static_cast<std::size_t>(same - anatomy.restPoses.begin()));
        if (same == anatomy.restPoses.end())
            anatomy.restPoses.push_back(std::move(rest));
    }
}

} // namespace

Anatomy makeAnatomy(const MotionSource& source, const Survey& survey, const Settings& settings) {
    Anatomy anatomy;
    anatomy.rig = source.rigOf(0);
    const TypicalPose pose(anatomy.rig, survey.motions.front().middlePose);
    anatomy.sizeMetres = pose.sizeMetres;
    const std::vector<LegBones> legs = findLegs(anatomy.rig, survey, pose.world, settings.contactBones);
    anatomy.contactChoices = findContactChoices(anatomy.rig, survey, pose.world);
    anatomy.bodies = chooseBodies(pose, survey, legs, settings.rmsMm / 1000 * stillShare);
    const std::vector<Load> loads = loadsOf(pose, anatomy.bodies, source.outline().meshOf(0));
    for (std::size_t body = 0; body < loads.size(); ++body)
        anatomy.extents.push_back(placeMarkers(loads[body], pose.sizeMetres * fleshShareOfSize, anatomy.bodies[body]));
    for (const LegBones& leg : legs)
        anatomy.legs.push_back(legOf(leg, pose, survey, anatomy.bodies));
    findRestPoses(source, survey, pose, settings.rmsMm / 1000 * sameRestShare, anatomy);
    return anatomy;
}

BodyPaths::BodyPaths(const Anatomy& anatomy, std::span<const Transform> poses)
    : bodyCount(anatomy.bodies.size()), frameCount(poses.size() / anatomy.rig.bones.size()) {
    std::vector<PlacedBone> world(anatomy.rig.bones.size());
    placements.reserve(frameCount * bodyCount);
    for (std::size_t frame = 0; frame < frameCount; ++frame) {
        placeBones(anatomy.rig, poses.subspan(frame * world.size(), world.size()), world);
        for (const Body& body : anatomy.bodies)
            placements.push_back({normalizedOrIdentity(world[body.bone].rotation), world[body.bone].position});
    }
}

void writeMarkers(const Body& body, const Placement& placement, float* values) {
    const Quat triangle = product(placement.rotation, body.triangle);
    const Vec3 markers[] = {(placement.position + rotated(placement.rotation, body.centre)) * body.weights[0],
                            rotated(triangle, {body.weights[1], 0, 0}), rotated(triangle, {0, body.weights[2], 0})};
    std::memcpy(values, markers, sizeof markers);
}

} // namespace posepress::database
