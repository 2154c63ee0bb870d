#include "codec/cutout/solve/posed_rig.h"

#include "codec/cutout/slot_rows.h"

namespace posepress::cutout {
namespace {

Axes scaledBy(double x, double y) {
    return Point(x, y).asDiagonal();
}

LocalPose localPoseOf(const Bone& bone, const Channels* channels, Instant instant) {
    const auto value = [&](BoneChannel channel, double rest) {
        return channels ? valueAt((*channels)[channel], instant, rest) : rest;
    };
    return {{value(X, bone.x), value(Y, bone.y)},
            value(Rotation, double{bone.angle} - bone.shearX),
            value(ScaleX, bone.scaleX),
            value(ScaleY, bone.scaleY),
            value(ShearX, bone.shearX),
            value(ShearY, double{bone.skew} + bone.shearX),
            static_cast<Inherit>(static_cast<int>(value(Inheritance, static_cast<int>(bone.inherit))))};
}

template <typename Value>
const Value* findIn(const std::map<std::size_t, Value>& map, std::size_t key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &found->second;
}

} // namespace

Axes LocalPose::axes() const {
    const auto aboveZero = [](double scale) { return signOf(scale) * std::max(std::abs(scale), 1e-12); };
    Axes axes;
    axes.col(0) = turnBy(rotation + shearX).col(0) * aboveZero(scaleX);
    axes.col(1) = turnBy(rotation + shearY).col(1) * aboveZero(scaleY);
    return axes;
}

void LocalPose::setAxes(const Axes& axes) {
    const double signX = signOf(scaleX);
    const double signY = signOf(axes.determinant()) * signX;
    scaleX = signX * axes.col(0).norm();
    scaleY = signY * axes.col(1).norm();
    rotation += wrapped(angleOf(axes.col(0) * signX) - shearX - rotation);
    shearY = wrapped(angleOf(axes.col(1) * signY) - halfTurn / 2 - rotation);
}

PosedRig::PosedRig(const Armature& armature)
    : armature_(&armature), werePlacedInWorld_(armature.bones.size()), locals_(armature.bones.size()),
      worlds_(armature.bones.size()), changes_(armature.bones.size()), slacksPx_(armature.constraints.size()) {
    for (const Constraint& constraint : armature.constraints)
        areWorking_.push_back(!constraint.needsSkin);
    for (const Skin& skin : armature.skins) {
        if (!skin.isWorn)
            continue;
        for (const std::size_t constraint : skin.constraints)
            areWorking_[constraint] = true;
        for (const auto& [display, spline] : skin.splines)
            splines_[display] = spline;
    }
}

void PosedRig::pose(const Animation& animation, Instant instant) {
    for (std::size_t bone = 0; bone < locals_.size(); ++bone) {
        locals_[bone] = localPoseOf(armature_->bones[bone], findIn(animation.curves.bones, bone), instant);
        findWorld(bone);
    }
    for (std::size_t index = 0; index < areWorking_.size(); ++index) {
        if (!areWorking_[index])
            continue;
        const Constraint& constraint = armature_->constraints[index];
        Constraint::Values values = constraint.rest;
        if (const Channels* channels = findIn(animation.curves.constraints, index))
            std::ranges::transform(*channels, values, values.begin(),
                                   [=](const Curve& curve, double rest) { return valueAt(curve, instant, rest); });
        if (std::holds_alternative<IkConstraint>(constraint.kind))
            slacksPx_[index] = applyIk(constraint, values, *this);
        else if (std::holds_alternative<TransformConstraint>(constraint.kind))
            applyTransform(constraint, values, *this);
        else
            applyPath(constraint, values, animation, instant);
        spreadChanges();
    }
}

void PosedRig::applyPath(const Constraint& constraint, const Constraint::Values& values, const Animation& animation,
                         Instant instant) {
    const std::size_t slot = std::get<PathConstraint>(constraint.kind).slot;
    const auto shown = splines_.find(shownBy(slot, *armature_, animation, instant));
    if (shown == splines_.end())
        return;
    const Spline& spline = armature_->splines[shown->second];
    std::vector<double> offsets(2 * spline.points.weights.size());
    if (const Deform* deform = findIn(animation.curves.splines, shown->second))
        deform->offsetsAt(valueAt(deform->cursor, instant, 0), offsets);
    std::vector<Point> points(spline.points.vertices.size(), Point::Zero());
    const double* offset = offsets.data();
    for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
        for (const auto& [bone, x, y, share] : spline.points.weightsOf(vertex)) {
            points[vertex] += worlds_[bone] * Point(x + offset[0], y + offset[1]) * share;
            offset += 2;
        }
    }
    followPath(constraint, values, spline, points, *this);
}

std::vector<Matrix2> PosedRig::matrices() const {
    std::vector<Matrix2> matrices(worlds_.size());
    std::ranges::transform(worlds_, matrices.begin(), [](const Affine& exact) {
        const Eigen::Matrix<float, 2, 3> world = exact.matrix().cast<float>();
        return Matrix2{world(0, 0), world(1, 0), world(0, 1), world(1, 1), world(0, 2), world(1, 2)};
    });
    return matrices;
}

Affine PosedRig::parentWorld(std::size_t bone) const {
    const std::optional<std::size_t> parent = armature_->bones[bone].parent;
    return parent ? worlds_[*parent] : Affine::Identity();
}

Axes PosedRig::inheritedAxes(std::size_t bone) const {
    Axes parent = parentWorld(bone).linear();
    if (locals_[bone].inherit == Inherit::OnlyTranslation)
        return Axes::Identity();
    if (locals_[bone].inherit != Inherit::NoRotationOrReflection)
        return parent;
    // The parent still stretches it along the parent's own axes.
    const double along = parent.col(0).norm();
    const Axes turn = turnBy(angleOf(parent.col(0)));
    return turn * scaledBy(along, along > 0 ? std::abs(parent.determinant()) / along : 0) * turn.transpose();
}

Axes PosedRig::unscaledAxes(std::size_t bone) const {
    const Axes parent = parentWorld(bone).linear();
    const LocalPose& local = locals_[bone];
    const bool isMirrored = local.inherit == Inherit::NoScale && parent.determinant() < 0;
    return turnBy(angleOf(parent * turnBy(local.rotation).col(0))) * scaledBy(1, isMirrored ? -1 : 1) *
           turnBy(-local.rotation);
}

/// As the runtime's hierarchy has it.
Axes PosedRig::axesByFlags(std::size_t bone, std::size_t parent) const {
    const Bone& flags = armature_->bones[bone];
    const Axes above = worlds_[parent].linear();
    LocalPose local = locals_[bone];
    if (flags.inheritsScale && flags.inheritsRotation)
        return above * local.axes();
    if (flags.inheritsScale)
        return above * turnBy(-angleOf(above.col(0) * signOf(locals_[parent].scaleX))) * local.axes();
    if (!flags.inheritsRotation)
        return local.axes();
    if (above.determinant() < 0) {
        local.rotation = -local.rotation;
        local.scaleY *= flags.inheritsReflection ? -1 : 1;
    }
    return turnBy(angleOf(above.col(0))) * local.axes();
}

void PosedRig::findWorld(std::size_t bone) {
    const LocalPose& local = locals_[bone];
    const Bone& own = armature_->bones[bone];
    Affine& world = worlds_[bone];
    world.translation() =
        own.parent && own.inheritsTranslation ? worlds_[*own.parent] * local.position : local.position;
    if (own.parent && local.inherit == Inherit::ByFlags)
        world.linear() = axesByFlags(bone, *own.parent);
    else
        world.linear() = (keepsOwnScale(local.inherit) ? unscaledAxes(bone) : inheritedAxes(bone)) * local.axes();
}

/// Under a parent that is scaled to nothing there is no answer, and the bone keeps what it had.
void PosedRig::findLocal(std::size_t bone) {
    const Affine parent = parentWorld(bone);
    if (!(std::abs(parent.linear().determinant()) > 1e-10))
        return;
    LocalPose& local = locals_[bone];
    const Affine& world = worlds_[bone];
    local.position = world.translation();
    if (armature_->bones[bone].inheritsTranslation)
        local.position = parent.inverse() * local.position;
    if (keepsOwnScale(local.inherit)) {
        local.shearX = 0;
        local.rotation = angleOf(parent.linear().inverse() * world.linear().col(0) * signOf(local.scaleX));
    }
    local.setAxes((keepsOwnScale(local.inherit) ? unscaledAxes(bone) : inheritedAxes(bone)).inverse() * world.linear());
}

void PosedRig::setLocal(std::size_t bone, const LocalPose& local) {
    locals_[bone] = local;
    changes_[bone] = Change::Local;
}

void PosedRig::setWorld(std::size_t bone, const Affine& world) {
    worlds_[bone] = world;
    changes_[bone] = Change::World;
    werePlacedInWorld_[bone] = true;
}

void PosedRig::spreadChanges() {
    for (std::size_t bone = 0; bone < changes_.size(); ++bone) {
        const std::optional<std::size_t> parent = armature_->bones[bone].parent;
        if (changes_[bone] == Change::None && parent && changes_[*parent] != Change::None)
            changes_[bone] = Change::Local;
        if (changes_[bone] == Change::World)
            findLocal(bone);
        else if (changes_[bone] == Change::Local)
            findWorld(bone);
    }
    std::ranges::fill(changes_, Change::None);
}

} // namespace posepress::cutout
