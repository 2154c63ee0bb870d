#include "codec/io/scene/to_asset.h"

#include "codec/clip/input_limits.h"
#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace posepress {
namespace {

bool isInRange(float value) {
    return std::abs(value) <= limits::magnitude;
}

std::string describeBadValue(float value) {
    if (std::isnan(value))
        return "is not a number (NaN)";
    return std::isinf(value) ? "is infinite" : "is larger than the limit of " + shortNumber(limits::magnitude);
}

/// The first value that is out of range in a struct made of floats.
template <typename Floats>
std::optional<float> findBadValue(const Floats& floats) {
    for (const float value : std::bit_cast<std::array<float, sizeof(Floats) / sizeof(float)>>(floats))
        if (!isInRange(value))
            return value;
    return std::nullopt;
}

bool isRotation(const Quat& q) {
    return q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w > 1e-12F;
}

void checkRig(const Rig& rig) {
    for (const Bone& bone : rig.bones) {
        if (const auto bad = findBadValue(bone.rest))
            throw Error("the rest pose of bone " + inQuotes(bone.name) + " " + describeBadValue(*bad));
        if (const auto bad = findBadValue(bone.tip.value_or(Vec3{})))
            throw Error("the end of bone " + inQuotes(bone.name) + " " + describeBadValue(*bad));
        if (!isRotation(bone.rest.rotation))
            throw Error("the rest rotation of bone " + inQuotes(bone.name) + " has no length");
    }
    for (const MorphTarget& morph : rig.morphs)
        if (!isInRange(morph.restWeight))
            throw Error("the rest weight of " + inQuotes(morph.name) + " " + describeBadValue(morph.restWeight));
}

/// What is wrong with a curve, to follow the name of its track.
std::optional<std::string> findFault(const Curve& curve) {
    const std::vector<double>& times = curve.timesSeconds;
    if (times.empty())
        return "has no keys";
    if (!std::ranges::all_of(times, [](double time) { return std::isfinite(time); }))
        return "has a key whose time is NaN or infinite";
    if (const auto early = std::ranges::is_sorted_until(times); early != times.end())
        return "has keys out of order at " + shortNumber(*early) + " s";

    const bool isCubic = curve.interpolation == Interpolation::Cubic;
    const std::size_t width = componentCount(curve.track.channel);
    const std::size_t stride = width * (isCubic ? 3 : 1);
    if (curve.values.size() != times.size() * stride)
        return "has " + counted(times.size(), "key time") + " but " + counted(curve.values.size() / stride, "value");
    if (const auto bad = std::ranges::find_if_not(curve.values, isInRange); bad != curve.values.end()) {
        const std::size_t key = static_cast<std::size_t>(bad - curve.values.begin()) / stride;
        return describeBadValue(*bad) + " at " + shortNumber(times[key]) + " s";
    }
    for (std::size_t key = 0; curve.track.channel == Channel::Rotation && key < times.size(); ++key) {
        const float* q = &curve.values[key * stride + (isCubic ? width : 0)];
        if (!isRotation({q[0], q[1], q[2], q[3]}))
            return "has no length at " + shortNumber(times[key]) + " s";
    }
    return std::nullopt;
}

void checkClip(const Rig& rig, const SourceClip& clip) {
    const std::string prefix = "clip " + inQuotes(clip.name) + ": ";
    std::set<std::pair<Channel, std::size_t>> animated;
    for (const Curve& curve : clip.curves) {
        if (!animated.emplace(curve.track.channel, curve.track.target).second)
            throw Error(prefix + "the " + describe(rig, curve.track) + " is animated twice");
        if (const auto fault = findFault(curve))
            throw Error(prefix + "the " + describe(rig, curve.track) + " " + *fault);
    }
    if (!std::isfinite(clip.durationSeconds) || clip.durationSeconds < 0)
        throw Error(prefix + "it lasts " + shortNumber(clip.durationSeconds) + " s");
}

void checkMesh(const Mesh& mesh) {
    const auto check = [](const auto& floats, const char* what) {
        if (const auto bad = findBadValue(floats))
            throw Error(std::string(what) + " " + describeBadValue(*bad));
    };
    for (const Vertex& vertex : mesh.vertices) {
        check(vertex.position, "a vertex of the mesh");
        check(vertex.weights, "a skin weight");
    }
    for (const SkinJoint& joint : mesh.joints)
        check(joint.inverseBind, "an inverse bind matrix");
    for (const std::vector<MorphOffset>& offsets : mesh.morphOffsets) {
        for (const MorphOffset& offset : offsets) {
            check(offset.position, "a vertex of a morph target");
            check(offset.normal, "a normal of a morph target");
        }
    }
}

} // namespace

void checkAsset(const Asset& asset) {
    checkRig(asset.rig);
    for (const SourceClip& clip : asset.clips)
        checkClip(asset.rig, clip);
    checkMesh(asset.mesh);
}

} // namespace posepress
