#include "codec/clip/process/mirror_plan.h"

#include "codec/clip/baking.h"
#include "codec/clip/process/step_support.h"

#include <numeric>

namespace posepress {
namespace {

/// Where the bones are in a pose that should be symmetric. It need not have all of them.
struct Stance {
    std::vector<std::optional<ExactTransform>> bones;
    Eigen::Vector3d normal = Eigen::Vector3d::UnitX();
    double widthMetres = 0;
    double asymmetry = 0;
};

/// Bones that are not placed yet follow their parents as at rest.
Stance stanceOf(const Rig& rig, std::vector<std::optional<ExactTransform>> placed,
                std::span<const std::size_t> others) {
    for (std::size_t bone = 0; bone < placed.size(); ++bone) {
        if (const int parent = rig.bones[bone].parent; !placed[bone] && parent != noParent) {
            if (const auto& above = placed[static_cast<std::size_t>(parent)])
                placed[bone] = above->times(ExactTransform::of(rig.bones[bone].rest));
        }
    }
    std::vector<std::pair<Eigen::Vector3d, Eigen::Vector3d>> pairs;
    for (std::size_t bone = 0; bone < placed.size(); ++bone) {
        if (const auto& one = placed[bone], &other = placed[others[bone]]; bone < others[bone] && one && other)
            pairs.emplace_back(one->translation, other->translation);
    }
    Stance stance{std::move(placed)};
    Eigen::Vector3d across = Eigen::Vector3d::Zero();
    Eigen::Vector3d middle = Eigen::Vector3d::Zero();
    for (const auto& [one, other] : pairs) {
        across += (one - other) * (across.dot(one - other) < 0 ? -1 : 1);
        middle += (one + other) / static_cast<double>(2 * pairs.size());
        stance.widthMetres = std::max(stance.widthMetres, (one - other).norm());
    }
    if (!(stance.widthMetres > 0))
        return stance;
    // A captured skeleton's sides differ a little, and must not tilt the mirror.
    constexpr double cosineOfLeastTilt = 0.996;
    Eigen::Index axis = 0;
    stance.normal = across.normalized();
    if (stance.normal.cwiseAbs().maxCoeff(&axis) > cosineOfLeastTilt)
        stance.normal = Eigen::Vector3d::Unit(axis);
    for (const auto& [one, other] : pairs) {
        const Eigen::Vector3d mirrored = one - 2 * stance.normal * stance.normal.dot(one - middle);
        stance.asymmetry = std::max(stance.asymmetry, (mirrored - other).norm() / stance.widthMetres);
    }
    return stance;
}

Stance restStance(const Rig& rig, std::span<const std::size_t> others) {
    std::vector<std::optional<ExactTransform>> placed(rig.bones.size());
    for (std::size_t bone = 0; bone < placed.size(); ++bone) {
        if (rig.bones[bone].parent == noParent)
            placed[bone] = ExactTransform::of(rig.bones[bone].rest);
    }
    return stanceOf(rig, std::move(placed), others);
}

/// The pose in which the skin was bound. Rigid parts are bound in spaces of their own, and tell nothing.
Stance bindStance(const Rig& rig, const Mesh& mesh, std::span<const std::size_t> others) {
    std::vector<std::optional<ExactTransform>> placed(rig.bones.size());
    for (const Vertex& vertex : mesh.vertices) {
        for (std::size_t slot = 0; slot < vertex.joints.size(); ++slot) {
            if (!(vertex.weights[slot] > 0 && vertex.weights[slot] < 1))
                continue;
            const SkinJoint& joint = mesh.joints[vertex.joints[slot]];
            if (!placed[joint.bone] && toAffine(joint.inverseBind).linear().determinant() != 0)
                placed[joint.bone] = ExactTransform::of(decompose(toAffine(joint.inverseBind).inverse()));
        }
    }
    return stanceOf(rig, std::move(placed), others);
}

SignedTurn axesBetween(const ExactTransform& other, const Eigen::Vector3d& normal, const ExactTransform& own) {
    const auto frameOf = [](const ExactTransform& bone) -> Eigen::Matrix3d {
        const Eigen::Vector3d signs = bone.scale.unaryExpr([](double value) { return value < 0 ? -1.0 : 1.0; });
        return bone.rotation.toRotationMatrix() * signs.asDiagonal();
    };
    const Eigen::Matrix3d mirror = Eigen::Matrix3d::Identity() - 2 * normal * normal.transpose();
    const Eigen::Matrix3d axes = frameOf(other).transpose() * mirror * frameOf(own);
    const double sign = axes.determinant() < 0 ? -1 : 1;
    return {Eigen::Quaterniond(Eigen::Matrix3d(sign * axes)).normalized(), sign};
}

/// Each item's other, as far as pairs have settled it.
template <typename Item>
struct Pairing {
    explicit Pairing(const std::vector<Item>& all) : items(all), others(all.size()), isSettled(all.size()) {
        std::iota(others.begin(), others.end(), std::size_t{0});
    }

    /// False if the items lack a name.
    bool add(const SidePair& pair, bool mustFit) {
        const auto left = static_cast<std::size_t>(std::ranges::find(items, pair.left, &Item::name) - items.begin());
        const auto right = static_cast<std::size_t>(std::ranges::find(items, pair.right, &Item::name) - items.begin());
        if (left == items.size() || right == items.size())
            return false;
        if (!join(left, right) && mustFit && others[left] != right)
            throw Error(steps::quote(isSettled[left] ? pair.left : pair.right) + " is in two pairs");
        return true;
    }

    bool join(std::size_t one, std::size_t other) {
        if (isSettled[one] || isSettled[other])
            return false;
        std::swap(others[one], others[other]);
        isSettled[one] = isSettled[other] = true;
        return true;
    }

    const std::vector<Item>& items;
    std::vector<std::size_t> others;
    std::vector<bool> isSettled;
};

/// Two bones can swap only if their parents do, or are the same. Parents whose names tell no side are paired so.
void pairParents(const Rig& rig, Pairing<Bone>& bones) {
    const auto depthOf = [&rig](std::size_t bone) {
        std::size_t depth = 0;
        for (int above = rig.bones[bone].parent; above != noParent;
             above = rig.bones[static_cast<std::size_t>(above)].parent)
            ++depth;
        return depth;
    };
    for (std::size_t bone = rig.bones.size(); bone-- > 0;) {
        const std::size_t other = bones.others[bone];
        if (other == bone)
            continue;
        const auto parent = static_cast<std::size_t>(rig.bones[bone].parent);
        const auto otherParent = static_cast<std::size_t>(rig.bones[other].parent);
        if (depthOf(bone) != depthOf(other) ||
            (rig.bones[bone].parent != noParent && !bones.join(parent, otherParent) &&
             bones.others[parent] != otherParent))
            throw Error(
                steps::quote(rig.bones[bone].name) + " and " + steps::quote(rig.bones[other].name) +
                " cannot swap, since the bones above them differ; change the pairs, or drop the odd bone first");
    }
}

} // namespace

MirrorPlan::MirrorPlan(const Rig& rig, const Mesh& mesh, std::span<const SidePair> pairs, std::size_t chosenCount) {
    Pairing bones(rig.bones);
    Pairing morphs(rig.morphs);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        const bool isOfBones = bones.add(pairs[index], index < chosenCount);
        if (!morphs.add(pairs[index], index < chosenCount) && !isOfBones)
            throw Error("there are no two bones or morph targets named " + steps::quote(pairs[index].left) + " and " +
                        steps::quote(pairs[index].right));
    }
    if (pairs.empty())
        throw Error("no bones have names that pair left with right; give the pairs");
    pairParents(rig, bones);
    otherBones = bones.others;
    otherMorphs = morphs.others;

    const Stance rest = restStance(rig, otherBones);
    planeAxis = std::abs(rest.normal.z()) > std::abs(rest.normal.x()) ? 2 : 0;
    const Eigen::Vector3d normal = Eigen::Vector3d::Unit(planeAxis);
    plane = axesBetween({}, normal, {});
    // Many files rest in the first pose of a clip.
    constexpr double symmetricShare = 0.02;
    const Stance bind = rest.asymmetry > symmetricShare ? bindStance(rig, mesh, otherBones) : Stance();
    const bool usesBind = bind.widthMetres > 0 && bind.asymmetry < rest.asymmetry / 2;
    const Stance& stance = usesBind ? bind : rest;
    asymmetry = stance.asymmetry;

    std::vector<bool> carriesPair = bones.isSettled;
    for (std::size_t bone = rig.bones.size(); bone-- > 0;) {
        if (carriesPair[bone] && rig.bones[bone].parent != noParent)
            carriesPair[static_cast<std::size_t>(rig.bones[bone].parent)] = true;
    }
    axes.resize(rig.bones.size());
    for (std::size_t bone = 0; bone < axes.size(); ++bone) {
        const auto &own = stance.bones[bone], &other = stance.bones[otherBones[bone]];
        if (const auto parent = static_cast<std::size_t>(rig.bones[bone].parent); rig.bones[bone].parent != noParent) {
            const std::optional<ExactTransform>& above = stance.bones[parent];
            const bool isAside = !carriesPair[bone] && own && above && asymmetry <= symmetricShare &&
                                 stance.widthMetres > 0 &&
                                 std::abs(stance.normal.dot(own->translation - above->translation)) >
                                     symmetricShare * stance.widthMetres;
            if (otherBones[bone] == bone && (!axes[parent] || otherBones[parent] != parent || isAside))
                continue;
        }
        axes[bone] = own && other ? axesBetween(*other, stance.normal, *own)
                                  : axesBetween(rest.bones[otherBones[bone]].value(), normal, rest.bones[bone].value());
    }
}

} // namespace posepress
