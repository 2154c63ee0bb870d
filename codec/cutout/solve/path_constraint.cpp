#include "codec/cutout/solve/measured_spline.h"

#include <numeric>

namespace posepress::cutout {
namespace {

using Path = PathConstraint;

/// Bones and gaps that are shorter have no direction.
constexpr double shortestPx = 1e-5;

/// From each bone's place on the path to the next one's.
std::vector<double> gapsOf(const Constraint& constraint, double spacing, double pathPx, const PosedRig& rig) {
    const auto& path = std::get<Path>(constraint.kind);
    std::vector<double> gaps;
    for (const std::size_t bone : constraint.bones) {
        const double restPx = rig.armature().bones[bone].tipPx;
        const double scale = restPx < shortestPx ? 1 : rig.world(bone).linear().col(0).norm();
        if (path.gaps == Path::Gaps::ShareOfPath)
            gaps.push_back(spacing * pathPx);
        else if (path.gaps == Path::Gaps::Proportional)
            gaps.push_back(restPx * scale);
        else
            gaps.push_back((spacing + (path.gaps == Path::Gaps::BoneLengths ? restPx : 0)) * scale);
    }
    if (path.gaps == Path::Gaps::Proportional) {
        // Along tangents the last bone sits on the end, where in a chain its tip does.
        const double sum = std::accumulate(gaps.begin(), gaps.end() - (path.turning == Path::Turning::Tangent), 0.0);
        for (double& gap : gaps)
            gap *= sum > 0 ? spacing * pathPx / sum : 0;
    }
    return gaps;
}

} // namespace

void followPath(const Constraint& constraint, const Constraint::Values& values, const Spline& spline,
                std::span<const Point> points, PosedRig& rig) {
    const Point moveMix(values[Path::MixX], values[Path::MixY]);
    const double turnMix = values[Path::MixRotation];
    if (turnMix == 0 && moveMix == Point::Zero())
        return;
    const auto& path = std::get<Path>(constraint.kind);
    const MeasuredSpline measured(spline, points);
    const std::vector<double> gaps = gapsOf(constraint, values[Path::Spacing], measured.lengthPx(), rig);
    const double offset =
        path.rotation * signOf(rig.world(rig.armature().imageSlots[path.slot].bone).linear().determinant());
    const bool isLinked = path.turning == Path::Turning::Chain && path.rotation == 0;

    double distancePx = values[Path::Position] * (path.isPositionAShare ? measured.lengthPx() : 1);
    MeasuredSpline::Place place = measured.at(distancePx);
    for (std::size_t index = 0; index < gaps.size(); ++index) {
        const std::size_t bone = constraint.bones[index];
        MeasuredSpline::Place next = measured.at(distancePx += gaps[index]);
        const Point chord = next.point - place.point;
        Affine world = rig.world(bone);
        world.translation() += (place.point - world.translation()).cwiseProduct(moveMix);

        const double lengthPx = world.linear().col(0).norm() * rig.armature().bones[bone].tipPx;
        if (path.turning == Path::Turning::ScaledChain && lengthPx >= shortestPx)
            world.linear().col(0) *= std::lerp(1.0, chord.norm() / lengthPx, turnMix);
        const bool followsChord = path.turning != Path::Turning::Tangent && std::abs(gaps[index]) >= shortestPx;
        const double heading = angleOf(followsChord ? chord : place.direction);
        const double turn = wrapped(heading + offset - angleOf(world.linear().col(0)));
        world.linear() = turnBy(turn * turnMix) * world.linear();
        rig.setWorld(bone, world);

        // Links stay joined, even where that takes them off the path.
        if (isLinked)
            next.point += (turnBy(heading).col(0) * lengthPx - chord) * turnMix;
        place = next;
    }
}

} // namespace posepress::cutout
