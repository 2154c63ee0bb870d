#include "codec/analysis/worst_vertex.h"

#include "codec/analysis/decoding_poses.h"
#include "codec/clip/seen/seen_error.h"

namespace posepress {

WorstVertex findWorstVertex(const Decoding& decoding, const Work& work) {
    const auto& [rig, clip, decoded, settings] = decoding;
    const std::shared_ptr<const Body> body = bodyOf(rig, clip);
    const Playing wanted = settings.measure == Measure::Seen ? playingSource(rig, clip) : playingFrames(clip);
    const Playing played = playingPack(decoded);
    const std::vector<double> noShells(rig.bones.size());
    const SeenGauge gauge{rig, clip, wanted, played, noShells, body.get()};
    ErrorMap errors = gauge.measure(work);

    // The stand-in for a lone joint has no vertices.
    if (body->mesh().vertices.empty()) {
        const ErrorSummary ofJoint = summarize(errors);
        return {0,
                std::min(ofJoint.worstRow, rig.bones.size() - 1),
                {},
                gauge.worstSecondsNear(ofJoint.worstFrame, ofJoint.worstRow),
                ofJoint.maxMm};
    }

    // Other rows have only their joints' errors.
    std::vector<bool> hasVertices(errors.rowCount);
    for (std::size_t vertex = 0; vertex < body->mesh().vertices.size(); ++vertex)
        hasVertices[body->ownerOf(vertex)] = true;
    for (std::size_t cell = 0; cell < errors.errorsMm.size(); ++cell)
        errors.errorsMm[cell] *= hasVertices[cell % errors.rowCount] ? 1.0F : 0.0F;
    const ErrorSummary summary = summarize(errors);

    WorstVertex worst;
    worst.seconds = gauge.worstSecondsNear(summary.worstFrame, summary.worstRow);
    PosePair poses(rig);
    loadPosesAt(decoding, wanted.player, worst.seconds, poses);
    SkinGap skin(*body);
    skin.load(poses);
    for (std::size_t vertex = 0; vertex < body->mesh().vertices.size(); ++vertex) {
        if (const double errorMm = 1000 * skin.errorOf(vertex).norm(); errorMm > worst.errorMm) {
            worst.vertex = vertex;
            worst.errorMm = errorMm;
        }
    }
    const Vertex& vertex = body->mesh().vertices[worst.vertex];
    const SkinJoint& joint = body->mesh().strongestJoint(vertex);
    worst.bone = joint.bone;
    worst.inBone = toVec3(toAffine(joint.inverseBind) * toEigen(vertex.position));
    return worst;
}

} // namespace posepress
