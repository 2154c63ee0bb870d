#pragma once

#include "codec/database/database_settings.h"
#include "codec/database/survey.h"

#include <posepress/format/motion.h>

namespace posepress::database {

using runtime::format::motion::Body;
using runtime::format::motion::Leg;
using runtime::format::motion::valuesPerBody;

/// How far a small turn of a body moves it and the joints on it, in the bone's space.
struct BodyExtent {
    Vec3 furthestPoint;
    float radiusMetres = 0;

    [[nodiscard]] float displacementMetres(const Vec3& turn) const {
        using runtime::format::motion::cross;
        using runtime::format::motion::length;
        return std::max(length(cross(turn, furthestPoint)), length(turn) * radiusMetres);
    }
};

/// A skeleton as a database sees it: the bones that move, with their markers, and the legs.
struct Anatomy {
    /// In the pose that motions are bound to, with the names and parents of all.
    Rig rig;
    std::vector<Body> bodies;
    std::vector<BodyExtent> extents;
    std::vector<Leg> legs;
    std::vector<ContactChoice> contactChoices;
    /// The bone lengths of each motion, and the poses of its bones that never move.
    std::vector<Rig> restPoses;
    std::vector<std::size_t> restPoseOfMotion;
    /// About the height of a person.
    float sizeMetres = 0;

    [[nodiscard]] std::size_t markerValueCount() const { return bodies.size() * valuesPerBody; }
    [[nodiscard]] const std::string& contactName(std::size_t leg) const {
        return rig.bones[bodies[legs[leg].foot].bone].name;
    }
    /// The markers' squared error in one frame that goes with an RMS error of one metre.
    [[nodiscard]] double mass() const { return static_cast<double>(rig.bones.size()); }
};

/// Throws Error for contact bones that cannot be used.
[[nodiscard]] Anatomy makeAnatomy(const MotionSource& source, const Survey& survey, const Settings& settings);

/// Where the bodies are in each frame of a motion, frame after frame.
struct BodyPaths {
    std::size_t bodyCount = 0;
    std::size_t frameCount = 0;
    std::vector<Placement> placements;

    BodyPaths(const Anatomy& anatomy, std::span<const Transform> poses);

    [[nodiscard]] const Placement& at(std::size_t frame, std::size_t body) const {
        return placements[frame * bodyCount + body];
    }
};

/// The weighted markers of a body: valuesPerBody floats.
void writeMarkers(const Body& body, const Placement& placement, float* values);

} // namespace posepress::database
