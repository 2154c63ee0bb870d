#include "app/studio/database/database_workspace.h"

#include "app/studio/common/commands.h"
#include "app/studio/common/document_files.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/common/shared_controls.h"
#include "app/studio/database/clusters_panel.h"
#include "app/studio/database/database_settings_panel.h"
#include "app/studio/database/methods_panel.h"
#include "app/studio/database/motion_panes.h"
#include "app/studio/database/motion_timeline.h"
#include "app/studio/database/result_views.h"
#include "codec/io/files.h"
#include "widgets/database/cluster_map.h"
#include "widgets/heat_legend.h"
#include "widgets/layouts.h"
#include "widgets/notice.h"
#include "widgets/text.h"

#include <QPushButton>
#include <QToolBar>

namespace posepress {
namespace {

/// A database's errors are some ten times those of a clip, and would all be at the hot end of that scale.
constexpr HeatScale usualScale{0.1};
constexpr int bottomPercent = 36;

} // namespace

DatabaseWorkspace::DatabaseWorkspace(DatabaseDocument& document, QAction* openAction, QWidget* parent)
    : AssetWorkspace("databaseWorkspace", document, parent), document_(document), preview_(document), survey_(document),
      panes_(new MotionPanes(preview_, clock())), timeline_(new MotionTimeline(document, preview_, clock())),
      settings_(new DatabaseSettingsPanel(document)), clusters_(new ClustersPanel(document, preview_, clock())),
      legend_(new HeatLegend) {
    makeActions();
    setViews(makeViewport());
    makeDocks();
    makeMenus();
    fillToolBar(*makeToolBar(openAction));
    setScale(usualScale);

    connect(&document, &Document::opened, this, [this] {
        shownMotion_.clear();
        selectBone(std::nullopt);
    });
    connect(&document, &Document::sourceChanged, this, &DatabaseWorkspace::showResult);
    connect(&document, &Document::resultChanged, this, &DatabaseWorkspace::showResult);

    // After the panels, which the clock and the selection make draw.
    connect(&preview_, &MotionPreview::shownChanged, this, &DatabaseWorkspace::showMotion);
    connect(&preview_, &MotionPreview::sourceChanged, this, [this] { visit_.reset(); });
    connect(&preview_, &MotionPreview::choiceChanged, this, [this] { visit_.reset(); });
    connect(&preview_, &MotionPreview::activityChanged, this, &Workspace::statusChanged);
    connect(&preview_, &MotionPreview::failed, this, &Workspace::failed);
    connect(panes_, &MotionPanes::rowPicked, this, &DatabaseWorkspace::selectBone);
    connect(timeline_, &MotionTimeline::rowPicked, this, &DatabaseWorkspace::selectBone);
    connect(clusters_, &ClustersPanel::visitRequested, this, [this](std::size_t motion, std::size_t frame) {
        visit({motion, frame});
    });
}

bool DatabaseWorkspace::isSettled() const {
    return AssetWorkspace::isSettled() && preview_.isSettled() && panes_->isSettled();
}

bool DatabaseWorkspace::isComplete() const {
    return isSettled() && !survey_.isRunning();
}

void DatabaseWorkspace::goToWorst() {
    if (const auto& result = document_.built().result) {
        const database::Errors& errors = result->errors;
        visit({errors.worstMotion, errors.worstFrame, errors.worstBone});
    }
}

Workspace::ActionGroups DatabaseWorkspace::fileActions() const {
    return {settings_->meshActions(), {export_}};
}

QList<Job*> DatabaseWorkspace::jobs() {
    return AssetWorkspace::jobs() << &survey_.job();
}

QStringList DatabaseWorkspace::facts() const {
    const database::MotionSource* source = preview_.source().get();
    if (!source)
        return {};
    QStringList facts{formatCount(source->motionCount(), tr("motion"), tr("motions")),
                      formatCount(source->rigOf(0).bones.size(), tr("bone"), tr("bones"))};
    if (const auto& result = document_.built().result) {
        facts << formatCount(result->frameCount, tr("frame"), tr("frames")) << formatDuration(result->durationSeconds)
              << formatCount(result->windows.size(), tr("window"), tr("windows"))
              << tr("%1 as floats").arg(formatBytes(result->channelBytes));
    }
    return facts;
}

QString DatabaseWorkspace::activity() const {
    return preview_.isSettled() ? QString() : tr("Reading…");
}

void DatabaseWorkspace::makeActions() {
    export_ = makeExportAction({"exportDatabase", tr("&Export Database…"), {Qt::CTRL | Qt::Key_E}, Icon::Export},
                               [this] { askToExportPack(tr("Export a Motion Database")); });

    goToWorst_ = makeAction({"goToWorstOfAll",
                             tr("Go to Worst of &All Motions"),
                             {Qt::SHIFT | Qt::Key_W},
                             Icon::Worst,
                             tr("Go to the motion, bone and frame of the largest error")},
                            this, [this] { goToWorst(); });
}

QWidget* DatabaseWorkspace::makeViewport() {
    auto* shortfall = new Notice(Notice::Severity::Error);
    shortfall->setObjectName("shortfall");
    QPushButton* remedy = shortfall->addRemedy(tr("Auto Threshold"));
    connect(remedy, &QPushButton::clicked, this, [this] {
        document_.edit(tr("Threshold"), [](DatabaseProject& project) { project.settings.thresholdMm.reset(); });
    });
    connect(&document_, &Document::resultChanged, shortfall, [this, shortfall, remedy] {
        const DatabaseDocument::Built& built = document_.built();
        remedy->setVisible(built.project.settings.thresholdMm.has_value());
        if (!built.result || built.result->meetsTarget())
            shortfall->clear();
        else
            shortfall->setMessages({tr("This cannot be exported, since %1.")
                                        .arg(toQString(describeShortfall(built.project, *built.result)))});
    });

    return stacked(shortfall, panes_);
}

void DatabaseWorkspace::makeDocks() {
    using Place = DockLayout::Place;
    docks().add(Place::UpperLeft, "motions", tr("Motions"), makeMotionList(document_, preview_));
    docks().add(Place::LowerLeft, "library", tr("Whole Library"), makeLibraryFigures(document_, survey_, goToWorst_));
    docks().add(Place::Right, "settings", tr("Settings"), settings_);
    docks().add(Place::BottomLeft, "timeline", tr("Timeline"), timeline_);
    const QDockWidget* chart =
        docks().add(Place::BottomRight, "tradeoff", tr("Size and Error"), new MethodsPanel(document_, survey_));
    connect(chart, &QDockWidget::visibilityChanged, &survey_, &MethodSurvey::setFillsCurves);
    docks().add(Place::BottomRight, "bytes", tr("Bytes"), makeByteTable(document_));
    docks().add(Place::BottomRight, "clusters", tr("Clusters"), clusters_);
    docks().setBottomPercent(bottomPercent);
    docks().place();
}

void DatabaseWorkspace::makeMenus() {
    QList<QAction*> contacts = settings_->contactActions();
    contacts.insert(contacts.size() - 1, timeline_->findPlantsAction());
    addEditMenu(contacts, tr("&Deselect Bone"), [this] { selectBone(std::nullopt); });
    QAction* colours = makeColourRangeMenu(usualScale, {0.001, 0.01, 0.1, 1}, this,
                                           [this](const HeatScale& scale) { setScale(scale); });
    addViewMenu({panes_->finishingActions(),
                 panes_->cameraActions(),
                 {panes_->cameraMenu(), panes_->newMeshMenu()},
                 panes_->displayActions(),
                 {colours, heatmapMenu(timeline_->heatmap())}});
    addPlaybackMenu(timeline_->transport(), {timeline_->worstAction(), goToWorst_});
}

void DatabaseWorkspace::fillToolBar(QToolBar& bar) {
    addIcons(bar, panes_->cameraActions());
    bar.addSeparator();
    addIcons(bar, panes_->displayActions());
    bar.addWidget(panes_->exaggerationBox());
    bar.addSeparator();
    bar.addActions(panes_->finishingActions());
    legend_->setToolTip(
        tr("The error colours of the panes, the heatmap and the clusters. View > Colour Range shifts them."));
    finishToolBar(bar, legend_, {export_}, tr("Write the pack, and the settings that rebuild it"));
}

void DatabaseWorkspace::selectBone(std::optional<std::size_t> bone) {
    const SampledClip* original = preview_.shown().original.get();
    selectedBone_ = original && bone < original->clip.boneCount ? bone : std::nullopt;
    panes_->setSelectedRow(selectedBone_);
    timeline_->setSelectedRow(selectedBone_);
    settings_->setSelectedBone(selectedBone_);
}

void DatabaseWorkspace::visit(const Visit& place) {
    preview_.chooseMotion(place.motion);
    visit_ = place;
    if (preview_.isSettled())
        finishVisit();
}

void DatabaseWorkspace::finishVisit() {
    if (const std::optional<Visit> place = std::exchange(visit_, std::nullopt)) {
        clock().goToFrame(place->frame);
        if (place->bone)
            selectBone(place->bone);
    }
}

void DatabaseWorkspace::setScale(const HeatScale& scale) {
    panes_->setScale(scale);
    timeline_->heatmap().setScale(scale);
    clusters_->map().setScale(scale);
    legend_->setScale(scale);
}

void DatabaseWorkspace::showMotion(bool isAnotherOriginal) {
    const std::shared_ptr<const SampledClip>& original = preview_.shown().original;
    if (isAnotherOriginal) {
        selectBone(selectedBone_);
        clock().setTimeline(original ? Timeline::ofClip({original, &original->original->compressed.player()})
                                     : Timeline());
        const std::string name =
            original ? original->choice.library->source(original->choice.index).name : std::string();
        if (std::exchange(shownMotion_, name) != name)
            clock().rewind();
    }
    finishVisit();
}

void DatabaseWorkspace::showResult() {
    std::vector<std::string> warnings = warningsOf(*document_.source());
    const auto& result = document_.built().result;
    if (result)
        warnings.insert(warnings.end(), result->warnings.begin(), result->warnings.end());
    setWarnings(warnings);
    goToWorst_->setEnabled(result != nullptr);
}

} // namespace posepress
