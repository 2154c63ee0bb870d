#include "app/studio/clips/pane_deck.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/document/clips/drafts.h"
#include "app/studio/clips/inspection/shown_errors.h"
#include "app/studio/clips/pane_content.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/pane_caption.h"
#include "widgets/project/marks.h"
#include "widgets/text.h"

namespace posepress {
namespace {

QString captionToolTip(const ClipMethodInfo& info, const CodecResult* result) {
    return toQString(info.summary) + "\n\n" + (result ? errorsText(result->compressed.figures) + "\n\n" : QString()) +
           (isGlb(info.method)
                ? PaneDeck::tr("The bars compare size and worst error. Click to inspect it; packs keep their codec.")
                : PaneDeck::tr(
                      "The bars compare size and worst error, with the tolerance marked. Click to choose this codec."));
}

std::vector<Heat> heatOfDraft(const Draft& draft, runtime::Playhead playhead, const HeatScale& scale) {
    const ErrorMap& errors = draft.compressed.errors;
    playhead.frame -= static_cast<std::uint32_t>(draft.firstFrame);
    return heatAt({errors.rowCount, std::make_shared<const std::vector<float>>(errors.errorsMm)}, playhead, scale);
}

} // namespace

PaneDeck::PaneDeck(ClipDocument& document, const Comparison& comparison, const ShownErrors& errors,
                   const PlaybackClock& clock, QWidget* parent)
    : CharacterPanes(1 + static_cast<std::size_t>(std::ranges::count_if(clipMethods(), &ClipMethodInfo::isLossy)),
                     clock, parent),
      document_(document), comparison_(comparison), errors_(errors),
      drafts_(new Drafts(document, comparison, clock, this)) {
    addPane(std::nullopt, tr("Original"), tr("What errors are measured against"));
    for (const ClipMethodInfo& info : clipMethods()) {
        if (info.isLossy)
            addPane(info.method, toQString(info.title), captionToolTip(info, nullptr));
    }
    QAction* glb = panes_.back().toggle;
    connect(glb, &QAction::triggered, &document, &ClipDocument::setGlbPreviewed);
    const auto followGlbPreview = [this, glb] {
        if (glb->isChecked() == document_.previewsGlb())
            return;
        glb->setChecked(document_.previewsGlb());
        if (std::ranges::none_of(panes_, [](const Pane& pane) { return pane.toggle->isChecked(); }))
            panes_.front().toggle->setChecked(true);
        updatePanes();
    };
    connect(&document, &ClipDocument::changed, this, followGlbPreview);
    followGlbPreview();

    connect(&document, &ClipDocument::changed, this, &PaneDeck::updateCaptions);
    connect(&comparison, &Comparison::resultChanged, this, &PaneDeck::updateCaptions);
    connect(&comparison, &Comparison::resultChanged, this, &PaneDeck::updatePoses);
    connect(drafts_, &Drafts::changed, this, &PaneDeck::updateBars);
    connect(drafts_, &Drafts::changed, this, &PaneDeck::updatePoses);
    connect(&errors, &ShownErrors::changed, this, &PaneDeck::updatePoses);
}

QList<QAction*> PaneDeck::paneActions() const {
    QList<QAction*> actions;
    for (const Pane& pane : panes_)
        actions.append(pane.toggle);
    return actions;
}

void PaneDeck::showUsualPanes() {
    for (const Pane& pane : panes_) {
        if (pane.toggle->isChecked() == (pane.method && isGlb(*pane.method)))
            pane.toggle->trigger();
    }
}

const SampledClip* PaneDeck::sampled() const {
    return comparison_.sampled().get();
}

Measure PaneDeck::measure() const {
    return document_.settings().measure;
}

void PaneDeck::addPane(std::optional<ClipMethod> method, const QString& title, const QString& summary) {
    const std::size_t number = panes_.size() + 1;
    QAction* toggle = makeToggle({"pane", title, {QKeySequence(QString::number(number))}}, Qt::Checked, this,
                                 [this](bool) { updatePanes(); });
    toggle->setObjectName("pane-" + (method ? toQString(methodInfo(*method).name) : "original"));

    PaneCaption* caption = addCaption(title, summary);
    if (method)
        connect(caption, &PaneCaption::clicked, this, [this, method] { document_.showMethod(*method); });
    panes_.push_back({method, caption, toggle});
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
    if (!pane.method || !comparison_.result(*pane.method))
        return original;
    const CompressedClip& clip = comparison_.result(*pane.method)->compressed;
    const Draft* draft = drafts_->of(*pane.method);
    const bool isDrafted = draft && draft->covers(playhead());
    Pose pose = isDrafted ? decodePose(draft->compressed, *sampled(), playhead(), draft->firstFrame)
                          : decodePose(clip, *sampled(), playhead());
    if (isDrafted && showsHeat() && errors_.mode() == ErrorMode::Measured)
        pose.heat = heatOfDraft(*draft, playhead(), errors_.scale());
    else if (const ErrorGrid* grid = errors_.grid(*pane.method).get(); grid && showsHeat())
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
    updateCaptions();
    arrangePanes();
    updatePoses();
}

void PaneDeck::updateBars() {
    const auto figuresOf = [this](const Pane& pane) {
        const CodecResult* result = pane.method && sampled() ? comparison_.result(*pane.method).get() : nullptr;
        return result ? &result->compressed.figures : nullptr;
    };
    const double toleranceMm = document_.settings().toleranceMm;
    // The original would dwarf the others, and just fills its bar.
    double fullBytes = 1;
    double fullMm = 1.25 * toleranceMm;
    for (const Pane& pane : panes_) {
        if (const ClipFigures* figures = figuresOf(pane); figures && pane.toggle->isChecked()) {
            fullBytes = std::max(fullBytes, 1.15 * static_cast<double>(figures->bytes));
            fullMm = std::max(fullMm, figures->error.maxMm);
        }
    }
    for (const Pane& pane : panes_) {
        std::vector<CaptionBar> bars(2);
        if (const ClipFigures* figures = figuresOf(pane)) {
            const bool isOver = isOverTolerance(sampled()->asset().rig, *figures, document_.settings()) ||
                                figures->resamplingErrorMm > toleranceMm;
            bars = {{formatBytes(figures->bytes), tr("%1 smaller").arg(formatRatio(figures->ratio())),
                     static_cast<double>(figures->bytes) / fullBytes},
                    {withMark(formatMm(figures->error.maxMm), isOver ? Mark::OverLimit : Mark::None),
                     tr("%1 error").arg(toQString(nameOf(figures->measure))), figures->error.maxMm / fullMm,
                     toleranceMm / fullMm, isOver}};
            if (const Draft* draft = drafts_->of(*pane.method)) {
                // A few frames say little of the whole clip's size.
                const ClipFigures& drafted = draft->compressed.figures;
                bars = {{.text = bars.front().text,
                         .note = tr("refining…"),
                         .share = bars.front().share,
                         .isOutdated = true},
                        {formatMm(drafted.error.maxMm), tr("in %1 frames").arg(drafted.frameCount),
                         drafted.error.maxMm / fullMm, toleranceMm / fullMm,
                         isOverTolerance(sampled()->asset().rig, drafted, draft->settings)}};
            }
        } else if (sampled() && !pane.method) {
            bars = {{formatBytes(sampled()->original->compressed.figures.rawBytes), tr("as floats"), 1},
                    {tr("No error"), {}}};
        } else if (sampled()) {
            bars.front().text = tr("Encoding…");
        }
        pane.caption->setBars(std::move(bars));
    }
}

void PaneDeck::updateCaptions() {
    updateBars();
    for (const Pane& pane : panes_) {
        pane.caption->setChecked(pane.method == document_.shownMethod());
        pane.caption->setBadge(pane.method ? exaggerationBadge() : QString());
        if (pane.method)
            pane.caption->setToolTip(
                plainToolTip(captionToolTip(methodInfo(*pane.method), comparison_.result(*pane.method).get())));
        if (!sampled()) {
            pane.caption->setDetails({}, {});
        } else if (!pane.method) {
            const ClipFigures& figures = sampled()->original->compressed.figures;
            pane.caption->setDetails(tr("%1 fps").arg(figures.fps),
                                     tr("%1 uncompressed").arg(formatBytes(figures.rawBytes)));
        } else if (const CodecResult* result = comparison_.result(*pane.method).get()) {
            pane.caption->setDetails(shortSetupText(result->settings) +
                                         (result->glb && result->glb->usesMeshopt ? tr(", meshopt") : QString()),
                                     figuresText(result->compressed.figures));
        } else {
            pane.caption->setDetails({}, tr("Not encoded yet"));
        }
    }
}

} // namespace posepress
