#include "tests/support/seen_reference.h"

#include "codec/clip/shell.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

#include <random>
#include <set>

namespace posepress::testing {
namespace {

/// As glTF defines it.
TrackValue curveValueAt(const Curve& curve, double seconds) {
    const std::vector<double>& times = curve.timesSeconds;
    const std::size_t width = componentCount(curve.track.channel);
    const bool isCubic = curve.interpolation == Interpolation::Cubic;
    const auto stored = [&](std::size_t key, std::size_t part = 1) {
        Eigen::Vector4d value = Eigen::Vector4d::Zero();
        std::copy_n(&curve.values[(isCubic ? 3 * key + part : key) * width], width, value.data());
        return value;
    };
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    Eigen::Vector4d value = stored(std::max<std::size_t>(next, 1) - 1);
    if (next > 0 && next < times.size() && curve.interpolation != Interpolation::Step) {
        const double span = times[next] - times[next - 1];
        const double u = (seconds - times[next - 1]) / span;
        if (isCubic)
            value = (2 * u * u * u - 3 * u * u + 1) * value + span * (u * u * u - 2 * u * u + u) * stored(next - 1, 2) +
                    (3 * u * u - 2 * u * u * u) * stored(next) + span * (u * u * u - u * u) * stored(next, 0);
        else if (curve.track.channel == Channel::Rotation)
            value =
                Eigen::Quaterniond(value).normalized().slerp(u, Eigen::Quaterniond(stored(next)).normalized()).coeffs();
        else
            value += u * (stored(next) - value);
    }
    const Eigen::Vector4f floats =
        (curve.track.channel == Channel::Rotation ? value.normalized() : value).cast<float>();
    return {floats[0], floats[1], floats[2], floats[3]};
}

std::vector<Eigen::Vector3d> skinnedVertices(const Asset& asset, std::span<const Transform> pose,
                                             std::span<const float> weights) {
    const Mesh& mesh = asset.mesh;
    std::vector<Affine> world(pose.size());
    toWorld(asset.rig, pose, world);
    std::vector<Eigen::Vector3d> points;
    for (const Vertex& vertex : mesh.vertices)
        points.push_back(toEigen(vertex.position));
    for (std::size_t morph = 0; morph < mesh.morphOffsets.size(); ++morph) {
        for (const MorphOffset& offset : mesh.morphOffsets[morph])
            points[offset.vertex] += double{weights[morph]} * toEigen(offset.position);
    }
    std::vector<Affine> skinning;
    for (const SkinJoint& joint : mesh.joints)
        skinning.emplace_back(world[joint.bone] * toAffine(joint.inverseBind));
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Vertex& vertex = mesh.vertices[index];
        Eigen::Vector3d sum = Eigen::Vector3d::Zero();
        for (std::size_t slot = 0; slot < vertex.joints.size(); ++slot)
            sum += double{vertex.weights[slot]} * (skinning[vertex.joints[slot]] * points[index]);
        points[index] = sum;
    }
    return points;
}

double errorMmAt(const Asset& asset, const runtime::Clip& decoded, double seconds) {
    std::vector<Transform> pose;
    std::vector<float> weights;
    std::ranges::transform(asset.rig.bones, std::back_inserter(pose), &Bone::rest);
    std::ranges::transform(asset.rig.morphs, std::back_inserter(weights), &MorphTarget::restWeight);
    for (const Curve& curve : asset.clips.front().curves) {
        if (curve.track.channel == Channel::Weight)
            weights[curve.track.target] = curveValueAt(curve, seconds)[0];
        else
            setChannel(pose[curve.track.target], curve.track.channel, curveValueAt(curve, seconds));
    }
    const std::vector<Transform> played = poseAt(decoded, decoded.locate(seconds));
    const std::vector<Eigen::Vector3d> wanted = skinnedVertices(asset, pose, weights);
    const std::vector<Eigen::Vector3d> found =
        skinnedVertices(asset, played, weightsAt(decoded, decoded.locate(seconds)));
    double worstMm = referenceErrorMm(asset.rig, pose, played);
    for (std::size_t index = 0; index < wanted.size(); ++index)
        worstMm = std::max(worstMm, 1000 * (found[index] - wanted[index]).norm());
    return worstMm;
}

} // namespace

double referenceSeenMm(const Asset& asset, const runtime::Clip& decoded, std::size_t timeCount) {
    const SourceClip& source = asset.clips.front();
    std::set<double> times;
    for (const Curve& curve : source.curves)
        times.insert(curve.timesSeconds.begin(), curve.timesSeconds.end());
    for (std::size_t index = 0; index < timeCount; ++index)
        times.insert(source.durationSeconds * (static_cast<double>(index) + 0.37) / static_cast<double>(timeCount));
    // A step may come up to an instant early.
    for (const Curve& curve : source.curves) {
        for (const double seconds : curve.timesSeconds) {
            if (curve.interpolation == Interpolation::Step)
                times.erase(times.lower_bound(seconds - 5e-5), times.lower_bound(seconds));
        }
    }
    double worstMm = 0;
    for (const double seconds : times)
        worstMm = std::max(worstMm, errorMmAt(asset, decoded, seconds));
    return worstMm;
}

Asset animated(Rig rig, std::vector<Curve> curves) {
    Asset asset;
    asset.file = "figure.glb";
    asset.rig = std::move(rig);
    asset.clips = {clipOf(std::move(curves))};
    return asset;
}

Asset withSkin(Asset asset, std::size_t verticesPerBone, float radiusMetres) {
    std::minstd_rand random;
    const auto draw = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
    const auto drawVector = [&] { return Vec3{draw() * radiusMetres, draw() * radiusMetres, draw() * radiusMetres}; };
    Mesh& mesh = asset.mesh = {};
    const std::vector<Affine> world = restWorld(asset.rig);
    for (std::size_t bone = 0; bone < world.size(); ++bone) {
        mesh.joints.push_back({bone, toMatrix(world[bone].inverse())});
        const auto parent = static_cast<std::uint16_t>(std::max(asset.rig.bones[bone].parent, 0));
        for (std::size_t index = 0; index < verticesPerBone; ++index) {
            const float shared = index % 2 == 0 ? 0 : std::abs(draw()) / 2;
            mesh.vertices.push_back({toVec3(world[bone].translation() + toEigen(drawVector())),
                                     {},
                                     {static_cast<std::uint16_t>(bone), parent},
                                     {1 - shared, shared}});
        }
    }
    mesh.morphOffsets.resize(asset.rig.morphs.size());
    for (std::vector<MorphOffset>& offsets : mesh.morphOffsets) {
        for (std::uint32_t vertex = 0; vertex < mesh.vertices.size(); vertex += 3)
            offsets.push_back({vertex, drawVector(), {}});
    }
    return asset;
}

} // namespace posepress::testing
