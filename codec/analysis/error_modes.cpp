#include "codec/analysis/error_modes.h"

#include "codec/analysis/decoding_poses.h"

#include <numbers>

namespace posepress {
namespace {

/// Visits each frame with its local poses, in parallel. Each run of frames has a copy of `visit` to itself.
template <typename Visit>
void forEachFrame(const Decoding& decoding, const Work& work, const Visit& visit) {
    constexpr std::size_t framesPerTask = 16;
    const std::size_t frameCount = decoding.original.frameCount;
    parallelFor((frameCount + framesPerTask - 1) / framesPerTask, work, [&](std::size_t task, const Work&) {
        PosePair poses(decoding.rig);
        Visit own = visit;
        for (std::size_t frame = task * framesPerTask; frame < std::min(frameCount, (task + 1) * framesPerTask);
             ++frame) {
            loadLocalPoses(decoding, frame, poses);
            own(frame, poses);
        }
    });
}

} // namespace

AngleMap measureRotationError(const Decoding& decoding, const Work& work) {
    const Rig& rig = decoding.rig;
    AngleMap map{decoding.original.frameCount, rig.bones.size() + rig.morphs.size(), {}};
    map.errorsDegrees.resize(map.frameCount * map.rowCount);
    forEachFrame(decoding, work, [&](std::size_t frame, const PosePair& poses) {
        // Products of the rotations alone, which a scale of zero cannot hide.
        std::vector<std::pair<Eigen::Quaterniond, Eigen::Quaterniond>> world(rig.bones.size());
        for (std::size_t bone = 0; bone < world.size(); ++bone) {
            auto& [original, decoded] = world[bone];
            original = toEigen(poses.original[bone].rotation);
            decoded = toEigen(poses.decoded[bone].rotation);
            if (const int parent = rig.bones[bone].parent; parent != noParent) {
                original = world[static_cast<std::size_t>(parent)].first * original;
                decoded = world[static_cast<std::size_t>(parent)].second * decoded;
            }
            if (original.coeffs() != decoded.coeffs())
                map.errorsDegrees[frame * map.rowCount + bone] =
                    static_cast<float>(original.angularDistance(decoded) * 180 / std::numbers::pi);
        }
    });
    return map;
}

ErrorMap measureSkinError(const Decoding& decoding, const Work& work) {
    const std::size_t boneCount = decoding.rig.bones.size();
    ErrorMap map{decoding.original.frameCount, boneCount + decoding.rig.morphs.size(), {}};
    map.errorsMm.resize(map.frameCount * map.rowCount);
    const std::shared_ptr<const Body> body = bodyOf(decoding.rig, decoding.original);
    const std::vector<std::vector<MorphOffset>>& morphs = body->mesh().morphOffsets;
    forEachFrame(decoding, work, [&, skin = SkinGap(*body)](std::size_t frame, PosePair& poses) mutable {
        poses.findWorld(decoding.rig);
        skin.load(poses);
        const std::span<float> rowsMetres = std::span(map.errorsMm).subspan(frame * map.rowCount, map.rowCount);
        skin.raiseToWorst(rowsMetres);
        for (std::size_t morph = 0; morph < morphs.size(); ++morph) {
            for (const MorphOffset& offset : morphs[morph])
                rowsMetres[boneCount + morph] =
                    std::max(rowsMetres[boneCount + morph], skin.errorOf(offset.vertex).norm());
        }
    });
    for (float& error : map.errorsMm)
        error *= 1000;
    return map;
}

} // namespace posepress
