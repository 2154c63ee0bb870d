#include "codec/clip/match/bone_frames.h"

#include "codec/clip/geometry.h"
#include "codec/clip/match/kinship.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

using Turn = Eigen::Quaterniond;

/// A bone's space in the rest pose.
struct RestFrame {
    Turn turn = Turn::Identity();
    double scale = 1;
};

std::vector<RestFrame> restFramesOf(const Rig& rig) {
    std::vector<RestFrame> frames;
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        const std::optional<std::size_t> parent = parentBone(rig, bone);
        const RestFrame above = parent ? frames[*parent] : RestFrame();
        const Transform& rest = rig.bones[bone].rest;
        const double scale = above.scale * std::cbrt(std::abs(toEigen(rest.scale).prod()));
        const bool isUsable = scale > 1e-9 && scale < 1e9;
        frames.push_back({(above.turn * toEigen(rest.rotation)).normalized(), isUsable ? scale : above.scale});
    }
    return frames;
}

/// Where a bone has one of its children, in its own space and in that of its match.
struct ChildOffset {
    Eigen::Vector3d own;
    Eigen::Vector3d model;

    [[nodiscard]] bool pointsAlike() const { return own.normalized().dot(model.normalized()) > 0.94; }
    [[nodiscard]] double ratio() const { return own.norm() / model.norm(); }
};

double logGap(double a, double b) {
    return std::abs(std::log(a / b));
}

double middleOf(std::vector<double> values, double otherwise) {
    std::ranges::sort(values);
    return values.empty() ? otherwise : values[values.size() / 2];
}

Turn turnBetween(const Eigen::Vector3d& from, const Eigen::Vector3d& to) {
    const Eigen::Vector3d axis = from.cross(to);
    return Turn(Eigen::AngleAxisd(std::atan2(axis.norm(), from.dot(to)),
                                  axis.norm() > 1e-9 ? axis.normalized().eval() : from.unitOrthogonal().eval()));
}

/// The least change to `turn` that lays the model's furthest child on the bone's, twisted to suit the other children.
Turn aimedAtChildren(Turn turn, const std::vector<ChildOffset>& offsets) {
    const ChildOffset& furthest =
        *std::ranges::max_element(offsets, {}, [](const ChildOffset& offset) { return offset.model.norm(); });
    const Eigen::Vector3d axis = furthest.own.normalized();
    turn = turnBetween(turn * furthest.model.normalized(), axis) * turn;
    double sine = 0;
    double cosine = 0;
    for (const ChildOffset& offset : offsets) {
        const Eigen::Vector3d from = turn * offset.model.normalized();
        const Eigen::Vector3d to = offset.own.normalized();
        sine += axis.dot(from.cross(to));
        cosine += from.dot(to) - from.dot(axis) * to.dot(axis);
    }
    return std::hypot(sine, cosine) < 0.02 ? turn : Turn(Eigen::AngleAxisd(std::atan2(sine, cosine), axis)) * turn;
}

/// Rounding is no reason to touch a file's numbers.
FrameChange withoutRounding(const Turn& turn, double scale) {
    return {turn.vec().norm() < 1e-5 ? Quat{} : toQuat(turn.normalized()), logGap(scale, 1) < 1e-4 ? 1 : scale};
}

class FrameFitter {
public:
    FrameFitter(const Rig& rig, const Rig& model, const BoneMatches& matches, std::span<const BoneUse> uses)
        : rig_(rig), matches_(matches), kin_(rig, matches), own_(restFramesOf(rig)), model_(restFramesOf(model)),
          offsets_(matches.size()), limbCounts_(matches.size()), isStand_(matches.size()) {
        findOffsets(model);
        for (std::size_t bone = 0; bone < matches.size(); ++bone) {
            const std::optional<std::size_t> parent = parentBone(rig, bone);
            const bool looksLikeOne = uses[bone] == BoneUse::Unknown && limbCounts_[bone] <= 1 &&
                                      std::ranges::none_of(offsets_[bone], &ChildOffset::pointsAlike);
            isStand_[bone] =
                (!parent || isStand_[*parent]) && (!matches[bone] || uses[bone] == BoneUse::Stand || looksLikeOne);
        }
        scale_ = findScale();
        sharesAxes_ = findSharesAxes();
    }

    [[nodiscard]] FrameFit fit() const {
        FrameFit fit{{}, withoutRounding(Turn::Identity(), scale_).scale};
        // From the model's rest pose to this one, in object space.
        std::vector<Turn> posings;
        for (std::size_t bone = 0; bone < matches_.size(); ++bone) {
            const std::optional<std::size_t> parent = parentBone(rig_, bone);
            posings.push_back(parent && !isStand_[*parent] ? posings[*parent] : Turn::Identity());
            if (!matches_[bone]) {
                fit.changes.push_back({{}, parent ? fit.changes[*parent].scale : 1});
                continue;
            }
            const RestFrame& model = model_[*matches_[bone]];
            Turn turn = own_[bone].turn.conjugate() * posings[bone] * model.turn;
            if (keepsAxes(bone, parent && !isStand_[*parent] && fit.changes[*parent].turns()))
                turn = Turn::Identity();
            else if (!isStand_[bone] && !offsets_[bone].empty())
                turn = aimedAtChildren(turn, offsets_[bone]);
            posings[bone] = own_[bone].turn * turn * model.turn.conjugate();
            fit.changes.push_back(withoutRounding(turn, isStand_[bone] ? model.scale / own_[bone].scale : scale_));
            fit.hasOtherAxes = fit.hasOtherAxes || (!isStand_[bone] && fit.changes.back().turns());
        }
        return fit;
    }

private:
    void findOffsets(const Rig& model) {
        constexpr double shortestMetres = 1e-4;
        for (std::size_t bone = 0; bone < matches_.size(); ++bone) {
            const std::optional<std::size_t> parent = parentBone(rig_, bone);
            if (!parent || !matches_[bone] || !matches_[*parent])
                continue;
            const ChildOffset offset{toEigen(rig_.bones[bone].rest.translation),
                                     toEigen(model.bones[*matches_[bone]].rest.translation)};
            const bool isUsable = parentBone(model, *matches_[bone]) == matches_[*parent] &&
                                  offset.own.norm() * own_[*parent].scale > shortestMetres &&
                                  offset.model.norm() * model_[*matches_[*parent]].scale > shortestMetres;
            if (isUsable)
                offsets_[*parent].push_back(offset);
            if (isUsable || kin_.countBelow[bone] > 0)
                ++limbCounts_[*parent];
        }
    }

    /// Bones may be a little longer, or differ by just what a scale above them undoes, or be in another unit.
    [[nodiscard]] double findScale() const {
        std::vector<double> ratios;
        std::vector<double> scalesAbove;
        for (std::size_t bone = 0; bone < matches_.size(); ++bone) {
            if (!matches_[bone] || isStand_[bone])
                continue;
            scalesAbove.push_back(model_[*matches_[bone]].scale / own_[bone].scale);
            for (const ChildOffset& offset : offsets_[bone])
                ratios.push_back(offset.ratio());
        }
        const double above = middleOf(scalesAbove, 1);
        const double ratio = middleOf(ratios, above);
        const double widestGap = std::log(2.2);
        const bool isUndone = logGap(ratio, above) < logGap(ratio, 1) &&
                              logGap(ratio, above) < (logGap(above, 1) > widestGap ? widestGap : 0.05);
        return isUndone ? above : logGap(ratio, 1) < widestGap ? 1 : ratio;
    }

    [[nodiscard]] bool findSharesAxes() const {
        std::size_t count = 0;
        std::size_t alikeCount = 0;
        for (std::size_t bone = 0; bone < matches_.size(); ++bone) {
            for (const ChildOffset& offset : offsets_[bone]) {
                if (isStand_[bone] || logGap(offset.ratio(), scale_) > std::log(1.5))
                    continue;
                ++count;
                alikeCount += offset.pointsAlike() ? 1U : 0U;
            }
        }
        return 4 * alikeCount >= 3 * count;
    }

    /// Even among shared axes, a rest pose that was applied to the bones leaves some of them pointing elsewhere.
    [[nodiscard]] bool keepsAxes(std::size_t bone, bool hasTurnedParent) const {
        if (isStand_[bone])
            return kin_.countBelow[bone] == 0;
        if (!sharesAxes_ || (offsets_[bone].empty() && hasTurnedParent))
            return false;
        return offsets_[bone].empty() || std::ranges::any_of(offsets_[bone], [this](const ChildOffset& offset) {
                   return offset.pointsAlike() || logGap(offset.ratio(), scale_) > 0.05;
               });
    }

    const Rig& rig_;
    const BoneMatches& matches_;
    MatchedKin kin_;
    std::vector<RestFrame> own_;
    std::vector<RestFrame> model_;
    std::vector<std::vector<ChildOffset>> offsets_;
    /// The children that are more than a node on the bone's own joint.
    std::vector<std::size_t> limbCounts_;
    std::vector<bool> isStand_;
    double scale_ = 1;
    bool sharesAxes_ = true;
};

bool isUnevenScale(float x, float y, float z) {
    return std::max({x, y, z}) - std::min({x, y, z}) > 2e-5F * std::abs(x);
}

/// Each part of a local transform changes linearly, so this serves for tangents too.
class LocalChange {
public:
    LocalChange(const Rig& rig, std::size_t bone, std::span<const FrameChange> changes) : own_(changes[bone]) {
        if (const std::optional<std::size_t> parent = parentBone(rig, bone))
            above_ = changes[*parent];
    }

    [[nodiscard]] bool isNone() const { return own_.isNone() && above_.isNone(); }
    [[nodiscard]] Quat rotation(const Quat& value) const {
        return toQuat(toEigen(above_.turn).normalized().conjugate() * toEigen(value) * toEigen(own_.turn).normalized());
    }
    [[nodiscard]] Vec3 translation(const Vec3& value) const { return into(above_, value); }
    [[nodiscard]] Vec3 scale(const Vec3& value) const { return toVec3(toEigen(value) * (own_.scale / above_.scale)); }
    [[nodiscard]] Vec3 tip(const Vec3& value) const { return into(own_, value); }

private:
    static Vec3 into(const FrameChange& change, const Vec3& point) {
        return toVec3(toEigen(change.turn).normalized().conjugate() * toEigen(point) / change.scale);
    }

    FrameChange own_;
    FrameChange above_;
};

} // namespace

FrameFit fitFrames(const Rig& rig, const Rig& model, const BoneMatches& matches, std::span<const BoneUse> uses) {
    return FrameFitter(rig, model, matches, uses).fit();
}

bool scalesUnevenly(const Curve& curve) {
    for (std::size_t i = 0; curve.track.channel == Channel::Scale && i + 2 < curve.values.size(); i += 3) {
        if (isUnevenScale(curve.values[i], curve.values[i + 1], curve.values[i + 2]))
            return true;
    }
    return false;
}

bool scalesUnevenly(const Transform& transform) {
    return isUnevenScale(transform.scale.x, transform.scale.y, transform.scale.z);
}

void changeFrames(Rig& rig, std::span<const FrameChange> changes) {
    for (std::size_t index = 0; index < rig.bones.size(); ++index) {
        const LocalChange change(rig, index, changes);
        if (change.isNone())
            continue;
        Bone& bone = rig.bones[index];
        bone.rest = {change.rotation(bone.rest.rotation), change.translation(bone.rest.translation),
                     change.scale(bone.rest.scale)};
        if (bone.tip)
            bone.tip = change.tip(*bone.tip);
    }
}

void changeFrames(SourceClip& clip, const Rig& rig, std::span<const FrameChange> changes) {
    for (Curve& curve : clip.curves) {
        const Channel channel = curve.track.channel;
        if (channel == Channel::Weight)
            continue;
        const LocalChange change(rig, curve.track.target, changes);
        for (std::size_t i = 0; !change.isNone() && i < curve.values.size(); i += componentCount(channel)) {
            float* value = &curve.values[i];
            if (channel == Channel::Rotation) {
                const Quat turned = change.rotation({value[0], value[1], value[2], value[3]});
                std::ranges::copy(std::array{turned.x, turned.y, turned.z, turned.w}, value);
            } else {
                const Vec3 old{value[0], value[1], value[2]};
                const Vec3 changed = channel == Channel::Scale ? change.scale(old) : change.translation(old);
                std::ranges::copy(std::array{changed.x, changed.y, changed.z}, value);
            }
        }
    }
}

Transform transformOf(const FrameChange& change) {
    const auto scale = static_cast<float>(change.scale);
    return {change.turn, {}, {scale, scale, scale}};
}

} // namespace posepress
