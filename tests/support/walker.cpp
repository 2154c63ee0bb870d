#include "tests/support/walker.h"

#include <posepress/format/motion_math.h>

#include <array>
#include <random>
#include <span>

namespace posepress::testing {
namespace {

using namespace runtime::format;
using namespace runtime::format::motion;

constexpr float boneMetres = 0.42F;
constexpr float hipMetres = 0.09F;
constexpr float ankleMetres = 0.08F;
constexpr float plantedShare = 0.6F;

enum BoneIndex : std::size_t { Hips, Spine, Head, LeftThigh };
/// Each side has three bones of a leg, and then four of an arm.
constexpr std::size_t legBones = 3;
constexpr std::size_t sideBones = 7;

Rig walkerRig(float size) {
    Rig rig;
    const auto add = [&](const std::string& name, int parent, const Vec3& offset,
                         std::optional<Vec3> tip = std::nullopt) {
        rig.bones.push_back({name, parent, {{}, offset * size}, tip ? std::optional(*tip * size) : std::nullopt});
        return static_cast<int>(rig.bones.size()) - 1;
    };
    add("hips", noParent, {0, 2 * boneMetres + ankleMetres, 0});
    add("spine", Hips, {0, 0.2F, 0});
    add("head", Spine, {0, 0.4F, 0}, Vec3{0, 0.2F, 0});
    for (const auto& [side, sign] : {std::pair<std::string, float>{"l", 1}, {"r", -1}}) {
        const int shin = add(side + "Shin", add(side + "Thigh", Hips, {sign * hipMetres, 0, 0}), {0, -boneMetres, 0});
        add(side + "Foot", shin, {0, -boneMetres, 0}, Vec3{0, -ankleMetres, 0.15F});
        const int elbow = add(side + "Elbow", add(side + "Shoulder", Spine, {sign * 0.2F, 0.3F, 0}), {0, -0.28F, 0});
        add(side + "Finger", add(side + "Hand", elbow, {0, -0.25F, 0}), {0, -0.08F, 0});
    }
    return rig;
}

class Gait {
public:
    explicit Gait(unsigned seed)
        : random_(seed), strideSeconds_(draw(0.9F, 1.3F)), speed_(draw(0.4F, 0.75F)), heading_(draw(-3, 3)),
          bend_(draw(0.05F, 0.3F)) {
        for (auto& wave : waves_)
            wave = {draw(0.05F, 0.35F), draw(0.5F, 5), draw(0, 6)};
    }

    void pose(float seconds, float size, std::span<Transform> pose) const {
        const Placement hips{facingAt(seconds), pathAt(seconds) + Vec3{0, hipsHeightAt(seconds), 0}};
        pose[Hips] = {hips.rotation, hips.position * size};
        std::size_t wave = 0;
        const auto sway = [&] {
            const auto next = [&] {
                const auto& [height, rate, phase] = waves_.at(wave++);
                return height * std::sin(rate * seconds + phase);
            };
            return rotationOf(Vec3{next(), next(), next()});
        };
        pose[Spine].rotation = sway();
        pose[Head].rotation = sway();
        for (std::size_t side = 0; side < 2; ++side) {
            const std::span<Transform> limb = pose.subspan(LeftThigh + side * sideBones, sideBones);
            const Placement foot = footAt(seconds, side);
            const Vec3 reach = rotated(inverse(hips.rotation), foot.position - hips.position) -
                               Vec3{side == 0 ? hipMetres : -hipMetres, 0, 0};
            const float bend = std::acos(std::min(length(reach) / (2 * boneMetres), 1.0F));
            limb[0].rotation = product(rotationBetween({0, -1, 0}, reach), rotationOf({-bend, 0, 0}));
            limb[1].rotation = rotationOf({2 * bend, 0, 0});
            limb[2].rotation =
                product(inverse(product(hips.rotation, product(limb[0].rotation, limb[1].rotation))), foot.rotation);
            for (std::size_t arm = legBones; arm + 1 < sideBones; ++arm)
                limb[arm].rotation = sway();
        }
    }

private:
    float draw(float low, float high) { return low + (high - low) * static_cast<float>(random_() % 1000) / 1000; }

    [[nodiscard]] Quat facingAt(float seconds) const { return rotationOf({0, heading_ + bend_ * seconds, 0}); }
    [[nodiscard]] Vec3 pathAt(float seconds) const { return rotated(facingAt(seconds), {-speed_ / bend_, 0, 0}); }

    [[nodiscard]] Placement footAt(float seconds, std::size_t side) const {
        const float strides = seconds / strideSeconds_ + 0.5F * static_cast<float>(side);
        const float swing = std::max(0.0F, (strides - std::floor(strides) - plantedShare) / (1 - plantedShare));
        const float printSeconds =
            (std::floor(strides) + 1 - fade(swing) + plantedShare / 2 - 0.5F * static_cast<float>(side)) *
            strideSeconds_;
        const Vec3 beside{side == 0 ? hipMetres : -hipMetres, ankleMetres + 0.1F * fade(2 * swing - 1), 0};
        return {facingAt(printSeconds), pathAt(printSeconds) + rotated(facingAt(printSeconds), beside)};
    }

    /// Highest over a planted foot, and low enough to reach both ends of a step.
    [[nodiscard]] float hipsHeightAt(float seconds) const {
        const float furthest = speed_ * strideSeconds_ * plantedShare / 2 * 1.25F;
        const float leg = 2 * boneMetres * 0.995F;
        const float dip = leg - std::sqrt(leg * leg - furthest * furthest);
        return ankleMetres + leg - dip * (1 - std::cos(4 * pi * (seconds / strideSeconds_ - plantedShare / 2))) / 2;
    }

    std::mt19937 random_;
    float strideSeconds_;
    float speed_;
    float heading_;
    float bend_;
    std::array<std::array<float, 3>, 24> waves_ = {};
};

} // namespace

Asset walker(const Walk& walk) {
    Asset asset;
    asset.file = walk.name + ".bvh";
    asset.rig = walkerRig(walk.size);
    SourceClip& clip = asset.clips.emplace_back(
        SourceClip{walk.name, static_cast<double>(walk.frameCount - 1) / walk.fps, walk.fps, {}});
    std::vector<Transform> pose;
    for (const Bone& bone : asset.rig.bones) {
        clip.curves.push_back({{Channel::Rotation, pose.size()}, Interpolation::Linear, {}, {}});
        pose.push_back(bone.rest);
    }
    clip.curves.push_back({{Channel::Translation, Hips}, Interpolation::Linear, {}, {}});

    const Gait gait(walk.seed);
    for (std::size_t frame = 0; frame < walk.frameCount; ++frame) {
        const double seconds = static_cast<double>(frame) / walk.fps;
        gait.pose(static_cast<float>(seconds), walk.size, pose);
        for (Curve& curve : clip.curves) {
            const auto& [q, v, scale] = pose[curve.track.target];
            curve.timesSeconds.push_back(seconds);
            if (curve.track.channel == Channel::Rotation)
                curve.values.insert(curve.values.end(), {q.x, q.y, q.z, q.w});
            else
                curve.values.insert(curve.values.end(), {v.x, v.y, v.z});
        }
    }
    return asset;
}

} // namespace posepress::testing
