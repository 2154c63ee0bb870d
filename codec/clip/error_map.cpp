#include "codec/clip/error_map.h"

#include "codec/clip/additive.h"
#include "codec/clip/shell.h"

#include <algorithm>
#include <numeric>

namespace posepress {

ErrorMap measureError(const Rig& rig, const Clip& original, const runtime::Clip& decoded,
                      std::span<const double> shellDistancesMetres, const Work& work) {
    const std::size_t boneCount = rig.bones.size();
    const std::size_t rowCount = boneCount + rig.morphs.size();
    ErrorMap map{original.frameCount, rowCount, std::vector<float>(original.frameCount * rowCount)};
    const std::vector<Shell> boneShells = shells(rig, shellDistancesMetres);

    constexpr std::size_t framesPerTask = 128;
    parallelFor((original.frameCount + framesPerTask - 1) / framesPerTask, work, [&](std::size_t task, const Work&) {
        std::vector<Transform> local(boneCount);
        std::vector<float> weights(rig.morphs.size());
        std::vector<Affine> originalWorld(boneCount);
        std::vector<Affine> decodedWorld(boneCount);
        std::vector<Transform> wanted;
        const PosePlayer applyBase = baseApplier(rig, original);
        const std::size_t end = std::min(original.frameCount, (task + 1) * framesPerTask);
        for (std::size_t frame = task * framesPerTask; frame < end; ++frame) {
            const runtime::Playhead playhead =
                sameTimeIn(decoded, original.timing(), {static_cast<std::uint32_t>(frame)});
            decoded.samplePose(playhead, local.data());
            decoded.sampleWeights(playhead, weights.data());
            wanted.assign(original.pose(frame).begin(), original.pose(frame).end());
            // A weight's error is the same with the base as without.
            applyBase(original.frameSeconds(frame), wanted, {});
            applyBase(original.frameSeconds(frame), local, {});
            toWorld(rig, wanted, originalWorld);
            toWorld(rig, local, decodedWorld);

            float* errorsMm = &map.errorsMm[frame * rowCount];
            for (std::size_t bone = 0; bone < boneCount; ++bone) {
                const double metres = shellErrorMetres(originalWorld[bone], decodedWorld[bone], boneShells[bone]);
                errorsMm[bone] = static_cast<float>(metres * 1000);
            }
            for (std::size_t morph = 0; morph < weights.size(); ++morph) {
                const double gap = double{weights[morph]} - original.weights[frame * weights.size() + morph];
                errorsMm[boneCount + morph] = static_cast<float>(std::abs(gap) * rig.morphs[morph].reachMetres * 1000);
            }
        }
    });
    return map;
}

ErrorSummary summarize(const ErrorMap& map) {
    if (map.errorsMm.empty())
        return {};
    const std::size_t count = map.errorsMm.size();
    const auto worst =
        static_cast<std::size_t>(std::max_element(map.errorsMm.begin(), map.errorsMm.end()) - map.errorsMm.begin());

    // By nearest rank: the smallest error that 99% of all errors do not pass.
    std::vector<float> ranked = map.errorsMm;
    const auto percentile = ranked.begin() + static_cast<std::ptrdiff_t>((count * 99 + 99) / 100 - 1);
    std::nth_element(ranked.begin(), percentile, ranked.end());

    return {.maxMm = map.errorsMm[worst],
            .meanMm = std::accumulate(map.errorsMm.begin(), map.errorsMm.end(), 0.0) / static_cast<double>(count),
            .percentile99Mm = *percentile,
            .worstFrame = worst / map.rowCount,
            .worstRow = worst % map.rowCount};
}

std::vector<float> worstOfEachRow(std::span<const float> errors, std::size_t rowCount) {
    std::vector<float> worst(rowCount);
    for (std::size_t start = 0; start < errors.size(); start += rowCount) {
        for (std::size_t row = 0; row < rowCount; ++row)
            worst[row] = std::max(worst[row], errors[start + row]);
    }
    return worst;
}

const std::string& rowName(const Rig& rig, std::size_t row) {
    return row < rig.bones.size() ? rig.bones[row].name : rig.morphs[row - rig.bones.size()].name;
}

} // namespace posepress
