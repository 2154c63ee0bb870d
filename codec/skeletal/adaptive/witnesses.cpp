#include "codec/skeletal/adaptive/witnesses.h"

namespace posepress::adaptive {
namespace {

void addWitnesses(const ClipPlan& plan, std::size_t frame, std::size_t bone, const Affine& place, Witness::Role role,
                  std::vector<Witness>& witnesses) {
    for (const Eigen::Vector3d& point : plan.goal.points[bone])
        witnesses.push_back({place * point, bone, point, role});
    for (int axis = 0; axis < 3 && plan.bones[bone].shearRadius > 0; ++axis) {
        const Eigen::Vector3d far = Eigen::Vector3d::Unit(axis) * plan.bones[bone].shearRadius;
        witnesses.push_back({place * far, bone, far, Witness::Role::BehindLanes});
    }
    for (const std::size_t child : plan.bones[bone].children) {
        const BonePlan& childPlan = plan.bones[child];
        const Transform local = plan.shown(frame, child, plan.ideal.pose(frame)[child]);
        if (childPlan.turnsFreely) {
            const Witness::Role jointRole = role == Witness::Role::Final ? Witness::Role::Joint : role;
            witnesses.push_back({place * toEigen(local.translation), child, Eigen::Vector3d::Zero(), jointRole});
        } else {
            addWitnesses(plan, frame, child, place * toAffine(local),
                         childPlan.hasLanes() ? Witness::Role::BehindLanes : role, witnesses);
        }
    }
}

} // namespace

void findWitnesses(const ClipPlan& plan, std::size_t bone, std::size_t frame, std::vector<Witness>& witnesses) {
    witnesses.clear();
    addWitnesses(plan, frame, bone, Affine::Identity(), Witness::Role::Final, witnesses);
}

} // namespace posepress::adaptive
