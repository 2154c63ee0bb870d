#include "codec/clip/process/root_motion.h"

#include "codec/clip/baking.h"
#include "codec/clip/process/step_support.h"
#include "codec/clip/root_path.h"
#include "codec/clip/seen/levers.h"

#include <numbers>

namespace posepress {
namespace {

/// From the top of the rig down to the bone.
std::vector<std::size_t> lineOfDescent(const Rig& rig, std::size_t bone) {
    std::vector<std::size_t> line{bone};
    while (rig.bones[line.back()].parent != noParent)
        line.push_back(static_cast<std::size_t>(rig.bones[line.back()].parent));
    std::ranges::reverse(line);
    return line;
}

/// Follows a bone through object space. What its keys miss stays in the clip, so they need not be exact.
class RootTracer {
public:
    /// `line` leads from the top of the rig down to the bone.
    RootTracer(const Rig& rig, const SourceClip& clip, std::span<const std::size_t> line) : chain_(rig, clip, line) {
        ExactTransform rest;
        for (const std::size_t bone : line)
            rest = rest.times(ExactTransform::of(rig.bones[bone].rest));
        fromRest_ = rest.rotation.conjugate();
        samples_.push_back(sampleAt(0, KeySide::After));
        for (const double seconds : chain_.keyTimes().subspan(1)) {
            reach(sampleAt(seconds, KeySide::Before), 0);
            const Sample after = sampleAt(seconds, KeySide::After);
            if (after.position != samples_.back().position || after.turn.coeffs() != samples_.back().turn.coeffs())
                samples_.push_back(after);
        }
    }

    [[nodiscard]] std::vector<RootKey> keys(const RootAxes& axes) const {
        const std::vector<double> headings = headingsRadians();
        std::vector<RootKey> keys;
        for (std::size_t index = 0; index < samples_.size(); ++index) {
            const Eigen::Vector3d& position = samples_[index].position;
            const RootKey key{samples_[index].seconds,
                              {axes.x ? position.x() : 0, axes.y ? position.y() - samples_.front().position.y() : 0,
                               axes.z ? position.z() : 0},
                              axes.yaw ? headings[index] : 0};
            if (keys.size() > 1 && liesBetween(keys.back(), keys[keys.size() - 2], key))
                keys.pop_back();
            keys.push_back(key);
        }
        if (keys.size() == 2 && isSamePlace(keys[0], keys[1]))
            keys.pop_back();
        return keys;
    }

private:
    /// A file format that blends rotations needs keys less than half a turn apart.
    static constexpr double widestTurnRadians = 1.5;

    struct Sample {
        double seconds;
        Eigen::Vector3d position;
        /// From the rest pose, in object space.
        Eigen::Quaterniond turn;
    };

    static bool isSamePlace(const RootKey& a, const RootKey& b) {
        constexpr double rounding = 2e-7;
        return (Eigen::Vector3d(a.positionMetres.data()) - Eigen::Vector3d(b.positionMetres.data())).norm() <=
                   rounding &&
               std::abs(a.headingRadians - b.headingRadians) <= rounding;
    }

    static bool liesBetween(const RootKey& key, const RootKey& before, const RootKey& after) {
        return isSamePlace(key, rootAt(std::array{before, after}, key.seconds)) &&
               std::abs(after.headingRadians - before.headingRadians) < widestTurnRadians;
    }

    Sample sampleAt(double seconds, KeySide side) {
        const ExactTransform world = chain_.at(seconds, side);
        return {seconds, world.translation, world.rotation * fromRest_};
    }

    void reach(const Sample& end, int depth) {
        constexpr double allowedMetres = 2e-4;
        constexpr double allowedRadians = 2e-3;
        constexpr int mostHalvings = 8;
        const Sample start = samples_.back();
        const auto strays = [&](double share) {
            const Sample real = sampleAt(std::lerp(start.seconds, end.seconds, share), KeySide::After);
            return (real.position - (start.position + share * (end.position - start.position))).norm() >
                       allowedMetres ||
                   real.turn.angularDistance(start.turn.slerp(share, end.turn)) > allowedRadians;
        };
        if (depth < mostHalvings && end.seconds - start.seconds > 2e-3 &&
            (start.turn.angularDistance(end.turn) > widestTurnRadians / 2 || strays(1.0 / 3) || strays(2.0 / 3))) {
            reach(sampleAt((start.seconds + end.seconds) / 2, KeySide::After), depth + 1);
            return reach(end, depth + 1);
        }
        samples_.push_back(end);
    }

    /// The part of each turn that is about Y. A body that is upside down has none, so a flip is bridged.
    [[nodiscard]] std::vector<double> headingsRadians() const {
        std::vector<double> headings(samples_.size());
        std::optional<std::size_t> known;
        for (std::size_t index = 0; index < samples_.size(); ++index) {
            const Eigen::Quaterniond& turn = samples_[index].turn;
            const double before = known ? headings[*known] : 0;
            // The cosine of half of a tilt by 120 degrees.
            if (std::hypot(turn.y(), turn.w()) < 0.5) {
                headings[index] = before;
                continue;
            }
            headings[index] =
                before + std::remainder(2 * std::atan2(turn.y(), turn.w()) - before, 2 * std::numbers::pi);
            for (std::size_t bridged = known ? *known + 1 : 0; bridged < index; ++bridged) {
                const double share =
                    known ? static_cast<double>(bridged - *known) / static_cast<double>(index - *known) : 1;
                headings[bridged] = std::lerp(before, headings[index], share);
            }
            known = index;
        }
        return headings;
    }

    ChainReader chain_;
    Eigen::Quaterniond fromRest_;
    std::vector<Sample> samples_;
};

/// Bones above the travelling one that stand still and move no vertex, such as an armature's node, only place the
/// character, and so go with it. Were they to stay behind, the travel would remain in the tracks below them, and no two
/// clips could be blended. Gives their places in object space, and nothing for other bones.
std::vector<std::optional<Affine>> findCarriers(const Rig& rig, const SourceClip& clip, std::size_t bone,
                                                const std::vector<bool>& isSkinned) {
    constexpr double rounding = 1e-5;
    std::vector<std::optional<Affine>> carriers(rig.bones.size());
    Affine world = Affine::Identity();
    for (const std::size_t above : lineOfDescent(rig, bone)) {
        const auto moves = [&](Channel channel) {
            const Curve* curve = findCurve(clip, {channel, above});
            return curve != nullptr && !isConstant(*curve) && !staysWithin(*curve, bakingPrecision);
        };
        const ExactTransform local = BoneReader(rig, clip, above).at(0);
        const Eigen::Vector3d scale = local.scale.cwiseAbs();
        if (above == bone || (!isSkinned.empty() && isSkinned[above]) || moves(Channel::Rotation) ||
            moves(Channel::Translation) || moves(Channel::Scale) ||
            !(scale.minCoeff() > (1 - rounding) * scale.maxCoeff()))
            break;
        carriers[above] = world = world * local.affine();
    }
    return carriers;
}

/// Takes the root motion out of a bone whose parent stands still at `parent`.
void addInPlaceCurves(const Rig& rig, const SourceClip& clip, std::size_t bone, const Affine& parent,
                      SourceClip& inPlace) {
    const std::vector<RootKey>& keys = inPlace.rootMotion;
    const Affine toParent = parent.inverse();
    const Eigen::Vector3d up = toParent.linear().col(1).normalized() * (parent.linear().determinant() < 0 ? -1 : 1);
    const TrackPrecisions precisions(rig);
    for (const Channel channel : {Channel::Rotation, Channel::Translation}) {
        const Track track{channel, bone};
        TrackReader reader(rig, clip, track);
        std::vector<double> times;
        reader.addKeyTimes(times);
        std::ranges::transform(keys, std::back_inserter(times), &RootKey::seconds);
        const auto valueAt = [&](double seconds, KeySide side) {
            const RootKey root = (side == KeySide::Before ? rootComingTo : rootAt)(keys, seconds);
            const CurveValue value = reader.at(seconds, side);
            if (channel == Channel::Rotation)
                return valueOf(Eigen::AngleAxisd(-root.headingRadians, up) * rotationOfValue(value));
            const Eigen::Vector3d offset = parent * vectorOfValue(value) - Eigen::Vector3d(root.positionMetres.data());
            return valueOf(Eigen::Vector3d(
                toParent * (Eigen::AngleAxisd(-root.headingRadians, Eigen::Vector3d::UnitY()) * offset)));
        };
        std::erase_if(inPlace.curves, [track](const Curve& curve) { return curve.track == track; });
        const double precision = precisions.of(track);
        addUnlessAtRest(bakeCurve(track, distinctTimes(std::move(times), clip.durationSeconds), precision, valueAt),
                        rig, precision, inPlace.curves);
    }
}

SourceClip withRootMotion(const Rig& rig, const SourceClip& clip, std::size_t bone, const RootAxes& axes,
                          const std::vector<bool>& isSkinned) {
    SourceClip inPlace = clip;
    inPlace.rootMotion = RootTracer(rig, clip, lineOfDescent(rig, bone)).keys(axes);
    const std::vector<std::optional<Affine>> carriers = findCarriers(rig, clip, bone, isSkinned);
    for (std::size_t each = 0; each < rig.bones.size(); ++each) {
        const int parent = rig.bones[each].parent;
        const std::optional<Affine> above =
            parent == noParent ? Affine::Identity() : carriers[static_cast<std::size_t>(parent)];
        if (above && !carriers[each])
            addInPlaceCurves(rig, clip, each, *above, inPlace);
    }
    return inPlace;
}

} // namespace

void ExtractRootMotion::apply(Library& library) const {
    const std::size_t index = steps::requireBone(library, bone);
    if (axes == RootAxes{false, false, false, false})
        throw Error("it takes no axis");
    const std::vector<bool> isSkinned = steps::skinnedBones(library);
    std::vector<std::size_t> chosen = steps::requireClips(library, clips);
    const auto hasRootMotion = [&](std::size_t clip) { return !library.source(clip).rootMotion.empty(); };
    if (clips.empty() && !std::ranges::all_of(chosen, hasRootMotion))
        std::erase_if(chosen, hasRootMotion);
    for (const std::size_t clip : chosen) {
        if (hasRootMotion(clip))
            throw Error(steps::placeOf(library, clip) + " has root motion already");
        const Rig& rig = library.assetOf(clip).rig;
        steps::replaceClip(library, clip, steps::withReference(library.source(clip), [&](const SourceClip& source) {
                               return withRootMotion(rig, source, index, axes, isSkinned);
                           }));
    }
}

std::string likelyRootMotionBone(const Library& library) {
    const Rig& rig = library.assets().front().rig;
    const std::vector<bool> isTrunk = trunkBones(rig);
    const TrackPrecisions precisions(rig);
    std::vector<std::size_t> childCounts(rig.bones.size());
    for (const Bone& bone : rig.bones) {
        if (bone.parent != noParent)
            ++childCounts[static_cast<std::size_t>(bone.parent)];
    }
    std::optional<std::size_t> firstFork;
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        const Track track{Channel::Translation, bone};
        constexpr double leastTravelMetres = 0.01;
        const double leastTravel = leastTravelMetres / bakingPrecision * precisions.of(track);
        for (std::size_t clip = 0; isTrunk[bone] && clip < library.clipCount(); ++clip) {
            const Curve* curve = findCurve(library.source(clip), track);
            if (curve != nullptr && !isConstant(*curve) && !staysWithin(*curve, leastTravel))
                return rig.bones[bone].name;
        }
        if (isTrunk[bone] && childCounts[bone] > 1 && !firstFork)
            firstFork = bone;
    }
    return rig.bones[firstFork.value_or(0)].name;
}

} // namespace posepress
