#include "app/studio/clips/root_travel.h"

namespace posepress {
namespace {

Matrix rootMatrix(const SampledClip& sampled, runtime::Playhead playhead) {
    return runtime::toMatrix(sampled.rootPlayer(secondsAt(sampled.clip, playhead)));
}

Vec3 moved(const Matrix& matrix, const Vec3& point) {
    const Matrix product = multiply(matrix, runtime::toMatrix({.rotation = {}, .translation = point}));
    return {product.m[12], product.m[13], product.m[14]};
}

std::vector<Vec3> rootPathOf(const SampledClip& sampled) {
    const std::size_t count = std::clamp<std::size_t>(sampled.clip.frameCount, 2, maxRootPathPoints);
    std::vector<Vec3> path(count);
    for (std::size_t point = 0; point < count; ++point) {
        const double share = static_cast<double>(point) / static_cast<double>(count - 1);
        path[point] = sampled.rootPlayer(share * sampled.clip.durationSeconds()).translation;
    }
    return path;
}

} // namespace

void travel(Pose& pose, const SampledClip& sampled, runtime::Playhead playhead) {
    if (!sampled.rootPlayer)
        return;
    const Matrix root = rootMatrix(sampled, playhead);
    for (Matrix& bone : pose.world)
        bone = multiply(root, bone);
}

void showTravelling(PanePicture& picture, const SampledClip& sampled, runtime::Playhead playhead) {
    if (!sampled.rootPlayer)
        return;
    travel(picture.pose, sampled, playhead);
    if (picture.ghost)
        travel(*picture.ghost, sampled, playhead);
    const auto first = static_cast<std::uint32_t>(trailFrames(sampled.original->compressed.figures, playhead).first);
    for (std::vector<Vec3>* trail : {&picture.originalTrail, &picture.decodedTrail}) {
        for (std::uint32_t frame = first; Vec3 & point : *trail)
            point = moved(rootMatrix(sampled, {frame++}), point);
    }
    picture.rootPath = rootPathOf(sampled);
}

void showInPlace(PanePicture& picture, const SampledClip& sampled, runtime::Playhead playhead) {
    if (!sampled.rootPlayer)
        return;
    const Transform root = sampled.rootPlayer(secondsAt(sampled.clip, playhead));
    const Quat& turn = root.rotation;
    const Matrix turnBack = runtime::toMatrix({.rotation = {-turn.x, -turn.y, -turn.z, turn.w}, .translation = {}});
    picture.rootPath = rootPathOf(sampled);
    for (Vec3& point : picture.rootPath) {
        const Vec3& here = root.translation;
        point = moved(turnBack, {point.x - here.x, point.y - here.y, point.z - here.z});
    }
}

} // namespace posepress
