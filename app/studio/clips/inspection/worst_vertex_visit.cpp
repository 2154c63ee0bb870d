#include "app/studio/clips/inspection/worst_vertex_visit.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/document/common/playback_clock.h"
#include "app/studio/clips/character_panes.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "codec/analysis/worst_vertex.h"
#include "widgets/text.h"

namespace posepress {
namespace {

QString describeVisit(const SampledClip& sampled, const WorstVertex& worst) {
    QString place = toQString(sampled.asset().rig.bones[worst.bone].name);
    const Mesh& mesh = sampled.mesh();
    if (!mesh.submeshes.empty()) {
        const std::uint32_t vertex = verticesWithout(mesh, sampled.choice.library->ignoredSubmeshes()).at(worst.vertex);
        const auto next = std::ranges::upper_bound(mesh.submeshes, vertex, {}, &Submesh::firstVertex);
        place = WorstVertexVisit::tr("%1, at %2").arg(toQString(std::prev(next)->name), place);
    }
    return (mesh.vertices.empty()
                ? WorstVertexVisit::tr("The worst point of a stand-in body is %1 off, near %2, after %3 s.")
                : WorstVertexVisit::tr("The worst vertex is %1 off, on %2, after %3 s."))
               .arg(formatMm(worst.errorMm), place, QString::number(worst.seconds, 'f', 3)) +
           WorstVertexVisit::tr(" White rings the original, and orange the decoded. F goes back.");
}

} // namespace

WorstVertexVisit::WorstVertexVisit(const ClipDocument& document, const Comparison& comparison, CharacterPanes& panes,
                                   PlaybackClock& clock, QObject* parent)
    : QObject(parent), document_(document), comparison_(comparison), panes_(panes), clock_(clock),
      action_(makeAction({"worstVertex",
                          tr("Worst &Vertex"),
                          {Qt::Key_Z},
                          Icon::CloseUp,
                          tr("Look closely at the worst vertex at its worst time, with the original as a ghost")},
                         this, [this] { start(); })) {
    const auto enable = [this] { action_->setEnabled(comparison_.result(document_.shownMethod()) != nullptr); };
    action_->setEnabled(false);
    connect(&document, &ClipDocument::changed, this, enable);
    connect(&comparison, &Comparison::resultChanged, this, enable);
    connect(&comparison, &Comparison::clipChanged, this, enable);
    connect(&comparison, &Comparison::clipChanged, &job_, &Job::abandon);
}

void WorstVertexVisit::start() {
    const DecodedClip clip(comparison_.sampled(), comparison_.result(document_.shownMethod()));
    job_.start(
        tr("Finding the worst vertex"), [clip](const Work& work) { return findWorstVertex(clip.decoding(), work); },
        [this, clip](const WorstVertex& worst) {
            clock_.goToSeconds(worst.seconds);
            panes_.showCloseUp(worst);
            emit arrived(worst.bone, describeVisit(clip.sampled(), worst));
        });
}

} // namespace posepress
