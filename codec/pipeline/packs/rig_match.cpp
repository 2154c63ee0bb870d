#include "codec/pipeline/packs/rig_match.h"

#include "codec/clip/geometry.h"
#include "codec/clip/match/kinship.h"

namespace posepress {
namespace {

class RigAdapter {
public:
    RigAdapter(PosePlayer player, const Rig& from, const Rig& to)
        : player_(std::move(player)), from_(from), to_(to), matches_(matchRows(to, from)), pose_(from.bones.size()),
          weights_(from.morphs.size()), fromWorld_(from.bones.size()), toWorld_(to.bones.size()) {
        for (std::size_t bone = 0; bone < to.bones.size(); ++bone) {
            hasOtherParent_.push_back(matches_[bone] && !hasSameParent(bone));
        }
        needsWorld_ = std::ranges::count(hasOtherParent_, true) > 0;
    }

    void operator()(double seconds, std::span<Transform> pose, std::span<float> weights) {
        player_(seconds, pose_, weights_);
        for (std::size_t bone = 0; bone < pose.size(); ++bone)
            pose[bone] = matches_[bone] ? pose_[*matches_[bone]] : to_.bones[bone].rest;
        for (std::size_t morph = 0; morph < weights.size(); ++morph) {
            const std::optional<std::size_t> row = matches_[pose.size() + morph];
            weights[morph] = row ? weights_[*row - pose_.size()] : to_.morphs[morph].restWeight;
        }
        if (needsWorld_)
            keepPlaces(pose);
    }

private:
    [[nodiscard]] bool hasSameParent(std::size_t bone) const {
        const int parent = to_.bones[bone].parent;
        const int otherParent = from_.bones[*matches_[bone]].parent;
        if (parent == noParent || otherParent == noParent)
            return parent == otherParent;
        return matches_[static_cast<std::size_t>(parent)] == static_cast<std::size_t>(otherParent);
    }

    void keepPlaces(std::span<Transform> pose) {
        toWorld(from_, pose_, fromWorld_);
        for (std::size_t bone = 0; bone < pose.size(); ++bone) {
            const std::optional<std::size_t> parent = parentBone(to_, bone);
            const Affine above = parent ? toWorld_[*parent] : Affine::Identity();
            // Nothing can be placed under a parent that is scaled to nothing.
            if (hasOtherParent_[bone] && above.linear().determinant() != 0)
                pose[bone] = decompose(above.inverse() * fromWorld_[*matches_[bone]]);
            toWorld_[bone] = above * toAffine(pose[bone]);
        }
    }

    PosePlayer player_;
    Rig from_;
    Rig to_;
    BoneMatches matches_;
    std::vector<bool> hasOtherParent_;
    bool needsWorld_ = false;
    std::vector<Transform> pose_;
    std::vector<float> weights_;
    std::vector<Affine> fromWorld_;
    std::vector<Affine> toWorld_;
};

bool hasSameRows(const Rig& a, const Rig& b) {
    return std::ranges::equal(a.bones, b.bones, {}, &Bone::name, &Bone::name) &&
           std::ranges::equal(a.bones, b.bones, {}, &Bone::parent, &Bone::parent) &&
           std::ranges::equal(a.morphs, b.morphs, {}, &MorphTarget::name, &MorphTarget::name);
}

} // namespace

BoneMatches matchRows(const Rig& rig, const Rig& other) {
    BoneMatches matches = matchNames(rig, other);
    for (const MorphTarget& morph : rig.morphs) {
        const auto same = std::ranges::find(other.morphs, morph.name, &MorphTarget::name);
        matches.emplace_back();
        if (same != other.morphs.end())
            matches.back() = other.bones.size() + static_cast<std::size_t>(same - other.morphs.begin());
    }
    return matches;
}

PosePlayer onRig(PosePlayer player, const Rig& from, const Rig& to) {
    if (!player || hasSameRows(from, to))
        return player;
    return RigAdapter(std::move(player), from, to);
}

} // namespace posepress
