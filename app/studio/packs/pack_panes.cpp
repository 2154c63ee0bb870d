#include "app/studio/packs/pack_panes.h"

#include "app/studio/common/document_files.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/packs/pack_preview.h"
#include "widgets/error_grid.h"
#include "widgets/pane_caption.h"
#include "widgets/text.h"

namespace posepress {
namespace {

void describeSide(PaneCaption& caption, const PackDiff& diff, const ClipSet& side, std::size_t clip,
                  const QString& last) {
    const ClipFacts& facts = side.clips()[clip];
    QStringList figures;
    if (facts.bytes)
        figures << formatBytes(*facts.bytes);
    if (facts.codec)
        figures << toQString(codecInfo(*facts.codec).title);
    figures << (!last.isEmpty()
                    ? last
                    : PackPanes::tr("%1 at %2 fps")
                          .arg(formatCount(facts.timing.frameCount, PackPanes::tr("frame"), PackPanes::tr("frames")))
                          .arg(facts.timing.framesPerSecond));
    caption.setText(titleOfSide(diff, side));
    caption.setToolTip(plainToolTip(toQString(side.name())));
    caption.setDetails(nameOfFiles(side.paths()), figures.join(" · "));
}

} // namespace

PackPanes::PackPanes(const PackPreview& preview, const PlaybackClock& clock, QWidget* parent)
    : CharacterPanes(2, clock, parent), preview_(preview), firstCaption_(addCaption(tr("Pack"), {})),
      secondCaption_(addCaption(tr("B"), {})) {
    firstCaption_->setObjectName("firstCaption");
    secondCaption_->setObjectName("secondCaption");
    secondCaption_->hide();
    connect(&preview, &PackPreview::shownChanged, this, &PackPanes::showClip);
}

void PackPanes::setScale(const HeatScale& scale) {
    scale_ = scale;
    updatePoses();
}

const SampledClip* PackPanes::sampled() const {
    return preview_.shown() ? &preview_.shown()->sampled : nullptr;
}

Pose PackPanes::candidatePose(runtime::Playhead playhead) const {
    const Clip& clip = sampled()->clip;
    std::vector<Transform> local(clip.boneCount);
    Pose pose{std::vector<Matrix>(clip.boneCount), std::vector<float>(clip.morphCount), {}};
    preview_.shown()->pair.otherPlayer()(secondsAt(clip, playhead), local, pose.morphWeights);
    sampled()->original->compressed.pack.skeleton().localToWorld(local.data(), pose.world.data());
    return pose;
}

std::vector<PanePicture> PackPanes::pictures(const PanePicture& original) const {
    const std::shared_ptr<const ErrorGrid>& errors = preview_.shown()->errors;
    if (!errors)
        return {original};
    Pose pose = candidatePose(playhead());
    if (showsHeat())
        pose.heat = heatAt(*errors, playhead(), scale_);
    std::vector<Vec3> trail;
    const std::size_t first = trailFrames(sampled()->original->compressed.figures, playhead()).first;
    for (std::size_t point = 0; point < original.originalTrail.size(); ++point) {
        const Matrix joint = candidatePose({static_cast<std::uint32_t>(first + point)}).world[*selectedRow()];
        trail.push_back({joint.m[12], joint.m[13], joint.m[14]});
    }
    return {original, showLoss(original, std::move(pose), std::move(trail), lossDisplay())};
}

void PackPanes::updateCaptions() {
    const PackPreview::Shown* shown = preview_.shown().get();
    secondCaption_->setVisible(shown && shown->errors);
    arrangePanes();
    if (!shown) {
        firstCaption_->setDetails({}, {});
        return;
    }
    const PackDiff& diff = *shown->diff;
    const ClipMatch& match = shown->match();
    describeSide(*firstCaption_, diff, shown->pair.side(), match.reference ? *match.reference : *match.candidate, {});
    firstCaption_->setBadge(diff.candidate && !match.isInBoth() ? tr("Only here") : QString());
    if (shown->errors) {
        describeSide(*secondCaption_, diff, *diff.candidate, *match.candidate,
                     tr("off by %1").arg(formatMm(shown->errors->at(shown->errors->worst()))));
        secondCaption_->setBadge(exaggerationBadge());
    }
}

} // namespace posepress
