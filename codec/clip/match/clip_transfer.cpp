#include "codec/clip/match/clip_transfer.h"

#include "codec/clip/baking.h"
#include "codec/clip/match/kinship.h"
#include "codec/core/error.h"

namespace posepress {
namespace {

constexpr std::array boneChannels{Channel::Rotation, Channel::Translation, Channel::Scale};

ExactTransform undoing(const ExactTransform& transform, double* shear = nullptr) {
    const Eigen::Quaterniond back = transform.rotation.conjugate();
    return ExactTransform{.scale = transform.scale.cwiseInverse()}.times({back, back * -transform.translation}, shear);
}

bool changesNothing(const ExactTransform& transform) {
    return transform.affine().matrix().isIdentity(1e-7);
}

/// A follower's local transform is `before`, then each bone of `chain`, then `after`.
struct BoneRoute {
    ExactTransform before;
    std::vector<std::size_t> chain;
    ExactTransform after;
    double shear = 0;
    /// False if the two rigs hang the bone from different ones.
    bool exists = true;

    [[nodiscard]] bool isDirect() const {
        return exists && chain.size() == 1 && changesNothing(before) && changesNothing(after);
    }
};

BoneRoute routeOf(const Rig& followed, const Rig& follower, const RigLinks& links, std::size_t bone) {
    const BoneLink& link = links.bones[bone].value();
    BoneRoute route{{}, {}, ExactTransform::of(link.frame)};
    ExactTransform parent;
    std::optional<std::size_t> above = parentBone(follower, bone);
    for (; above && !links.bones[*above]; above = parentBone(follower, *above))
        parent = ExactTransform::of(follower.bones[*above].rest).times(parent, &route.shear);
    std::optional<std::size_t> anchor;
    if (above) {
        anchor = links.bones[*above].value().bone;
        parent = ExactTransform::of(links.bones[*above].value().frame).times(parent, &route.shear);
    }
    route.before = undoing(parent, &route.shear);

    std::optional<std::size_t> next = link.bone;
    for (; next && next != anchor; next = parentBone(followed, *next))
        route.chain.insert(route.chain.begin(), *next);
    route.exists = next == anchor && route.before.scale.allFinite();
    return route;
}

class ClipTransfer {
public:
    ClipTransfer(const SourceClip& clip, const Rig& followed, const Rig& follower)
        : clip_(clip), followed_(followed), follower_(follower), precisions_(follower) {}

    void copy(Track from, Track to) {
        Curve curve = curveOrRest(followed_, clip_, from);
        curve.track = to;
        addUnlessAtRest(std::move(curve), follower_, precisions_.of(to), curves);
    }

    void bake(BoneRoute route, std::size_t bone) {
        const std::string name = "bone '" + follower_.bones[bone].name + "'";
        if (!route.exists)
            throw Error(name + " hangs from another bone in the character than in the clips");
        ChainReader chain(followed_, clip_, route.chain);
        for (const Channel channel : boneChannels) {
            const auto valueAt = [&](double seconds, KeySide side) {
                const ExactTransform local = chain.at(seconds, side, route.before, &route.shear);
                return local.times(route.after, &route.shear).channel(channel);
            };
            const double precision = precisions_.of({channel, bone});
            addUnlessAtRest(bakeCurve({channel, bone}, chain.keyTimes(), precision, valueAt), follower_, precision,
                            curves);
        }
        // Exporters' rounding leaves scales this uneven.
        constexpr double noticeableShear = 1e-4;
        if (route.shear > noticeableShear)
            throw Error(name + " has another parent or other axes in the character than in the clips, and an uneven " +
                        "scale would shear it; export them with the same skeleton");
    }

    std::vector<Curve> curves;

private:
    const SourceClip& clip_;
    const Rig& followed_;
    const Rig& follower_;
    TrackPrecisions precisions_;
};

} // namespace

RigLinks reversed(const RigLinks& links, const Rig& followed) {
    RigLinks back;
    back.bones.resize(followed.bones.size());
    back.morphs.resize(followed.morphs.size());
    for (std::size_t bone = 0; bone < links.bones.size(); ++bone) {
        if (const std::optional<BoneLink>& link = links.bones[bone])
            back.bones[link->bone] = BoneLink{bone, undoing(ExactTransform::of(link->frame)).rounded()};
    }
    for (std::size_t morph = 0; morph < links.morphs.size(); ++morph) {
        if (const std::optional<std::size_t> link = links.morphs[morph])
            back.morphs[*link] = morph;
    }
    return back;
}

bool followsDirectly(const Rig& followed, const Rig& follower, const RigLinks& links, std::size_t bone) {
    return routeOf(followed, follower, links, bone).isDirect();
}

SourceClip transferClip(const SourceClip& clip, const Rig& followed, const Rig& follower, const RigLinks& links) {
    ClipTransfer transfer(clip, followed, follower);
    for (std::size_t bone = 0; bone < links.bones.size(); ++bone) {
        if (!links.bones[bone])
            continue;
        BoneRoute route = routeOf(followed, follower, links, bone);
        if (!route.isDirect()) {
            transfer.bake(std::move(route), bone);
            continue;
        }
        for (const Channel channel : boneChannels)
            transfer.copy({channel, route.chain.front()}, {channel, bone});
    }
    for (std::size_t morph = 0; morph < links.morphs.size(); ++morph) {
        if (const std::optional<std::size_t> link = links.morphs[morph])
            transfer.copy({Channel::Weight, *link}, {Channel::Weight, morph});
    }
    return {clip.name, clip.durationSeconds, clip.fps, std::move(transfer.curves)};
}

} // namespace posepress
