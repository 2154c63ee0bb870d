#include "app/studio/cutout/cutout_workspace.h"

#include "app/studio/common/commands.h"
#include "app/studio/common/document_files.h"
#include "app/studio/common/error_timeline.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/common/shared_controls.h"
#include "app/studio/cutout/cutout_panes.h"
#include "app/studio/cutout/cutout_settings_panel.h"
#include "app/studio/cutout/markers_panel.h"
#include "codec/io/files.h"
#include "widgets/clip_list.h"
#include "widgets/heat_legend.h"
#include "widgets/layouts.h"
#include "widgets/prepare/event_lane.h"
#include "widgets/skeleton_tree.h"
#include "widgets/text.h"

#include <QPushButton>
#include <QToolBar>

namespace posepress {
namespace {

Timeline timelineOf(const runtime::CutoutAnimation& animation, std::size_t frameCount) {
    std::vector<double> startSeconds(frameCount);
    for (std::size_t frame = 0; frame < frameCount; ++frame)
        startSeconds[frame] =
            std::min(static_cast<double>(frame) / animation.framesPerSecond(), animation.durationSeconds());
    return Timeline::ofFrames(std::move(startSeconds), animation.durationSeconds());
}

std::vector<LaneEvent> eventsOf(const runtime::CutoutAnimation& animation) {
    std::vector<LaneEvent> events;
    for (std::uint32_t index = 0; index < animation.events().count(); ++index)
        events.push_back(
            {toQString(animation.event(index).name), animation.event(index).seconds * animation.framesPerSecond()});
    return events;
}

std::vector<SkeletonRow> rowsOf(const runtime::CutoutRig* rig) {
    std::vector<SkeletonRow> rows;
    for (std::uint32_t index = 0; rig && index < rig->boneCount(); ++index) {
        const runtime::CutoutBone& bone = rig->bone(index);
        rows.push_back(
            {toQString(bone.name), bone.parent < 0 ? std::nullopt : std::optional<std::size_t>(bone.parent)});
    }
    return rows;
}

/// Without the file's folder, which would leave the notice no room for the cause.
std::vector<std::string> warningsOf(const CutoutDocument::Built& built) {
    if (!built.result)
        return {};
    std::vector<std::string> warnings = built.source->warnings;
    const ImportedArmature& armature = built.source->choose(built.project.armature);
    for (const std::string& warning : armature.warnings)
        warnings.push_back(built.source->file.filename().string() + warning.substr(built.source->file.string().size()));
    return warnings;
}

} // namespace

CutoutWorkspace::CutoutWorkspace(CutoutDocument& document, QAction* openAction, QWidget* parent)
    : AssetWorkspace("cutoutWorkspace", document, parent), document_(document), panes_(new CutoutPanes),
      animations_(new ClipList), takeAll_(new QPushButton), skeleton_(new SkeletonTree),
      markers_(new MarkersPanel(document)), timeline_(new ErrorTimeline(clock())),
      events_(timeline_->addEventLane(timeline_->heatmap())), legend_(new HeatLegend),
      exportAction_(makeExportAction({"exportRig", tr("&Export Pack…"), {Qt::CTRL | Qt::Key_E}, Icon::Export},
                                     [this] { askToExportPack(tr("Export a Pack")); })) {
    timeline_->heatmap().setTitle(tr("Error, px"));
    animations_->setErrorHeading(tr("px"));
    setViews(panes_);
    makeDocks();
    makeMenus();
    connectViews();

    QToolBar* bar = makeToolBar(openAction);
    addIcons(*bar, {panes_->frameAction()});
    bar->addSeparator();
    bar->addActions(panes_->displayActions());
    bar->addWidget(panes_->makeExaggerationBox());
    legend_->setToolTip(tr("The error colours of the bones and the heatmap. View > Colour Range shifts them."));
    finishToolBar(*bar, legend_, {exportAction_}, tr("Write the rig's pack, and the settings that rebuild it"));
    docks().place();
}

void CutoutWorkspace::makeDocks() {
    using Place = DockLayout::Place;
    docks().add(Place::UpperLeft, "rigAnimations", tr("Animations"), makeAnimationsPanel());
    docks().add(Place::LowerLeft, "rigSkeleton", tr("Skeleton"), skeleton_);
    docks().add(Place::Right, "rigCompression", tr("Compression"), new CutoutSettingsPanel(document_));
    QDockWidget* markers = docks().add(Place::Right, "rigMarkers", tr("Markers"), markers_);
    docks().add(Place::BottomLeft, "rigTimeline", tr("Timeline"), timeline_);
    connect(panes_, &CutoutPanes::markerPicked, this, [this, markers](const QString& name) {
        bringForward(*markers);
        markers_->selectMarker(name);
    });
    // Else a marker would look selected while nothing says why.
    connect(markers, &QDockWidget::visibilityChanged, this, [this](bool isVisible) {
        areMarkersInView_ = isVisible;
        selectBone(selectedBone_);
    });
}

QWidget* CutoutWorkspace::makeAnimationsPanel() {
    takeAll_->setObjectName("takeAllAnimations");
    takeAll_->setText(tr("Take All Animations"));
    takeAll_->setToolTip(tr("The pack holds only those that are listed"));
    takeAll_->hide();
    connect(takeAll_, &QPushButton::clicked, this,
            [this] { document_.edit(takeAll_->text(), [](CutoutProject& project) { project.animations.clear(); }); });
    return stackIn(new QWidget, {animations_, takeAll_});
}

void CutoutWorkspace::makeMenus() {
    QAction* keep = makeAction({"keepSelected", tr("Take Only the &Selected Animations")}, this,
                               [this] { keepSelectedAnimations(); });
    addEditMenu({keep}, tr("&Deselect Bone"), [this] { selectBone(std::nullopt); });
    QAction* colours = makeColourRangeMenu(scale_, {0.0001, 0.001, 0.01, 0.1}, this, [this](const HeatScale& scale) {
        scale_ = scale;
        showColours();
    });
    addViewMenu({{panes_->frameAction(), panes_->makeCameraMenu()},
                 panes_->displayActions(),
                 {colours, heatmapMenu(timeline_->heatmap())}});
    addPlaybackMenu(timeline_->transport(), {timeline_->worstAction()});
}

void CutoutWorkspace::connectViews() {
    connect(&document_, &Document::opened, this, [this] {
        animationNames_.clear();
        shownArmature_.reset();
    });
    connect(&document_, &Document::changed, this, &CutoutWorkspace::showStatuses);
    connect(&document_, &Document::resultChanged, this, &CutoutWorkspace::showResult);

    connect(animations_, &ClipList::clipChosen, this, [this](std::size_t animation) {
        if (std::exchange(animation_, animation) == animation)
            return;
        showAnimation();
        clock().rewind();
    });
    connect(&clock(), &PlaybackClock::timeChanged, this, &CutoutWorkspace::showTime);
    connect(timeline_, &ErrorTimeline::rowPicked, this, &CutoutWorkspace::selectBone);
    connect(skeleton_, &SkeletonTree::rowPicked, this, &CutoutWorkspace::selectBone);
    connect(panes_, &CutoutPanes::bonePicked, this, &CutoutWorkspace::selectBone);
    connect(markers_, &MarkersPanel::selectionChanged, this, [this] { selectBone(selectedBone_); });
    connect(markers_, &MarkersPanel::propsChanged, this,
            [this] { panes_->setRig(document_.built(), animation_, markers_->props()); });
}

const cutout::AnimationFigures* CutoutWorkspace::figures() const {
    const auto& result = document_.built().result;
    return result && animation_ < result->animations.size() ? &result->animations[animation_] : nullptr;
}

QStringList CutoutWorkspace::facts() const {
    QStringList facts;
    if (document_.isOpen())
        facts << fileNameOf(document_.project().skeletonFile);
    if (const auto& result = document_.built().result) {
        const runtime::CutoutRig& rig = *result->decoded;
        facts << toQString(rig.name()) << formatCount(rig.animationCount(), tr("animation"), tr("animations"))
              << formatCount(rig.boneCount(), tr("bone"), tr("bones"))
              << formatCount(rig.imageCount(), tr("image"), tr("images"))
              << formatCount(rig.drawLimits().vertices, tr("vertex"), tr("vertices"))
              << formatCount(rig.markerCount(), tr("marker"), tr("markers"));
    }
    return facts;
}

void CutoutWorkspace::showResult() {
    const CutoutDocument::Built& built = document_.built();
    const runtime::CutoutRig* rig = built.result ? built.result->decoded.get() : nullptr;
    const std::vector<SkeletonRow> rows = rowsOf(rig);
    const bool isAnotherRig = rig && std::exchange(shownArmature_, rig->name()) != rig->name();
    if (isAnotherRig || selectedBone_ >= rows.size())
        selectedBone_.reset();
    skeleton_->setRows(rows);
    // A warning that has been dismissed stays so while sliders move.
    if (const std::vector<std::string> warnings = warningsOf(built);
        std::exchange(shownWarnings_, warnings) != warnings)
        setWarnings(warnings);
    showAnimations();
    showAnimation();
    if (isAnotherRig) {
        panes_->frameAll();
        clock().rewind();
    }
}

void CutoutWorkspace::showAnimations() {
    const auto& result = document_.built().result;
    std::vector<ClipEntry> entries;
    QStringList names;
    for (std::uint32_t index = 0; result && index < result->decoded->animationCount(); ++index) {
        const runtime::CutoutAnimation& animation = result->decoded->animation(index);
        entries.push_back({names.emplace_back(toQString(animation.name())),
                           fileNameOf(document_.project().skeletonFile), animation.durationSeconds()});
    }
    if (names != animationNames_ || names.empty()) {
        const qsizetype same = names.indexOf(animationNames_.value(static_cast<qsizetype>(animation_)));
        animation_ = static_cast<std::size_t>(std::max<qsizetype>(same, 0));
        animationNames_ = names;
        const QSignalBlocker quiet(animations_);
        animations_->setClips(entries);
        if (!entries.empty())
            animations_->select({&animation_, 1}, animation_);
    }
    showStatuses();
}

void CutoutWorkspace::showStatuses() {
    takeAll_->setVisible(!document_.project().animations.empty());
    const auto& result = document_.built().result;
    if (!result || std::ssize(result->animations) != animationNames_.size())
        return;
    std::vector<ClipStatus> statuses(result->animations.size());
    for (std::size_t i = 0; i < statuses.size(); ++i) {
        statuses[i].bytes = result->animations[i].bytes;
        statuses[i].maxErrorMm = result->animations[i].maxErrorPx;
        statuses[i].isOutdated = !document_.isResultCurrent();
    }
    animations_->setStatuses(statuses);
}

void CutoutWorkspace::showAnimation() {
    const CutoutDocument::Built& built = document_.built();
    QStringList names;
    std::vector<std::optional<std::size_t>> parents;
    for (const SkeletonRow& row : rowsOf(figures() ? built.result->decoded.get() : nullptr)) {
        names << row.name;
        parents.push_back(row.parent);
    }
    // The same frames again keep the heatmap's zoom.
    const std::size_t frameCount = figures() ? figures()->frameCount : 0;
    const CellWindow zoom = timeline_->heatmap().frames();
    timeline_->heatmap().setClip(names, RowOutline(parents), frameCount);
    if (std::exchange(shownFrameCount_, frameCount) == frameCount && frameCount > 0)
        timeline_->heatmap().setFrames(zoom);
    grid_ = nullptr;
    if (figures())
        grid_ = std::make_shared<const ErrorGrid>(
            parents.size(), std::shared_ptr<const std::vector<float>>(built.result, &figures()->errorsPx));
    timeline_->setErrors(grid_);
    events_->setEvents(figures() ? eventsOf(built.result->decoded->animation(static_cast<std::uint32_t>(animation_)))
                                 : std::vector<LaneEvent>());
    events_->setVisible(!events_->events().empty());

    panes_->setRig(built, animation_, markers_->props());
    clock().setTimeline(
        figures() ? timelineOf(built.result->decoded->animation(static_cast<std::uint32_t>(animation_)), frameCount)
                  : Timeline());
    showColours();
    showTime();
    selectBone(selectedBone_);
}

void CutoutWorkspace::showColours() {
    std::vector<QRgb> swatches;
    for (const float errorPx : grid_ ? grid_->worstOfEachRow({0, grid_->frameCount()}) : std::vector<float>())
        swatches.push_back(HeatScale::color(scale_.heat(errorPx)));
    skeleton_->setSwatches(swatches);
    timeline_->heatmap().setScale(scale_);
    legend_->setScale(scale_);
    panes_->setScale(scale_);
}

void CutoutWorkspace::showTime() {
    panes_->setTime(clock().seconds(), clock().playhead().frame);
}

void CutoutWorkspace::selectBone(std::optional<std::size_t> bone) {
    selectedBone_ = bone;
    skeleton_->setSelectedRow(bone);
    timeline_->setSelectedRow(grid_ ? bone : std::nullopt);
    markers_->setSelectedBone(bone);
    panes_->setSelection(bone, areMarkersInView_ ? markers_->selectedMarker() : std::nullopt);
}

void CutoutWorkspace::goToWorst() {
    timeline_->goToWorst();
}

void CutoutWorkspace::keepSelectedAnimations() {
    std::vector<std::string> names;
    for (const std::size_t animation : animations_->selectedClips())
        names.push_back(animationNames_.at(static_cast<qsizetype>(animation)).toStdString());
    if (document_.isResultCurrent())
        document_.edit(tr("Choice of Animations"), [&](CutoutProject& project) { project.animations = names; });
}

} // namespace posepress
