#include "codec/database/survey.h"

#include <algorithm>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

constexpr float lowShareOfHeight = 0.12F;
constexpr float unnoticedChange = 1e-3F;

struct MotionSurvey {
    std::vector<BoneHabits> bones;
    MotionFacts facts;
    std::optional<Track> changingScale;
    std::optional<Track> unevenScale;
    std::optional<Track> changingWeight;
};

bool differs(const Vec3& a, const Vec3& b) {
    return length(a - b) > unnoticedChange * length(b);
}

void countLowBones(std::span<const PlacedBone> world, const std::vector<bool>& isTrunk, std::span<BoneHabits> bones) {
    // A root may stay on the ground while the figure jumps or climbs.
    float bottom = INFINITY;
    float top = -INFINITY;
    for (std::size_t bone = 0; bone < world.size(); ++bone) {
        bottom = isTrunk[bone] ? bottom : std::min(bottom, world[bone].position.y);
        top = std::max(top, world[bone].position.y);
    }
    for (std::size_t bone = 0; bone < world.size(); ++bone)
        bones[bone].lowShare += world[bone].position.y <= bottom + (top - bottom) * lowShareOfHeight ? 1 : 0;
}

void findLostWeights(const Rig& rig, const Clip& clip, MotionSurvey& survey) {
    for (std::size_t key = 0; key < clip.weights.size() && !survey.changingWeight; ++key) {
        if (std::abs(clip.weights[key] - rig.morphs[key % clip.morphCount].restWeight) > unnoticedChange)
            survey.changingWeight = Track{Channel::Weight, key % clip.morphCount};
    }
}

MotionSurvey surveyMotion(const Rig& rig, const Clip& clip) {
    const std::span<const Transform> middle = clip.pose(clip.frameCount / 2);
    MotionSurvey survey;
    survey.bones.resize(clip.boneCount);
    survey.facts = {clip.frameCount, clip.fps, {middle.begin(), middle.end()}};
    const std::vector<bool> isTrunk = trunkBones(rig);
    std::vector<PlacedBone> world(clip.boneCount);
    for (std::size_t frame = 0; frame < clip.frameCount; ++frame) {
        const std::span<const Transform> pose = clip.pose(frame);
        placeBones(rig, pose, world);
        countLowBones(world, isTrunk, survey.bones);
        for (std::size_t bone = 0; bone < clip.boneCount; ++bone) {
            const int parent = rig.bones[bone].parent;
            const float parentScale = parent == noParent ? 1 : std::abs(world[static_cast<std::size_t>(parent)].scale);
            const Quat change = product(inverse(middle[bone].rotation), pose[bone].rotation);
            // Twice the sine of half the angle is near enough to the angle.
            const Vec3 turn = Vec3{change.x, change.y, change.z} * 2;
            BoneHabits& habits = survey.bones[bone];
            habits.turnRadians = std::max(habits.turnRadians, length(turn));
            habits.shiftMetres =
                std::max(habits.shiftMetres, length(pose[bone].translation - middle[bone].translation) * parentScale);
            habits.turnScatter[0] += turn * turn.x;
            habits.turnScatter[1] += turn * turn.y;
            habits.turnScatter[2] += turn * turn.z;
            if (differs(pose[bone].scale, middle[bone].scale)) {
                survey.changingScale = Track{Channel::Scale, bone};
                survey.facts.middlePose[bone].scale = rig.bones[bone].rest.scale;
            }
        }
    }
    for (const Bone& child : rig.bones) {
        if (child.parent == noParent)
            continue;
        const Vec3& scale = survey.facts.middlePose[static_cast<std::size_t>(child.parent)].scale;
        if (differs(scale, {scale.x, scale.x, scale.x}))
            survey.unevenScale = Track{Channel::Scale, static_cast<std::size_t>(child.parent)};
    }
    findLostWeights(rig, clip, survey);
    return survey;
}

void warnOfLosses(const MotionSource& source, std::span<const MotionSurvey> motions,
                  std::vector<std::string>& warnings) {
    const auto warn = [&](std::optional<Track> MotionSurvey::*loss, const char* what) {
        const auto hasLoss = [loss](const MotionSurvey& motion) { return (motion.*loss).has_value(); };
        const auto first = std::ranges::find_if(motions, hasLoss);
        if (first == motions.end())
            return;
        const auto motion = static_cast<std::size_t>(first - motions.begin());
        const auto others = std::ranges::count_if(motions, hasLoss) - 1;
        warnings.push_back(source.outline().assetOf(motion).file + ": in '" + source.nameOf(motion) + "'" +
                           (others > 0 ? " (and " + std::to_string(others) + " more)" : "") + ", the " +
                           describe(source.rigOf(motion), *((*first).*loss)) + what + "; 'compress' keeps it");
    };
    warn(&MotionSurvey::changingScale, " changes, but a motion database holds scales at rest");
    warn(&MotionSurvey::unevenScale, " is uneven, so a motion database follows the bones below it only roughly");
    warn(&MotionSurvey::changingWeight, " is animated, which a motion database leaves out");
}

} // namespace

void placeBones(const Rig& rig, std::span<const Transform> local, std::span<PlacedBone> world) {
    for (std::size_t bone = 0; bone < local.size(); ++bone) {
        const int parent = rig.bones[bone].parent;
        const PlacedBone above = parent == noParent ? PlacedBone{} : world[static_cast<std::size_t>(parent)];
        world[bone] = {placed(above, above.scale, local[bone]), above.scale * local[bone].scale.x};
    }
}

Survey surveyMotions(const MotionSource& source, const Work& work) {
    std::vector<MotionSurvey> motions(source.motionCount());
    source.forEach(work, [&](std::size_t motion, const Clip& clip) {
        motions[motion] = surveyMotion(source.rigOf(motion), clip);
    });

    Survey survey;
    warnOfLosses(source, motions, survey.warnings);
    survey.bones.resize(source.rigOf(0).bones.size());
    for (MotionSurvey& motion : motions) {
        survey.frameCount += motion.facts.frameCount;
        survey.motions.push_back(std::move(motion.facts));
        for (std::size_t bone = 0; bone < survey.bones.size(); ++bone) {
            BoneHabits& all = survey.bones[bone];
            const BoneHabits& one = motion.bones[bone];
            all.turnRadians = std::max(all.turnRadians, one.turnRadians);
            all.shiftMetres = std::max(all.shiftMetres, one.shiftMetres);
            all.lowShare += one.lowShare;
            for (std::size_t row = 0; row < 3; ++row)
                all.turnScatter[row] += one.turnScatter[row];
        }
    }
    for (BoneHabits& bone : survey.bones)
        bone.lowShare /= static_cast<double>(survey.frameCount);
    return survey;
}

} // namespace posepress::database
