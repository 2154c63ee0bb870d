#include "app/studio/clips/pane_deck.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/studio/clips/inspection/shown_errors.h"
#include "app/studio/clips/pane_content.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/pane_caption.h"
#include "widgets/text.h"

namespace posepress {
namespace {

/// A codec with nothing to set loses nothing, and would look just like the original.
bool isLossy(const CodecInfo& info) {
    return info.bits || info.usesTolerance;
}

QString captionToolTip(const CodecInfo& info, const CodecResult* result) {
    return toQString(info.summary) + "\n\n" + (result ? errorsText(result->compressed.figures) + "\n\n" : QString()) +
           PaneDeck::tr("Size, ratio and worst error. Click to choose this codec.");
}

} // namespace

PaneDeck::PaneDeck(ClipDocument& document, const Comparison& comparison, const ShownErrors& errors,
                   const PlaybackClock& clock, QWidget* parent)
    : CharacterPanes(1 + static_cast<std::size_t>(std::ranges::count_if(codecs(), isLossy)), clock, parent),
      document_(document), comparison_(comparison), errors_(errors) {
    addPane(std::nullopt, tr("Original"), tr("What errors are measured against"));
    for (const CodecInfo& info : codecs()) {
        if (isLossy(info))
            addPane(info.codec, toQString(info.title), captionToolTip(info, nullptr));
    }

    connect(&document, &ClipDocument::changed, this, &PaneDeck::updateCaptions);
    connect(&comparison, &Comparison::resultChanged, this, &PaneDeck::updateCaptions);
    connect(&comparison, &Comparison::resultChanged, this, &PaneDeck::updatePoses);
    connect(&errors, &ShownErrors::changed, this, &PaneDeck::updatePoses);
}

QList<QAction*> PaneDeck::paneActions() const {
    QList<QAction*> actions;
    for (const Pane& pane : panes_)
        actions.append(pane.toggle);
    return actions;
}

const SampledClip* PaneDeck::sampled() const {
    return comparison_.sampled().get();
}

Measure PaneDeck::measure() const {
    return document_.settings().measure;
}

void PaneDeck::addPane(std::optional<Codec> codec, const QString& title, const QString& summary) {
    const std::size_t number = panes_.size() + 1;
    QAction* toggle = makeToggle({"pane", title, {QKeySequence(QString::number(number))}}, Qt::Checked, this,
                                 [this](bool) { updatePanes(); });
    toggle->setObjectName("pane-" + (codec ? toQString(codecInfo(*codec).name) : "original"));

    PaneCaption* caption = addCaption(title, summary);
    if (codec)
        connect(caption, &PaneCaption::clicked, this, [this, codec] { document_.chooseCodec(*codec); });
    panes_.push_back({codec, caption, toggle});
}

std::vector<PanePicture> PaneDeck::pictures(const PanePicture& original) const {
    std::vector<PanePicture> shown;
    for (const Pane& pane : panes_) {
        if (pane.toggle->isChecked())
            shown.push_back(pictureFor(pane, original));
    }
    return shown;
}

PanePicture PaneDeck::pictureFor(const Pane& pane, const PanePicture& original) const {
    // Until its first result, a pane shows the uncoloured original rather than blinking empty.
    if (!pane.codec || !comparison_.result(*pane.codec))
        return original;
    const CompressedClip& clip = comparison_.result(*pane.codec)->compressed;
    Pose pose = decodePose(clip, *sampled(), playhead());
    if (const ErrorGrid* grid = errors_.grid(*pane.codec).get(); grid && showsHeat())
        pose.heat = heatAt(*grid, playhead(), errors_.scale());
    return showLoss(original, std::move(pose), trailOf(clip, *sampled(), playhead(), selectedRow(), lossDisplay()),
                    lossDisplay());
}

void PaneDeck::updatePanes() {
    const auto isShown = [](const Pane& pane) { return pane.toggle->isChecked(); };
    const bool isOneLeft = std::count_if(panes_.begin(), panes_.end(), isShown) == 1;
    for (const Pane& pane : panes_) {
        pane.caption->setVisible(isShown(pane));
        pane.toggle->setEnabled(!(isOneLeft && isShown(pane)));
    }
    updatePoses();
}

void PaneDeck::updateCaptions() {
    for (const Pane& pane : panes_) {
        pane.caption->setChecked(pane.codec == document_.settings().codec);
        pane.caption->setBadge(pane.codec ? exaggerationBadge() : QString());
        if (pane.codec)
            pane.caption->setToolTip(
                plainToolTip(captionToolTip(codecInfo(*pane.codec), comparison_.result(*pane.codec).get())));
        if (!sampled()) {
            pane.caption->setDetails({}, {});
        } else if (!pane.codec) {
            const ClipFigures& figures = sampled()->original->compressed.figures;
            pane.caption->setDetails(tr("%1 fps").arg(figures.fps),
                                     tr("%1 uncompressed").arg(formatBytes(figures.rawBytes)));
        } else if (const CodecResult* result = comparison_.result(*pane.codec).get()) {
            pane.caption->setDetails(setupText(result->settings), figuresText(result->compressed.figures));
        } else {
            pane.caption->setDetails({}, tr("Not encoded yet"));
        }
    }
}

} // namespace posepress
