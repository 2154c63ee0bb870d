#include "app/studio/database/motion_panes.h"

#include "app/studio/clips/pane_content.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/database/motion_preview.h"
#include "widgets/pane_caption.h"
#include "widgets/text.h"

namespace posepress {

MotionPanes::MotionPanes(MotionPreview& preview, const PlaybackClock& clock, QWidget* parent)
    : CharacterPanes(2, clock, parent), preview_(preview),
      originalCaption_(addCaption(tr("Original"), tr("The motion as it was sampled from its file"))),
      decodedCaption_(addCaption(
          tr("Decoded"),
          tr("The motion as the runtime plays it from the pack: its own bytes, and the RMS and worst error of all "
             "bones and the RMS error of planted feet"))) {
    decodedCaption_->setObjectName("decodedCaption");
    const auto apply = [this, &preview](bool) {
        preview.setFinishing({.mergesWindows = mergeWindows_->isChecked(), .plantsFeet = plantFeet_->isChecked()});
    };
    plantFeet_ = makeToggle({"plantFeet",
                             tr("Foot &IK"),
                             {Qt::Key_I},
                             std::nullopt,
                             tr("Bend the legs so that planted feet stay put. Only the preview changes")},
                            Qt::Checked, this, apply);
    mergeWindows_ = makeToggle({"mergeWindows",
                                tr("Merge &Windows"),
                                {Qt::Key_J},
                                std::nullopt,
                                tr("Join neighbouring windows smoothly. Only the preview changes")},
                               Qt::Checked, this, apply);
    plantFeet_->setIcon(QIcon(":/icons/database-plant.svg"));
    mergeWindows_->setIcon(QIcon(":/icons/database-merge.svg"));
    mergeWindows_->setIconText(tr("Merge"));
    connect(&preview, &MotionPreview::shownChanged, this, &MotionPanes::showMotion);
}

MotionPanes::~MotionPanes() = default;

void MotionPanes::setScale(const HeatScale& scale) {
    scale_ = scale;
    updatePoses();
}

const SampledClip* MotionPanes::sampled() const {
    return preview_.shown().original.get();
}

void MotionPanes::showMotion(bool isAnotherOriginal) {
    player_.reset();
    decoded_ = preview_.shown().decoded;
    if (decoded_)
        player_ = std::make_unique<database::MotionPlayer>(decoded_->loaded().database(), decoded_->motion(),
                                                           decoded_->finishing);
    if (isAnotherOriginal)
        showClip();
    updateCaptions();
    updatePoses();
}

std::vector<PanePicture> MotionPanes::pictures(const PanePicture& original) const {
    // Until the first result, the pane shows the uncoloured original rather than nothing.
    if (!decoded_ || decoded_ != preview_.shown().decoded)
        return {original, original};
    std::vector<Transform> local(original.pose.world.size());
    player_->samplePose(playhead(), local);
    Pose pose{std::vector<Matrix>(local.size()), {}, {}};
    decoded_->loaded().pack().skeleton().localToWorld(local.data(), pose.world.data());
    // A database holds no morph weights.
    for (const MorphTarget& morph : sampled()->asset().rig.morphs)
        pose.morphWeights.push_back(morph.restWeight);
    if (showsHeat()) {
        pose.heat = heatAt(*preview_.shown().errors, playhead(), scale_);
        pose.heat.resize(local.size() + pose.morphWeights.size());
    }
    return {original, showLoss(original, std::move(pose),
                               original.originalTrail.empty() ? std::vector<Vec3>() : decodedTrail(), lossDisplay())};
}

std::vector<Vec3> MotionPanes::decodedTrail() const {
    const auto [first, last] = trailFrames(sampled()->original->compressed.figures, playhead());
    std::vector<Vec3> trail;
    for (std::size_t frame = first; frame <= last; ++frame)
        trail.push_back(decoded_->joints[frame * sampled()->clip.boneCount + *selectedRow()]);
    return trail;
}

void MotionPanes::updateCaptions() {
    if (const SampledClip* original = sampled()) {
        originalCaption_->setDetails(toQString(original->choice.library->source(original->choice.index).name),
                                     tr("%1 at %2 fps")
                                         .arg(formatCount(original->clip.frameCount, tr("frame"), tr("frames")))
                                         .arg(original->clip.fps));
    } else {
        originalCaption_->setDetails({}, {});
    }
    if (!decoded_) {
        decodedCaption_->setDetails({}, sampled() ? tr("Not compressed yet") : QString());
        decodedCaption_->setBadge({});
        return;
    }

    const database::Errors& errors = decoded_->measured.errors;
    QString figures = tr("RMS %1 · worst %2").arg(formatMm(errors.rmsMm.value()), formatMm(errors.worstMm));
    if (!errors.plantedMm.isEmpty())
        figures += tr(" · feet %1").arg(formatMm(errors.plantedMm.value()));
    decodedCaption_->setDetails(
        formatBytes(decoded_->loaded().database().motionSizeBytes(static_cast<std::uint32_t>(decoded_->index))),
        figures);

    QStringList badges{decoded_->finishing.plantsFeet ? QString() : tr("No IK"),
                       decoded_->finishing.mergesWindows ? QString() : tr("Not merged"), exaggerationBadge()};
    badges.removeAll(QString());
    decodedCaption_->setBadge(badges.join(" · "));
}

} // namespace posepress
