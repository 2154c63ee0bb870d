#include "app/studio/clips/pane_content.h"

#include "codec/analysis/bone_curves.h"
#include "codec/analysis/exaggeration.h"
#include "codec/clip/additive.h"
#include "widgets/error_grid.h"
#include "widgets/heat_scale.h"
#include "widgets/text.h"

#include <QObject>

#include <cmath>

namespace posepress {
namespace {

constexpr std::uint64_t maxSurveyPoses = 24;
constexpr double trailReachSeconds = 0.5;

Pose poseOf(const SampledClip& sampled, runtime::Playhead playhead, std::vector<Transform> local,
            std::vector<float> weights) {
    if (sampled.clip.origin.base)
        baseApplier(sampled.asset().rig, sampled.clip)(secondsAt(sampled.clip, playhead), local, weights);
    Pose pose{std::vector<Matrix>(local.size()), std::move(weights), {}};
    sampled.original->compressed.pack.skeleton().localToWorld(local.data(), pose.world.data());
    return pose;
}

} // namespace

double secondsAt(const Clip& clip, runtime::Playhead playhead) {
    return std::lerp(clip.frameSeconds(playhead.frame), clip.frameSeconds(playhead.frame + 1), double{playhead.blend});
}

Pose decodePose(const CompressedClip& clip, const SampledClip& sampled, runtime::Playhead playhead,
                std::size_t firstFrame) {
    const runtime::Clip& player = clip.player();
    const runtime::Playhead stored =
        firstFrame == 0 ? sameTimeIn(player, sampled.clip.timing(), playhead)
                        : player.locate(secondsAt(sampled.clip, playhead) - sampled.clip.frameSeconds(firstFrame));
    std::vector<Transform> local(player.boneCount());
    std::vector<float> weights(player.morphCount());
    player.samplePose(stored, local.data());
    player.sampleWeights(stored, weights.data());
    return poseOf(sampled, playhead, std::move(local), std::move(weights));
}

Pose originalPose(const SampledClip& sampled, Measure measure, runtime::Playhead playhead) {
    const Clip& clip = sampled.clip;
    const PosePlayer player = measure == Measure::Seen && sampled.sourcePlayer ? sampled.sourcePlayer : playerOf(clip);
    std::vector<Transform> local(clip.boneCount);
    std::vector<float> weights(clip.morphCount);
    player(secondsAt(clip, playhead), local, weights);
    return poseOf(sampled, playhead, std::move(local), std::move(weights));
}

std::pair<std::size_t, std::size_t> trailFrames(const ClipFigures& figures, runtime::Playhead playhead) {
    const std::size_t lastFrame = figures.frameCount - 1;
    const std::size_t frame = std::min<std::size_t>(playhead.frame, lastFrame);
    const std::size_t reach =
        std::min(static_cast<std::size_t>(std::ceil(trailReachSeconds * figures.fps)), maxTrailPoints / 2);
    return {frame - std::min(frame, reach), std::min(frame + reach, lastFrame)};
}

std::vector<Vec3> trailOf(const CompressedClip& clip, const SampledClip& sampled, runtime::Playhead playhead,
                          std::optional<std::size_t> row, const LossDisplay& display) {
    if (!display.showsTrails || !row || *row >= clip.player().boneCount())
        return {};
    const auto [first, last] = trailFrames(clip.figures, playhead);
    if (!sampled.clip.origin.base)
        return jointPath(clip.pack.skeleton(), clip.player(), sampled.clip.timing(), *row, first, last);
    std::vector<Vec3> path;
    for (std::size_t frame = first; frame <= last; ++frame) {
        const Matrix joint = decodePose(clip, sampled, {static_cast<std::uint32_t>(frame)}).world[*row];
        path.push_back({joint.m[12], joint.m[13], joint.m[14]});
    }
    return path;
}

PanePicture showLoss(const PanePicture& original, Pose decoded, std::vector<Vec3> decodedTrail,
                     const LossDisplay& display) {
    const float factor = display.exaggeration;
    for (std::size_t bone = 0; bone < decoded.world.size(); ++bone)
        decoded.world[bone] = exaggerate(original.pose.world[bone], decoded.world[bone], factor);
    for (std::size_t morph = 0; morph < decoded.morphWeights.size(); ++morph)
        decoded.morphWeights[morph] = std::lerp(original.pose.morphWeights[morph], decoded.morphWeights[morph], factor);
    for (std::size_t point = 0; point < decodedTrail.size(); ++point)
        decodedTrail[point] = exaggerate(original.originalTrail[point], decodedTrail[point], factor);
    return {std::move(decoded), display.showsGhost ? std::optional(original.pose) : std::nullopt,
            original.originalTrail, std::move(decodedTrail)};
}

std::vector<Heat> heatAt(const ErrorGrid& errors, runtime::Playhead playhead, const HeatScale& scale) {
    const std::size_t before = std::min<std::size_t>(playhead.frame, errors.frameCount() - 1);
    const std::size_t after = std::min(before + 1, errors.frameCount() - 1);
    std::vector<Heat> heat;
    for (std::size_t row = 0; row < errors.rowCount(); ++row) {
        const float place =
            std::lerp(scale.heat(errors.at({before, row})), scale.heat(errors.at({after, row})), playhead.blend);
        const QColor colour = scale.colorAt(place);
        heat.push_back({{colour.redF(), colour.greenF(), colour.blueF()}, place, scale.isOverTolerance(place)});
    }
    return heat;
}

std::vector<bool> hiddenSubmeshes(const SampledClip& sampled, const SubmeshNames& names,
                                  std::optional<std::size_t> needed) {
    const Mesh& mesh = sampled.mesh();
    std::vector<bool> isHidden;
    const SubmeshNames& ignored = sampled.choice.library->ignoredSubmeshes();
    for (const Submesh& submesh : mesh.submeshes)
        isHidden.push_back((ignored.empty() ? names : ignored).contains(submesh.name));
    if (!needed || !isHidden[*needed])
        return isHidden;
    if (isProp(sampled.asset().rig, mesh, mesh.submeshes[*needed])) {
        const std::optional<std::size_t> bone = carrierOf(mesh, mesh.submeshes[*needed]);
        for (std::size_t other = 0; other < isHidden.size(); ++other)
            isHidden[other] = isHidden[other] || carrierOf(mesh, mesh.submeshes[other]) == bone;
    }
    isHidden[*needed] = false;
    return isHidden;
}

std::vector<runtime::Playhead> surveyTimes(const SampledClip& sampled) {
    const std::uint64_t frameCount = sampled.clip.frameCount;
    const std::uint64_t count = std::min(frameCount, maxSurveyPoses);
    std::vector<runtime::Playhead> times(count);
    // From the middle of each stretch, which passes over the T-pose that opens many captures.
    for (std::uint64_t stretch = 0; stretch < count; ++stretch)
        times[stretch].frame = static_cast<std::uint32_t>((2 * stretch + 1) * frameCount / (2 * count));
    return times;
}

QString setupText(const CompressionSettings& settings) {
    const CodecInfo& info = codecInfo(settings.codec);
    if (info.usesTolerance)
        return QObject::tr("within %1 mm").arg(settings.toleranceMm);
    if (!info.bits)
        return {};
    const BitBudget& bits = settings.*info.bits;
    return QObject::tr("%1/%2/%3 bits").arg(bits.rotation).arg(bits.translation).arg(bits.scale);
}

QString shortSetupText(const CompressionSettings& settings) {
    const auto bits = codecInfo(settings.codec).bits;
    if (!bits)
        return setupText(settings);
    const BitBudget& own = settings.*bits;
    return own.rotation == own.translation && own.rotation == own.scale
               ? QObject::tr("%1 bits").arg(own.rotation)
               : QString("%1/%2/%3").arg(own.rotation).arg(own.translation).arg(own.scale);
}

QString figuresText(const ClipFigures& figures) {
    return QObject::tr("%1 · %2 · ≤%3")
               .arg(formatBytes(figures.bytes), formatRatio(figures.ratio()), formatMm(figures.error.maxMm)) +
           (figures.measure == Measure::Shell ? QObject::tr(" shell") : QString());
}

QString errorsText(const ClipFigures& figures) {
    QString text = QObject::tr("Seen error: %1, on the skin at any time\nShell error: %2, near the joints at frames")
                       .arg(formatMm(figures.seenErrorMm), formatMm(figures.shellErrorMm));
    if (figures.resamplingErrorMm)
        text += QObject::tr("\nThe sample rate loses %1, and the codec %2")
                    .arg(formatMm(*figures.resamplingErrorMm), formatMm(figures.codecErrorMm()));
    return text;
}

} // namespace posepress
