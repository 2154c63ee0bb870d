#include "app/studio/pane_deck.h"

#include "app/document/clip_document.h"
#include "app/document/comparison.h"
#include "app/document/playback_clock.h"
#include "app/studio/commands.h"
#include "app/studio/pane_content.h"
#include "app/studio/qt_strings.h"
#include "viewers/opengl_support.h"
#include "viewers/pose_view.h"
#include "widgets/labels.h"
#include "widgets/pane_caption.h"
#include "widgets/text.h"

#include <QBoxLayout>

namespace posepress {

PaneDeck::PaneDeck(ClipDocument& document, const Comparison& comparison, const PlaybackClock& clock, QWidget* parent)
    : QWidget(parent), document_(document), comparison_(comparison), clock_(clock), captions_(new QHBoxLayout) {
    addPane(std::nullopt, tr("Original"), tr("The clip as it was sampled from its file"));
    for (const CodecInfo& info : codecs()) {
        // A codec with nothing to set loses nothing, and would look just like the original.
        if (info.bits || info.usesTolerance)
            addPane(info.codec, toQString(info.title),
                    toQString(info.summary) + "\n\n" + tr("Size, ratio and worst error. Click to choose this codec."));
    }
    makeActions();

    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Shadow);
    captions_->setSpacing(2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(captions_);
    layout->addWidget(makeView(), 1);

    connect(&document, &ClipDocument::changed, this, &PaneDeck::updateCaptions);
    connect(&comparison, &Comparison::resultChanged, this, &PaneDeck::updateCaptions);
    connect(&comparison, &Comparison::resultChanged, this, &PaneDeck::updatePoses);
    connect(&clock, &PlaybackClock::timeChanged, this, &PaneDeck::updatePoses);
}

QList<QAction*> PaneDeck::paneActions() const {
    QList<QAction*> actions;
    for (const Pane& pane : panes_)
        actions.append(pane.toggle);
    return actions;
}

void PaneDeck::setHeatScale(const HeatScale& scale) {
    scale_ = scale;
    updatePoses();
}

void PaneDeck::setSelectedRow(std::optional<std::size_t> row) {
    display_.selectedRow = row;
    updateDisplay();
}

void PaneDeck::makeActions() {
    showMesh_ = makeToggle({"showMesh", tr("&Mesh"), {Qt::Key_M}, Icon::Mesh, tr("Show the skinned mesh")}, Qt::Checked,
                           this, [this](bool shown) {
                               display_.showsMesh = shown;
                               updateDisplay();
                           });
    showBones_ =
        makeToggle({"showBones", tr("&Bones"), {Qt::Key_B}, Icon::Bones, tr("Show the bones through the mesh")},
                   Qt::Unchecked, this, [this](bool shown) {
                       display_.showsBones = shown;
                       updateDisplay();
                   });
    showHeat_ =
        makeToggle({"showHeat", tr("Error &Colours"), {Qt::Key_C}, Icon::Heat, tr("Colour each bone by its error")},
                   Qt::Checked, this, [this](bool) { updatePoses(); });
    frame_ = makeAction({"frame", tr("&Frame"), {Qt::Key_F}, Icon::Frame, tr("Fit the character to the panes")}, this,
                        [this] { frameClip(); });
    follow_ = makeToggle(
        {"follow", tr("Follow &Root"), {Qt::Key_R}, Icon::Follow, tr("Move the camera along with the character")},
        Qt::Checked, this, [this](bool follows) {
            updateFollowing();
            if (follows)
                frameClip();
        });
}

QWidget* PaneDeck::makeView() {
    const std::optional<QString> problem = findOpenGlProblem();
    if (!problem) {
        view_ = new PoseView(panes_.size(), HeatScale::ramp());
        return view_;
    }

    for (QAction* action : displayActions() + cameraActions())
        action->setEnabled(false);
    auto* message = new QWidget;
    message->setObjectName("noOpenGl");
    auto* layout = new QVBoxLayout(message);
    layout->addStretch();
    layout->addWidget(plainLabel(tr("The 3D view needs OpenGL 3.3"), TextStyle::Heading), 0, Qt::AlignHCenter);
    layout->addWidget(plainLabel(*problem, TextStyle::Muted), 0, Qt::AlignHCenter);
    layout->addWidget(plainLabel(tr("The figures, the heatmap and export work without it."), TextStyle::Muted), 0,
                      Qt::AlignHCenter);
    layout->addStretch();
    return message;
}

void PaneDeck::addPane(std::optional<Codec> codec, const QString& title, const QString& summary) {
    const int number = captions_->count() + 1;
    QAction* toggle = makeToggle({"pane", title, {QKeySequence(QString::number(number))}}, Qt::Checked, this,
                                 [this](bool) { updatePanes(); });
    toggle->setObjectName("pane-" + (codec ? toQString(codecInfo(*codec).name) : "original"));

    auto* caption = new PaneCaption(title);
    caption->setToolTip(plainToolTip(summary));
    if (codec)
        connect(caption, &PaneCaption::clicked, this, [this, codec] { document_.chooseCodec(*codec); });
    captions_->addWidget(caption, 1);
    panes_.push_back({codec, caption, toggle});
}

Pose PaneDeck::poseFor(const Pane& pane) const {
    const CodecResult* result = pane.codec ? comparison_.result(*pane.codec).get() : nullptr;
    // Until its first result, a pane shows the uncoloured original rather than blinking empty.
    Pose pose = decodePose((result ? *result : *comparison_.sampled()->original).compressed, clock_.playhead());
    if (result && showHeat_->isChecked())
        pose.heat = heatAt(result->compressed.errors, clock_.playhead(), scale_);
    return pose;
}

void PaneDeck::showClip() {
    updateCaptions();
    const std::shared_ptr<const SampledClip>& sampled = comparison_.sampled();
    if (!view_)
        return;
    if (!sampled) {
        view_->setCharacter(nullptr);
        return;
    }

    const std::shared_ptr<const Library>& library = sampled->choice.library;
    const bool isNewCharacter = shownLibrary_.lock() != library;
    shownLibrary_ = library;
    view_->setCharacter({library, &sampled->asset()});
    updateDisplay();
    updateFollowing();
    if (isNewCharacter || !view_->camera().isAdjusted())
        frameClip();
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
    const SampledClip* sampled = comparison_.sampled().get();
    for (const Pane& pane : panes_) {
        pane.caption->setChecked(pane.codec == document_.settings().codec);
        if (!sampled) {
            pane.caption->setDetails({}, {});
        } else if (!pane.codec) {
            const ClipFigures& figures = sampled->original->compressed.figures;
            pane.caption->setDetails(tr("%1 fps").arg(figures.fps),
                                     tr("%1 uncompressed").arg(formatBytes(figures.rawBytes)));
        } else if (const CodecResult* result = comparison_.result(*pane.codec).get()) {
            pane.caption->setDetails(setupText(result->settings), figuresText(result->compressed.figures));
        } else {
            pane.caption->setDetails({}, tr("Not encoded yet"));
        }
    }
}

void PaneDeck::updateDisplay() {
    if (!view_ || !comparison_.sampled())
        return;
    const bool hasMesh = !comparison_.sampled()->asset().mesh.indices.empty();
    PoseDisplay shown = display_;
    shown.showsMesh = display_.showsMesh && hasMesh;
    shown.showsBones = display_.showsBones || !shown.showsMesh;
    view_->setDisplay(shown);

    showMesh_->setChecked(shown.showsMesh);
    showMesh_->setEnabled(hasMesh);
    showBones_->setChecked(shown.showsBones);
    showBones_->setEnabled(shown.showsMesh);
}

void PaneDeck::updatePoses() {
    if (!view_ || !comparison_.sampled())
        return;
    std::vector<Pose> poses;
    for (const Pane& pane : panes_) {
        if (pane.toggle->isChecked())
            poses.push_back(poseFor(pane));
    }
    // Even when its pane is hidden. A camera that shook with a codec's root would hide that error and lend it to
    // others.
    view_->follow(decodePose(comparison_.sampled()->original->compressed, clock_.playhead()));
    view_->setPoses(std::move(poses));
}

void PaneDeck::updateFollowing() {
    if (view_ && comparison_.sampled())
        view_->setFollowedBone(follow_->isChecked() ? std::optional(comparison_.sampled()->travellingBone)
                                                    : std::nullopt);
    updatePoses();
}

void PaneDeck::frameClip() {
    if (view_ && comparison_.sampled())
        view_->frame(surveyPoses(comparison_.sampled()->original->compressed));
}

} // namespace posepress
