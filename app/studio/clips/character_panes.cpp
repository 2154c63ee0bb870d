#include "app/studio/clips/character_panes.h"

#include "app/document/clips/results.h"
#include "app/document/common/playback_clock.h"
#include "app/studio/clips/mesh_menu.h"
#include "app/studio/clips/root_travel.h"
#include "app/studio/common/camera_menu.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/common/shared_controls.h"
#include "codec/analysis/worst_vertex.h"
#include "codec/io/looks/import_looks.h"
#include "viewers/character_model.h"
#include "viewers/opengl_support.h"
#include "viewers/pose_view.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/notice.h"
#include "widgets/pane_caption.h"
#include "widgets/text.h"

namespace posepress {
namespace {

CameraMoves movesOf(PoseView& view) {
    return {
        [&view](QPointF drag) { view.moveCamera([=](OrbitCamera& camera) { camera.orbit(drag); }); },
        [&view](QPointF drag) { view.moveCamera([=](OrbitCamera& camera) { camera.pan(drag); }); },
        [&view](int steps) { view.moveCamera([=](OrbitCamera& camera) { camera.zoom(static_cast<float>(steps)); }); }};
}

} // namespace

CharacterPanes::CharacterPanes(std::size_t maxPaneCount, const PlaybackClock& clock, QWidget* parent)
    : QWidget(parent), clock_(clock), grid_(new QGridLayout(new QWidget)),
      plainParts_(new Notice(Notice::Severity::Warning)) {
    makeActions();

    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Shadow);
    plainParts_->setObjectName("plainParts");
    grid_->setHorizontalSpacing(2);
    grid_->setVerticalSpacing(0);
    grid_->setContentsMargins({});
    grid_->setRowStretch(1, 1);
    middle_ = makeView(maxPaneCount);
    cameraMenu_ = makeCameraMenu(view_ ? movesOf(*view_) : CameraMoves{}, this);
    grid_->addWidget(middle_, 1, 0);
    stackIn(this, {plainParts_, grid_->parentWidget()}, grid_->parentWidget());
    connect(&clock, &PlaybackClock::timeChanged, this, &CharacterPanes::updatePoses);
}

QAction* CharacterPanes::newMeshMenu() {
    return makeMeshMenu(*this, [this] { return sampled() ? &sampled()->mesh() : nullptr; });
}

void CharacterPanes::setHiddenMeshes(SubmeshNames names) {
    hiddenMeshes_ = std::move(names);
    updateDisplay();
    emit meshesChanged();
}

void CharacterPanes::showCloseUp(const WorstVertex& worst) {
    if (!canDraw())
        return;
    SkinPoint point{std::nullopt, worst.bone, worst.inBone};
    if (const Mesh& mesh = sampled()->mesh(); !mesh.vertices.empty())
        point.vertex = verticesWithout(mesh, sampled()->choice.library->ignoredSubmeshes()).at(worst.vertex);
    if (!loss_.showsGhost) {
        showGhost_->trigger();
        isGhostForCloseUp_ = true;
    }
    view_->showCloseUp(point, originalPose(*sampled(), measure(), playhead()),
                       static_cast<float>(worst.errorMm / 1000) * loss_.exaggeration);
    updateDisplay();
    updatePoses();
}

void CharacterPanes::arrangePanes() {
    QList<PaneCaption*> shown = captions_;
    shown.removeIf([](const PaneCaption* caption) { return caption->isHidden(); });
    if (shown.isEmpty())
        return;
    const auto characterHeight = [&](std::size_t rowCount) {
        const QSizeF pane = PaneGrid{static_cast<std::size_t>(shown.size()), rowCount}.paneSize(size());
        return std::min(pane.height() - shown.front()->sizeHint().height(), pane.width() / characterAspect_);
    };
    constexpr double worthwhileGrowth = 1.2;
    const bool hasTwoRows =
        characterAspect_ > 0 && shown.size() > 1 && characterHeight(2) > worthwhileGrowth * characterHeight(1);
    const PaneGrid panes{static_cast<std::size_t>(shown.size()), hasTwoRows ? 2U : 1U};
    const auto columnCount = static_cast<int>(panes.columnCount());

    // Nothing can lie over the view, so the second row has its captions below it.
    for (int pane = 0; pane < shown.size(); ++pane)
        grid_->addWidget(shown[pane], pane < columnCount ? 0 : 2, pane % columnCount);
    grid_->addWidget(middle_, 1, 0, 1, columnCount);
    for (int column = 0; column < grid_->columnCount(); ++column)
        grid_->setColumnStretch(column, column < columnCount ? 1 : 0);
    if (view_)
        view_->setRowCount(panes.rowCount);
}

void CharacterPanes::resizeEvent(QResizeEvent* /*event*/) {
    arrangePanes();
}

void CharacterPanes::setSelectedRow(std::optional<std::size_t> row) {
    display_.selectedRow = row;
    updateDisplay();
    updatePoses();
}

PaneCaption* CharacterPanes::addCaption(const QString& title, const QString& summary) {
    auto* caption = new PaneCaption(title);
    caption->setToolTip(plainToolTip(summary));
    grid_->addWidget(caption, 0, static_cast<int>(captions_.size()));
    captions_.append(caption);
    return caption;
}

runtime::Playhead CharacterPanes::playhead() const {
    return clock_.playhead();
}

QString CharacterPanes::exaggerationBadge() const {
    return loss_.exaggeration > 1 ? tr("Error ×%1").arg(loss_.exaggeration) : QString();
}

void CharacterPanes::makeActions() {
    const auto display = [this] { updateDisplay(); };
    const auto draw = [this] { updatePoses(); };
    showMesh_ = makeToggle({"showMesh", tr("&Mesh"), {Qt::Key_M}, Icon::Mesh, tr("Show the skinned mesh")},
                           display_.showsMesh, this, display);
    showBones_ =
        makeToggle({"showBones", tr("&Bones"), {Qt::Key_B}, Icon::Bones, tr("Show the bones through the mesh")},
                   display_.showsBones, this, display);
    const Command heat{"showHeat", tr("Error &Colours"), {Qt::Key_C}, Icon::Heat, tr("Colour each bone by its error")};
    const Command ghost{
        "showGhost", tr("&Ghost"), {Qt::Key_G}, Icon::Ghost, tr("Show the original over each decoded pose")};
    const QString paths = tr("Show the selected bone's path: the original in white, the decoded in orange");
    showTextures_ = makeToggle(
        {"showTextures", tr("Te&xtures"), {Qt::Key_S}, Icon::Texture, tr("Show the mesh's own colours and textures")},
        display_.showsTextures, this, display);
    showGhost_ = makeToggle(ghost, loss_.showsGhost, this, [this] {
        isGhostForCloseUp_ = false;
        updatePoses();
    });
    QAction* showHeat = makeToggle(heat, showsHeat_, this, draw);
    showHeat->setIconText(tr("Heat"));
    for (QAction* iconOnly : {showMesh_, showBones_})
        iconOnly->setPriority(QAction::LowPriority);
    displayActions_ = {
        showMesh_,
        showBones_,
        showTextures_,
        showHeat,
        showGhost_,
        makeToggle({"showTrails", tr("&Trails"), {Qt::Key_T}, Icon::Trails, paths}, loss_.showsTrails, this, draw)};
    exaggerationBox_ = makeExaggerationBox([this](float factor) {
        loss_.exaggeration = factor;
        updateCaptions();
        updatePoses();
    });
    frame_ = makeAction({"frame", tr("&Frame"), {Qt::Key_F}, Icon::Frame, tr("Fit the character to the panes")}, this,
                        [this] { frameClip(); });
    follow_ = makeToggle(
        {"follow", tr("Follow &Root"), {Qt::Key_R}, Icon::Follow, tr("Move the camera along with the character")},
        Qt::Checked, this, [this](bool follows) {
            updateFollowing();
            if (follows)
                frameClip();
        });
    const QString travelling = tr("Play a clip that has root motion along its path, and not in place");
    travel_ = makeToggle({"travel", tr("Play Tra&velling"), {Qt::Key_V}, std::nullopt, travelling}, isTravelling_, this,
                         [this] {
                             updatePoses();
                             if (canDraw() && !view_->camera().isAdjusted())
                                 frameClip();
                         });
    travel_->setIconText(tr("Play travelling"));
}

QWidget* CharacterPanes::makeView(std::size_t maxPaneCount) {
    const std::optional<QString> problem = findOpenGlProblem();
    if (!problem) {
        view_ = new PoseView(maxPaneCount);
        connect(view_, &PoseView::bonePicked, this, [this](std::optional<std::size_t> bone) {
            if (canDraw())
                emit rowPicked(bone);
        });
        return view_;
    }

    for (QAction* action : displayActions() + cameraActions())
        action->setEnabled(false);
    exaggerationBox()->setEnabled(false);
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

bool CharacterPanes::canDraw() const {
    const CharacterModel* model = view_ ? view_->character() : nullptr;
    return sampled() && model && &model->rig() == &sampled()->asset().rig;
}

void CharacterPanes::showClip() {
    updateCaptions();
    travel_->setEnabled(view_ && sampled() && sampled()->rootPlayer);
    characterJob_.abandon();
    if (!sampled()) {
        shownLibrary_.reset();
        plainParts_->clear();
    } else if (std::exchange(meshFile_, sampled()->mesh().file) != sampled()->mesh().file) {
        hiddenMeshes_ = spareProps(sampled()->asset().rig, sampled()->mesh());
        looks_.reset();
    }
    emit meshesChanged();
    if (canDraw())
        showCharacter();
    else if (view_ && sampled())
        loadCharacter();
    else if (view_)
        view_->setCharacter(nullptr);
}

void CharacterPanes::loadCharacter() {
    const SampledClip& clip = *sampled();
    if (!shownLibrary_ || &shownLibrary_->assets() != &clip.choice.library->assets())
        looks_.reset();
    characterJob_.start(
        tr("Preparing the mesh"),
        [rig = std::shared_ptr<const Rig>(clip.choice.library, &clip.asset().rig),
         mesh = std::shared_ptr<const Mesh>(clip.choice.library, &clip.mesh()), looks = looks_](const Work& work) {
            return std::make_shared<const CharacterModel>(
                rig, mesh, looks ? looks : std::make_shared<const Looks>(importLooks(*mesh, work)));
        },
        [this](std::shared_ptr<const CharacterModel> model) {
            looks_ = model->looks();
            plainParts_->setMessages(
                toQStrings(looks_->warnings).replaceInStrings(toQString(meshFile_), fileNameOf(meshFile_)));
            view_->setCharacter(std::move(model));
            showCharacter();
        });
}

void CharacterPanes::showCharacter() {
    const std::shared_ptr<const Library>& library = sampled()->choice.library;
    const bool isNewCharacter = !shownLibrary_ || &shownLibrary_->assets() != &library->assets();
    shownLibrary_ = library;
    updateDisplay();
    updateFollowing();
    if (isNewCharacter || isGhostForCloseUp_ || view_->closeUpPoint() || !view_->camera().isAdjusted())
        frameClip();
    if (isNewCharacter) {
        characterAspect_ = view_->camera().subjectAspect();
        arrangePanes();
    }
}

void CharacterPanes::updateDisplay() {
    if (!canDraw())
        return;
    const bool hasMesh = !sampled()->mesh().indices.empty();
    PoseDisplay shown = display_;
    shown.showsMesh = display_.showsMesh && hasMesh;
    shown.showsBones = display_.showsBones || !shown.showsMesh;
    const SkinPoint* closeUp = view_->closeUpPoint();
    shown.isSubmeshHidden =
        hiddenSubmeshes(*sampled(), hiddenMeshes_,
                        closeUp && closeUp->vertex ? view_->character()->submeshOf(*closeUp->vertex) : std::nullopt);
    if (closeUp && shown.showsMesh)
        shown.selectedRow.reset();
    view_->setDisplay(shown);
    showTextures_->setEnabled(shown.showsMesh);

    showMesh_->setChecked(shown.showsMesh);
    showMesh_->setEnabled(hasMesh);
    showBones_->setChecked(shown.showsBones);
    showBones_->setEnabled(shown.showsMesh);
}

void CharacterPanes::updatePoses() {
    if (!canDraw())
        return;
    const CompressedClip& clip = sampled()->original->compressed;
    const PanePicture original{.pose = originalPose(*sampled(), measure(), clock_.playhead()),
                               .originalTrail =
                                   trailOf(clip, *sampled(), clock_.playhead(), display_.selectedRow, loss_)};
    // Even when its pane is hidden. A camera that shook with a codec's root would hide that error and lend it to
    // others.
    Pose followed = original.pose;
    if (isTravelling_)
        travel(followed, *sampled(), playhead());
    view_->follow(followed);
    std::vector<PanePicture> shown = pictures(original);
    for (PanePicture& picture : shown)
        (isTravelling_ ? showTravelling : showInPlace)(picture, *sampled(), playhead());
    view_->setPictures(std::move(shown));
}

void CharacterPanes::updateFollowing() {
    if (canDraw())
        view_->setFollowedBone(follow_->isChecked() ? std::optional(sampled()->travellingBone) : std::nullopt);
    updatePoses();
}

void CharacterPanes::frameClip() {
    if (!canDraw())
        return;
    std::vector<Pose> poses;
    for (const runtime::Playhead time : surveyTimes(*sampled())) {
        poses.push_back(originalPose(*sampled(), Measure::Shell, time));
        if (isTravelling_)
            travel(poses.back(), *sampled(), time);
    }
    view_->frame(poses);
    if (std::exchange(isGhostForCloseUp_, false))
        showGhost_->trigger();
    updateDisplay();
    updatePoses();
}

} // namespace posepress
