#include "codec/analysis/problems.h"

#include "codec/analysis/decoding_poses.h"
#include "codec/analysis/timing_problems.h"
#include "codec/analysis/worst_case.h"
#include "codec/skeletal/seen_judge.h"

namespace posepress {
namespace {

using Eigen::Vector3d;

/// Below this, nothing is worth a line in the list.
constexpr double leastProblemMm = 0.01;

runtime::Playhead at(std::size_t frame) {
    return {static_cast<std::uint32_t>(frame)};
}

/// One joint over time.
struct JointTrace {
    std::vector<float> heightsMetres;
    /// From the original joint to the decoded one, along the ground.
    std::vector<Eigen::Vector2f> driftsMetres;
};

struct Traces {
    std::vector<JointTrace> joints;
    /// Half the distance of a shell point's error from the middle of its errors at the frames on either side. For a
    /// point that hops to and fro, that is how far it goes each way.
    WorstCase jitter{ProblemKind::Jitter};
};

Traces trace(const Decoding& decoding, std::span<const Shell> boneShells, const std::vector<bool>& movesSkin,
             const Work& work) {
    Traces traces{std::vector<JointTrace>(boneShells.size())};
    PosePair poses(decoding.rig);
    std::vector<std::array<Eigen::Matrix3d, 2>> earlier(boneShells.size());
    for (std::size_t frame = 0; frame < decoding.original.frameCount; ++frame) {
        work.throwIfCancelled();
        loadPoses(decoding, frame, poses);
        for (std::size_t bone = 0; bone < boneShells.size(); ++bone) {
            const Vector3d joint = poses.originalWorld[bone].translation();
            const Vector3d drift = poses.decodedWorld[bone].translation() - joint;
            traces.joints[bone].heightsMetres.push_back(static_cast<float>(joint.y()));
            traces.joints[bone].driftsMetres.emplace_back(drift.x(), drift.z());

            const Eigen::Matrix3d offsets = poses.shellOffsets(bone, boneShells[bone]);
            auto& [last, secondLast] = earlier[bone];
            if (frame >= 2 && movesSkin[bone])
                traces.jitter.consider(bone, at(frame - 1),
                                       (last - (secondLast + offsets) / 2).colwise().norm().maxCoeff() / 2);
            secondLast = frame > 0 ? last : offsets;
            last = offsets;
        }
    }
    return traces;
}

/// A foot is a joint of a limb that comes near the lowest point of the clip. It is planted while it stays at its own
/// lowest for a tenth of a second, whether the character travels or walks on the spot. It slides by as much as its
/// error changes in that time.
Problem worstFootSlide(const Decoding& decoding, std::span<const JointTrace> joints, const std::vector<bool>& isTrunk,
                       const std::vector<bool>& movesSkin) {
    float floor = HUGE_VALF;
    float top = -HUGE_VALF;
    std::vector<float> lowest;
    for (std::size_t bone = 0; bone < joints.size(); ++bone) {
        const auto [low, high] =
            std::minmax_element(joints[bone].heightsMetres.begin(), joints[bone].heightsMetres.end());
        lowest.push_back(*low);
        floor = isTrunk[bone] ? floor : std::min(floor, *low);
        top = std::max(top, *high);
    }
    const float footBand = 0.1F * (top - floor);
    const float plantedBand = 0.015F * (top - floor);
    const auto leastFrames = static_cast<std::size_t>(std::max(1.0F, std::round(0.1F * decoding.original.fps)));

    WorstCase slide(ProblemKind::FootSlide);
    for (std::size_t bone = 0; bone < joints.size(); ++bone) {
        if (isTrunk[bone] || !movesSkin[bone] || !(lowest[bone] - floor < footBand))
            continue;
        const auto& [heights, drifts] = joints[bone];
        for (std::size_t first = 0, end = 0; first < heights.size(); first = ++end) {
            while (end < heights.size() && heights[end] - lowest[bone] <= plantedBand)
                ++end;
            for (std::size_t frame = first; frame < end && end - first > leastFrames; ++frame)
                slide.consider(bone, at(frame), (drifts[frame] - drifts[first]).norm());
        }
    }
    return slide.problem;
}

/// The jump from the last frame back to the first, root motion aside, if the original ends about where it began.
Problem worstLoopPop(const Decoding& decoding, std::span<const Shell> boneShells, const std::vector<bool>& isTrunk,
                     const std::vector<bool>& movesSkin) {
    const std::size_t lastFrame = decoding.original.frameCount - 1;
    PosePair first(decoding.rig);
    PosePair middle(decoding.rig);
    PosePair last(decoding.rig);
    loadPoses(decoding, 0, first);
    loadPoses(decoding, lastFrame / 3, middle);
    loadLocalPoses(decoding, lastFrame, last);
    for (std::size_t bone = 0; bone < boneShells.size(); ++bone) {
        constexpr double leastTravelMetres = 0.01;
        if (isTrunk[bone] && (first.originalWorld[bone].linear() *
                              (toEigen(last.original[bone].translation) - toEigen(first.original[bone].translation)))
                                     .norm() > leastTravelMetres) {
            last.original[bone].translation = first.original[bone].translation;
            last.decoded[bone].translation = first.decoded[bone].translation;
        }
    }
    last.findWorld(decoding.rig);

    WorstCase pop(ProblemKind::LoopPop);
    double originalGapMetres = 0;
    double moveMetres = 0;
    for (std::size_t bone = 0; bone < boneShells.size(); ++bone) {
        const Shell& shell = boneShells[bone];
        originalGapMetres =
            std::max(originalGapMetres, shellErrorMetres(first.originalWorld[bone], last.originalWorld[bone], shell));
        moveMetres =
            std::max(moveMetres, shellErrorMetres(first.originalWorld[bone], middle.originalWorld[bone], shell));
        if (movesSkin[bone])
            pop.consider(bone, at(lastFrame),
                         shellErrorMetres(first.decodedWorld[bone], last.decodedWorld[bone], shell));
    }
    constexpr double widestSeamMetres = 0.01;
    const bool isLoop = originalGapMetres <= std::min(widestSeamMetres, moveMetres / 10);
    return isLoop ? pop.problem : Problem{ProblemKind::LoopPop};
}

Problem worstOverLimit(const ErrorMap& errors, std::span<const double> limits) {
    Problem worst;
    for (std::size_t cell = 0; cell < errors.errorsMm.size(); ++cell) {
        const std::size_t row = cell % errors.rowCount;
        if (errors.errorsMm[cell] > std::max(limits[row], worst.sizeMm))
            worst = {ProblemKind::LargestError, row, at(cell / errors.rowCount), errors.errorsMm[cell]};
    }
    return worst;
}

/// The others are changes of the error, which can be twice a tolerance that holds.
bool isDistanceFromOriginal(ProblemKind kind) {
    return kind == ProblemKind::LargestError || kind == ProblemKind::BetweenFrames || kind == ProblemKind::Resampling;
}

} // namespace

double visibleErrorMm(const Rig& rig, const Clip& clip) {
    constexpr double screenLines = 1080;
    const std::shared_ptr<const Body> body = bodyOf(rig, clip);
    const std::vector<Affine> world = restWorld(rig);
    Eigen::AlignedBox3d box;
    for (const Vertex& vertex : body->mesh().vertices) {
        const SkinJoint& joint = body->mesh().strongestJoint(vertex);
        box.extend(world[joint.bone] * (toAffine(joint.inverseBind) * toEigen(vertex.position)));
    }
    // The screen is 16 by 9, and the figure may face any way.
    const Vector3d size = box.sizes();
    return std::max(1000 * std::max(size.y(), std::max(size.x(), size.z()) * 9 / 16) / screenLines, leastProblemMm);
}

std::vector<Problem> findProblems(const Decoding& decoding, const ErrorMap& errors, const Work& work) {
    const std::vector<Shell> boneShells = shellsOf(decoding);
    const std::vector<bool> isTrunk = trunkBones(decoding.rig);
    const std::shared_ptr<const Body> body = bodyOf(decoding.rig, decoding.original);
    // A stand-in has no triangles, and does not tell which bones the real skin needs.
    const std::vector<bool> movesSkin = body->mesh().indices.empty()
                                            ? std::vector(decoding.rig.bones.size(), true)
                                            : bonesThatMoveVertices(decoding.rig, body->mesh());
    const Traces traces = trace(decoding, boneShells, movesSkin, work);
    const bool isSeen = decoding.settings.measure == Measure::Seen;
    const bool hasForcedRate = decoding.original.origin.hasForcedRate;
    std::optional<ErrorMap> ofCodec;
    MorphedBones morphedBones;
    if (isSeen) {
        const SeenJudge judge(decoding.rig, decoding.original, decoding.settings);
        morphedBones = judge.morphedBones();
        // What a forced rate loses is a problem of its own, with another cure.
        if (hasForcedRate)
            ofCodec = judge.codecErrors(decoding.decoded, work.quiet());
    }
    const ErrorSummary summary = summarize(ofCodec ? *ofCodec : errors);
    const std::vector<double> limits = limitsMm(decoding.rig, decoding.settings, morphedBones);

    std::vector<Problem> problems{{ProblemKind::LargestError, summary.worstRow, at(summary.worstFrame), summary.maxMm},
                                  worstFootSlide(decoding, traces.joints, isTrunk, movesSkin),
                                  traces.jitter.problem,
                                  worstLoopPop(decoding, boneShells, isTrunk, movesSkin)};
    if (summary.maxMm <= limits[summary.worstRow])
        problems.push_back(worstOverLimit(ofCodec ? *ofCodec : errors, limits));
    // By the seen measure a pack follows its source unless the rate is forced, and the map covers all times.
    if (!isSeen || hasForcedRate)
        problems.push_back(worstResampling(decoding, work.quiet()));
    if (!isSeen) {
        // Otherwise it is only the error of the frames on either side again.
        if (const Problem between = worstBetweenFrames(decoding, work.quiet()); between.sizeMm > 1.05 * summary.maxMm)
            problems.push_back(between);
    }
    const double visibleMm = visibleErrorMm(decoding.rig, decoding.original);
    for (Problem& problem : problems) {
        problem.isVisible = problem.sizeMm >= visibleMm;
        problem.isOverTolerance = isDistanceFromOriginal(problem.kind) && problem.sizeMm > limits[problem.row];
    }
    std::erase_if(problems,
                  [](const Problem& problem) { return !(problem.sizeMm >= leastProblemMm || problem.matters()); });
    std::stable_sort(problems.begin(), problems.end(),
                     [](const Problem& a, const Problem& b) { return a.sizeMm > b.sizeMm; });
    return problems;
}

const ProblemInfo& problemInfo(ProblemKind kind) {
    static constexpr ProblemInfo table[] = {
        {"foot_slide", "Foot slides while planted",
         "Give the foot, and the leg and hips above it, more bits or a finer tolerance."},
        {"jitter", "Jitters from frame to frame",
         "Give the bone and its ancestors more bits, or the bone a finer tolerance."},
        {"loop_pop", "Pops at the loop seam",
         "Make the last pose the same as the first, as Close Loop does. Every codec then closes the loop exactly."},
        {"between_frames", "Strays between frames",
         "The bone moves far in one frame. Raise the sample rate, or give it more bits or a finer tolerance."},
        {"resampling", "Misses the source's curve",
         "Sampling loses this before any codec does. Raise the sample rate, or use that of the source's keys."},
        {"largest_error", "Furthest from the original",
         "See which ancestors cause it, and give them more bits, or the bone a finer tolerance."},
    };
    return table[static_cast<std::size_t>(kind)];
}

} // namespace posepress
