#include "codec/cutout/bake/baked_rig.h"

#include "codec/cutout/loaded_cutout.h"
#include "codec/cutout/rig_writer.h"
#include "codec/cutout/slot_rows.h"
#include "codec/cutout/solve/posed_rig.h"

#include <utility>

namespace posepress::cutout {
namespace {

void moveKeysIntoCurves(Animation& animation) {
    for (const auto& [bone, timelines] : std::exchange(animation.bones, {})) {
        Channels& channels = animation.curves.bones[bone];
        channels[X] = curveOf(timelines.position, 0);
        channels[Y] = curveOf(timelines.position, 1);
        channels[Rotation] = curveOf(timelines.angle, 0);
        channels[ShearY] = curveOf(timelines.angle, 1);
        channels[ScaleX] = curveOf(timelines.scale, 0);
        channels[ScaleY] = curveOf(timelines.scale, 1);
    }
    for (auto& [slot, timelines] : animation.imageSlots) {
        const Keys keys = std::exchange(timelines.colour, {});
        for (std::size_t channel = 0; channel < Channels().size() && !keys.empty(); ++channel)
            animation.curves.colours[slot][channel] = curveOf(keys, channel);
    }
}

/// What a bone does over all animations.
struct Habits {
    double smallestScale = HUGE_VAL, largestScale = 0;
    bool flips = false;
    bool moves = false;
    bool inheritsByFlags = true, inheritsNoTurn = true;

    /// Whether values in its space stay of a moderate size, and so are worth keeping there.
    [[nodiscard]] bool isSteady() const { return !flips && smallestScale > 0.05 * largestScale && largestScale > 1e-3; }
};

void watch(const Animation& animation, std::span<const LocalPose> rest, PosedRig& posed, std::vector<Habits>& habits,
           const Work& work) {
    std::vector<double> sides(habits.size());
    for (const Instant instant : glancesAt(animation)) {
        work.throwIfCancelled();
        posed.pose(animation, instant);
        for (std::size_t bone = 0; bone < habits.size(); ++bone) {
            Habits& own = habits[bone];
            const Axes axes = posed.world(bone).linear();
            const double side = signOf(axes.determinant());
            own.flips |= std::exchange(sides[bone], side) == -side;
            own.largestScale = std::max(own.largestScale, axes.norm());
            own.smallestScale = std::min(own.smallestScale, std::abs(axes.determinant()) / axes.norm());
            const LocalPose& local = posed.local(bone);
            own.moves |= (local.position - rest[bone].position).norm() > 1e-6;
            own.inheritsByFlags &= local.inherit == Inherit::ByFlags;
            own.inheritsNoTurn &=
                local.inherit == Inherit::OnlyTranslation || local.inherit == Inherit::NoRotationOrReflection;
        }
    }
    // A curve can leave its keys' value between two glances.
    for (const auto& [bone, channels] : animation.curves.bones)
        for (const BoneChannel axis : {X, Y})
            for (const CurveKey& key : channels[axis])
                habits[bone].moves |= key.kind == Easing::Kind::Bezier &&
                                      (key.leaving.value != key.value || key.arriving.value != key.value);
}

Basis basisOf(const Bone& bone, const Habits& own, bool isParentSteady, bool isPlacedInWorld) {
    const bool isPlain = bone.inheritsRotation && bone.inheritsScale;
    if (isPlacedInWorld && !isParentSteady)
        return Basis::World;
    if (own.inheritsByFlags)
        return isPlain || (isParentSteady && !isPlacedInWorld) ? Basis::Own : Basis::WorldAxes;
    return isParentSteady && !own.inheritsNoTurn ? Basis::Parent : Basis::WorldAxes;
}

Bone packedBone(Bone bone, const LocalPose& pose, Basis basis) {
    bone.x = static_cast<float>(pose.position.x());
    bone.y = static_cast<float>(pose.position.y());
    bone.angle = static_cast<float>(pose.rotation + pose.shearX);
    bone.skew = static_cast<float>(pose.shearY - pose.shearX);
    bone.scaleX = static_cast<float>(pose.scaleX);
    bone.scaleY = static_cast<float>(pose.scaleY);
    if (basis != Basis::Own)
        bone.inheritsRotation = bone.inheritsScale = basis == Basis::Parent;
    bone.inheritsTranslation &= basis != Basis::World;
    return bone;
}

void checkSize(const Armature& armature) {
    std::size_t frameCount = 0, keyCount = 0;
    for (const Animation& animation : armature.animations) {
        frameCount += static_cast<std::size_t>(animation.durationFrames) + 1;
        checkCells(frameCount * armature.bones.size(), "frames times bones");
        keyCount += keyFramesOf(animation).size();
        checkCells(keyCount * (armature.bones.size() + armature.imageSlots.size()), "key poses times bones and slots");
    }
}

std::set<std::size_t> deformedMeshesOf(const Armature& armature) {
    std::set<std::size_t> meshes;
    for (const Animation& animation : armature.animations)
        for (const auto& [mesh, deform] : animation.curves.meshes)
            meshes.insert(mesh);
    return meshes;
}

} // namespace

std::vector<float> keyFramesOf(const Animation& animation) {
    const auto end = static_cast<float>(animation.durationFrames);
    std::vector<float> frames{0, end};
    const auto add = [&](const Curve& curve) {
        for (const CurveKey& key : curve)
            frames.push_back(std::clamp(key.frame, 0.0F, end));
    };
    const Curves& curves = animation.curves;
    for (const auto* things : {&curves.bones, &curves.colours, &curves.constraints})
        for (const auto& [index, channels] : *things)
            std::ranges::for_each(channels, add);
    for (const auto* things : {&curves.meshes, &curves.splines})
        for (const auto& [index, deform] : *things)
            add(deform.cursor);
    addSwitchFrames(animation, frames);
    std::ranges::sort(frames);
    frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
    return frames;
}

std::vector<float> withWholeFrames(std::span<const float> keyFrames) {
    constexpr float margin = 0.25F;
    std::vector<float> frames{keyFrames.front()};
    for (const float key : keyFrames.subspan(1)) {
        for (auto whole = static_cast<int>(frames.back() + margin) + 1; static_cast<float>(whole) < key - margin;
             ++whole)
            frames.push_back(static_cast<float>(whole));
        frames.push_back(key);
    }
    return frames;
}

std::vector<Instant> glancesAt(const Animation& animation) {
    std::vector<Instant> instants;
    for (const float frame : withWholeFrames(keyFramesOf(animation))) {
        if (!instants.empty())
            instants.insert(instants.end(), {{(instants.back().frame + frame) / 2}, {frame, true}});
        instants.push_back({frame});
    }
    return instants;
}

LocalPose packedPose(const PosedRig& posed, std::size_t bone, Basis basis) {
    LocalPose pose = posed.local(bone);
    const Affine& world = posed.world(bone);
    if (basis == Basis::Parent)
        pose.setAxes(posed.parentWorld(bone).linear().inverse() * world.linear());
    else if (basis != Basis::Own)
        pose.setAxes(world.linear());
    if (basis == Basis::World)
        pose.position = world.translation();
    return pose;
}

BakedRig planBaking(Armature armature, const Work& work) {
    std::ranges::for_each(armature.animations, moveKeysIntoCurves);
    checkSize(armature);
    const std::set<std::size_t> deformedMeshes = deformedMeshesOf(armature);
    std::vector<Animation> animations = std::exchange(armature.animations, {});
    BakedRig rig{armature};
    rig.source.animations = std::move(animations);

    const std::size_t boneCount = armature.bones.size();
    const Animation still;
    PosedRig posed(rig.source);
    posed.pose(still, {});
    std::vector<LocalPose> rest(boneCount);
    for (std::size_t bone = 0; bone < boneCount; ++bone)
        rest[bone] = posed.local(bone);
    std::vector<Habits> habits(boneCount);
    for (const Animation& animation : rig.source.animations)
        watch(animation, rest, posed, habits, work);
    watch(still, rest, posed, habits, work);

    std::vector<std::size_t> roots;
    for (std::size_t index = 0; index < boneCount; ++index) {
        Bone& bone = armature.bones[index];
        const bool isParentSteady = !bone.parent || habits[*bone.parent].isSteady();
        const Basis basis = basisOf(bone, habits[index], isParentSteady, posed.wasPlacedInWorld(index));
        rig.bases.push_back(basis);
        rig.areSolved.push_back(basis != Basis::Own);
        bone = packedBone(bone, packedPose(posed, index, basis), basis);
        if (!bone.parent || habits[index].moves || basis == Basis::World)
            roots.push_back(index);
    }
    for (const Constraint& constraint : armature.constraints)
        for (const std::size_t bone : constraint.bones)
            rig.areSolved[bone] = true;
    rig.keyed = atRest(std::move(armature), std::move(roots));
    rig.entry = writeArmature(rig.keyed, deformedMeshes);
    rig.outlines = outlinesOf(openCutout(assemblePack({&rig.entry, 1})));
    return rig;
}

} // namespace posepress::cutout
