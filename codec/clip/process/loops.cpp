#include "codec/clip/process/loops.h"

#include "codec/clip/baking.h"
#include "codec/clip/process/cut_clips.h"
#include "codec/clip/process/step_support.h"
#include "codec/clip/resample.h"

namespace posepress {
namespace {

/// Turns each key a little further than the one before, in the bone's own space.
void spreadTurn(Curve& curve, const CurveValue& first, const CurveValue& last) {
    const Eigen::AngleAxisd gap(rotationOfValue(last).conjugate() * rotationOfValue(first));
    const double radiansPerSecond = gap.angle() / curve.timesSeconds.back();
    Eigen::Quaterniond rate(0, 0, 0, 0);
    rate.vec() = gap.axis() * radiansPerSecond / 2;
    const bool isCubic = curve.interpolation == Interpolation::Cubic;
    for (std::size_t key = 0; key < curve.timesSeconds.size(); ++key) {
        const Eigen::Quaterniond turn(Eigen::AngleAxisd(radiansPerSecond * curve.timesSeconds[key], gap.axis()));
        const std::size_t index = isCubic ? 3 * key + 1 : key;
        const Eigen::Quaterniond turned = rotationOfValue(storedValue(curve, index)) * turn;
        storeValue(curve, index, valueOf(turned));
        if (!isCubic)
            continue;
        for (const std::size_t tangent : {index - 1, index + 1}) {
            Eigen::Quaterniond slope = rotationOfValue(storedValue(curve, tangent)) * turn;
            slope.coeffs() += (turned * rate).coeffs();
            storeValue(curve, tangent, valueOf(slope));
        }
    }
}

void spreadShift(Curve& curve, const CurveValue& first, const CurveValue& last) {
    const std::size_t perKey = curve.interpolation == Interpolation::Cubic ? 3 : 1;
    for (std::size_t index = 0; index < perKey * curve.timesSeconds.size(); ++index) {
        const bool isTangent = perKey == 3 && index % 3 != 1;
        const double share = (isTangent ? 1 : curve.timesSeconds[index / perKey]) / curve.timesSeconds.back();
        CurveValue value = storedValue(curve, index);
        for (std::size_t i = 0; i < value.size(); ++i)
            value[i] += (first[i] - last[i]) * share;
        storeValue(curve, index, value);
    }
}

Curve closedCurve(const Curve& open, const TimeRange& whole) {
    if (isConstant(open))
        return open;
    Curve curve = withEndKeys(open, whole);
    const std::size_t lastKey = curve.timesSeconds.size() - 1;
    const CurveValue first = CurvePlayer(curve).atKey(0);
    const CurveValue last = CurvePlayer(curve).atKey(lastKey);
    // A stepped track jumps anyway, and its values in between are often meant exactly.
    if (curve.interpolation != Interpolation::Step)
        (curve.track.channel == Channel::Rotation ? spreadTurn : spreadShift)(curve, first, last);
    if (curve.interpolation != Interpolation::Cubic)
        storeValue(curve, lastKey, storedValue(curve, 0));
    return curve;
}

/// How far the trunk ends from where it began, along the ground.
double trunkTravelMetres(const Rig& rig, const SourceClip& clip) {
    std::vector<Transform> pose(rig.bones.size());
    std::vector<float> weights(rig.morphs.size());
    std::array<std::vector<Affine>, 2> ends;
    for (std::size_t end = 0; end < ends.size(); ++end) {
        playerOf(rig, clip)(end == 0 ? 0 : clip.durationSeconds, pose, weights);
        ends[end].resize(pose.size());
        toWorld(rig, pose, ends[end]);
    }
    double metres = 0;
    const std::vector<bool> isTrunk = trunkBones(rig);
    for (std::size_t bone = 0; bone < pose.size(); ++bone) {
        const Eigen::Vector3d move = ends[1][bone].translation() - ends[0][bone].translation();
        metres = std::max(metres, isTrunk[bone] ? std::hypot(move.x(), move.z()) : 0);
    }
    return metres;
}

} // namespace

void CloseLoop::apply(Library& library) const {
    const std::size_t index = steps::requireClip(library, clip);
    const SourceClip& source = library.source(index);
    constexpr double leastTravelMetres = 0.25;
    if (const double metres = trunkTravelMetres(library.assetOf(index).rig, source); metres > leastTravelMetres)
        library.addWarning(steps::placeOf(library, index) + ": closing its loop takes away " + shortNumber(metres, 3) +
                           " m of travel; to keep that, take its root motion first");
    if (const double seconds = leadInSeconds(source); seconds > 0)
        library.addWarning(steps::placeOf(library, index) + " stands still for " + shortNumber(seconds, 4) +
                           " s, so its loop hitches; trim its lead-in before closing it");
    const TimeRange whole{0, source.durationSeconds, snapFrameRate(source.fps)};
    SourceClip closed = steps::withReference(source, [&whole](const SourceClip& open) {
        SourceClip loop = steps::withoutCurves(open);
        for (const Curve& curve : open.curves)
            loop.curves.push_back(whole.toSeconds > 0 ? closedCurve(curve, whole) : curve);
        return loop;
    });
    closed.isLooping = true;
    steps::replaceClip(library, index, std::move(closed));
}

void MarkLooping::apply(Library& library) const {
    const std::size_t index = steps::requireClip(library, clip);
    SourceClip marked = library.source(index);
    marked.isLooping = true;
    steps::replaceClip(library, index, std::move(marked));
}

} // namespace posepress
