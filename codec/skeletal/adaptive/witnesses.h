#pragma once

#include "codec/clip/geometry.h"
#include "codec/skeletal/adaptive/clip_plan.h"

namespace posepress::adaptive {

/// A point whose error a bone answers for: its own points, the joints of children that turn freely, and everything on
/// children that do not. Bones further down correct themselves, so errors do not add up along a chain.
struct Witness {
    enum class Role : std::uint8_t {
        /// Nothing adds to its error later, so it may use the whole tolerance.
        Final,
        /// The joint of a bone that needs room for an error of its own.
        Joint,
        /// A point behind lanes that are yet to be quantized.
        BehindLanes,
    };

    /// Where the point is in the answering bone's space, in the ideal clip.
    Eigen::Vector3d position;
    /// The bone that it belongs to, and where it is in that bone's space.
    std::size_t bone;
    Eigen::Vector3d offset;
    Role role;
};

/// Replaces `witnesses`. The plan must be complete for the bone's descendants.
void findWitnesses(const ClipPlan& plan, std::size_t bone, std::size_t frame, std::vector<Witness>& witnesses);

} // namespace posepress::adaptive
