#include "codec/clip/process/mirror.h"

#include "codec/clip/baking.h"
#include "codec/clip/process/mirror_plan.h"
#include "codec/clip/process/step_support.h"

#include <set>

namespace posepress {
namespace {

/// Each map is linear, so every kind of key keeps its time and its interpolation.
Curve mirroredCurve(Curve curve, const SignedTurn& parentAxes, const SignedTurn& axes) {
    const Eigen::Quaterniond back = parentAxes.turn.conjugate();
    if (curve.track.channel == Channel::Rotation)
        return mappedCurve(std::move(curve),
                           [&](const CurveValue& value) { return valueOf(back * rotationOfValue(value) * axes.turn); });
    if (curve.track.channel == Channel::Translation) {
        return mappedCurve(std::move(curve), [&](const CurveValue& value) {
            return valueOf(Eigen::Vector3d(parentAxes.sign * (back * vectorOfValue(value))));
        });
    }
    const Eigen::Matrix3d nearness = axes.turn.toRotationMatrix().cwiseAbs();
    return mappedCurve(std::move(curve), [&](const CurveValue& value) {
        CurveValue scale{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            Eigen::Index nearest = 0;
            nearness.col(static_cast<Eigen::Index>(axis)).maxCoeff(&nearest);
            scale[axis] = parentAxes.sign * axes.sign * value[static_cast<std::size_t>(nearest)];
        }
        return scale;
    });
}

/// An uneven scale can be mirrored only onto a bone that has axes along the same lines.
bool losesStretch(const Curve& scale, const SignedTurn& axes) {
    constexpr double rounding = 1e-4;
    if (axes.turn.toRotationMatrix().cwiseAbs().sum() < 3 + 10 * rounding)
        return false;
    for (std::size_t key = 0; key < scale.timesSeconds.size(); ++key) {
        const Eigen::Vector3d size = vectorOfValue(CurvePlayer(scale).atKey(key));
        if (size.maxCoeff() - size.minCoeff() > rounding * size.cwiseAbs().maxCoeff())
            return true;
    }
    return false;
}

/// A foot's events are named after its bone, whose side may be in a form that only its pair tells.
std::string mirroredEventName(const Rig& rig, const MirrorPlan& plan, const std::string& name) {
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        if (const std::string& own = rig.bones[bone].name;
            plan.otherBones[bone] != bone && (name == own || name.starts_with(own + " ")))
            return rig.bones[plan.otherBones[bone]].name + name.substr(own.size());
    }
    return withSidesSwapped(name);
}

SourceClip mirroredClip(const Rig& rig, const MirrorPlan& plan, const SourceClip& clip,
                        std::set<std::string>& stretched) {
    SourceClip mirrored = steps::withoutCurves(clip);
    const TrackPrecisions precisions(rig);
    for (const Track track : allTracks(rig)) {
        const bool isWeight = track.channel == Channel::Weight;
        Curve curve =
            curveOrRest(rig, clip, {track.channel, (isWeight ? plan.otherMorphs : plan.otherBones)[track.target]});
        curve.track = track;
        if (const std::optional<SignedTurn> axes = isWeight ? std::nullopt : plan.axes[track.target]) {
            const Bone& bone = rig.bones[track.target];
            if (track.channel == Channel::Scale && losesStretch(curve, *axes))
                stretched.insert(steps::quote(bone.name));
            const SignedTurn above =
                bone.parent == noParent ? plan.plane : plan.axes[static_cast<std::size_t>(bone.parent)].value();
            curve = mirroredCurve(std::move(curve), above, *axes);
        }
        addUnlessAtRest(std::move(curve), rig, precisions.of(track), mirrored.curves);
    }
    for (ClipEvent& event : mirrored.events)
        event.name = mirroredEventName(rig, plan, event.name);
    for (RootKey& key : mirrored.rootMotion) {
        key.positionMetres[static_cast<std::size_t>(plan.planeAxis)] *= -1;
        key.headingRadians *= -1;
    }
    return mirrored;
}

} // namespace

void MirrorClip::apply(Library& library) const {
    const std::size_t index = steps::requireClip(library, clip);
    steps::requireFreeName(library, name);
    const Asset& asset = library.assetOf(index);
    std::vector<SidePair> allPairs = pairs;
    if (pairsByName)
        std::ranges::copy(findSidePairs(asset.rig), std::back_inserter(allPairs));
    const MirrorPlan plan =
        namingFile(asset.file, [&] { return MirrorPlan(asset.rig, library.meshOf(index), allPairs, pairs.size()); });

    std::set<std::string> stretched;
    SourceClip mirrored = steps::withReference(library.source(index), [&](const SourceClip& source) {
        return mirroredClip(asset.rig, plan, source, stretched);
    });
    mirrored.name = name;
    library.addClip(index, std::make_shared<const SourceClip>(std::move(mirrored)));

    std::vector<std::string> oneSided;
    for (std::size_t bone = 0; bone < plan.axes.size(); ++bone) {
        if (!plan.axes[bone])
            oneSided.push_back(steps::quote(asset.rig.bones[bone].name));
    }
    const std::string prefix = asset.file + ": in mirrored clips, ";
    if (!oneSided.empty())
        library.addWarning(
            prefix + "bones without one on the other side keep their own motion: " + steps::listedBriefly(oneSided));
    if (!stretched.empty())
        library.addWarning(prefix + "the uneven scale of " +
                           steps::listedBriefly({stretched.begin(), stretched.end()}) +
                           " is along the nearest axes, since the two sides' axes do not line up");
    constexpr double mostAsymmetry = 0.15;
    if (plan.asymmetry > mostAsymmetry)
        library.addWarning(prefix + "limbs may be twisted, since the rest pose is not symmetric");
}

} // namespace posepress
