#include "app/studio/packs/pack_workspace.h"

#include "app/studio/common/commands.h"
#include "app/studio/common/document_files.h"
#include "app/studio/common/known_files.h"
#include "app/studio/common/shared_controls.h"
#include "app/studio/common/skeleton_rows.h"
#include "app/studio/packs/pack_clip_table.h"
#include "app/studio/packs/pack_details.h"
#include "app/studio/packs/pack_panes.h"
#include "app/studio/packs/pack_timeline.h"
#include "codec/io/import.h"
#include "widgets/heat_legend.h"
#include "widgets/layouts.h"
#include "widgets/notice.h"
#include "widgets/text.h"

#include <QFileInfo>
#include <QPushButton>
#include <QToolBar>

namespace posepress {

PackWorkspace::PackWorkspace(PackDocument& document, QAction* openAction, QWidget* parent)
    : AssetWorkspace("packWorkspace", document, parent), document_(document), preview_(document),
      panes_(new PackPanes(preview_, clock())), timeline_(new PackTimeline(preview_, clock())),
      skeleton_(new SkeletonTree), legend_(new HeatLegend), standIn_(new Notice(Notice::Severity::Info)) {
    makeActions();
    standIn_->setObjectName("standIn");
    connect(standIn_->addRemedy(tr("Choose Character…")), &QPushButton::clicked, chooseCharacter_, &QAction::trigger);
    setViews(stacked(standIn_, panes_));
    makeDocks();
    makeMenus();
    fillToolBar(*makeToolBar(openAction));

    connect(&document, &Document::opened, this, [this] {
        shownClip_.clear();
        selectedRow_.reset();
    });
    connect(&document.openJob(), &Job::started, this, [this] { wasDropped_ = false; });
    connect(&document, &Document::sourceChanged, this, &PackWorkspace::showSides);
    connect(&document, &Document::resultChanged, this,
            [this] { goToWorst_->setEnabled(worstClipOf(document_.errors()).has_value()); });
    // After the panels, which the clock and the selection make draw.
    connect(&preview_, &PackPreview::shownChanged, this, &PackWorkspace::showClip);
    connect(&preview_, &PackPreview::choiceChanged, this, [this] { awaitsWorst_ = false; });
    connect(&preview_, &PackPreview::activityChanged, this, &Workspace::statusChanged);
    connect(&preview_, &PackPreview::failed, this, &Workspace::failed);
    connect(panes_, &PackPanes::rowPicked, this, &PackWorkspace::selectRow);
    connect(timeline_, &PackTimeline::rowPicked, this, &PackWorkspace::selectRow);
    connect(skeleton_, &SkeletonTree::rowPicked, this, &PackWorkspace::selectRow);
}

bool PackWorkspace::takeDrop(const QStringList& paths) {
    const Paths files = absolutePaths(paths);
    if (files.size() != 1 || !hasExtension(files.front(), importExtensions()) ||
        lowerCaseExtension(files.front()) == ".bvh")
        return false;
    document_.setCharacter(files.front());
    wasDropped_ = true;
    return true;
}

void PackWorkspace::showOpenFailure(const QString& message) {
    emit failed(wasDropped_ ? tr("%1. A file that is dropped on a pack becomes its character; File > Open opens one by "
                                 "itself.")
                                  .arg(message)
                            : message);
}

bool PackWorkspace::isSettled() const {
    return AssetWorkspace::isSettled() && preview_.isSettled() && panes_->isSettled();
}

void PackWorkspace::goToWorst() {
    const std::optional<std::size_t> worst = worstClipOf(document_.errors());
    if (!worst)
        return;
    preview_.chooseClip(*worst);
    awaitsWorst_ = !preview_.isSettled();
    if (!awaitsWorst_)
        timeline_->goToWorst();
}

Workspace::ActionGroups PackWorkspace::fileActions() const {
    return {{compare_, compareFolder_, swap_, stopComparing_}, {chooseCharacter_, removeCharacter_}};
}

QStringList PackWorkspace::facts() const {
    const PackDiff* diff = document_.diff().get();
    if (!diff)
        return {};
    const ClipSet& pack = diff->candidate ? *diff->candidate : diff->reference;
    QStringList facts{formatCount(pack.clips().size(), tr("clip"), tr("clips")), formatBytes(pack.bytes().value_or(0))};
    if (const std::optional<Growth> growth = growthOf(diff->reference.bytes(), pack.bytes()); growth && diff->candidate)
        facts.back() = tr("%1 to %2 (%3)")
                           .arg(formatBytes(*diff->reference.bytes()), facts.back(),
                                QString::asprintf("%+.1f%%", growth->percent));
    if (const std::optional<std::size_t> worst = worstClipOf(document_.errors()))
        facts << tr("worst %1").arg(formatMm(document_.errors()[*worst]->maxMm));
    if (diff->skin != Skin::StandIn)
        facts << tr("on the mesh of %1").arg(fileNameOf(diff->skinFile));
    else if (diff->candidate)
        facts << tr("on a stand-in body");
    return facts;
}

QString PackWorkspace::activity() const {
    return preview_.isSettled() ? QString() : tr("Decoding…");
}

void PackWorkspace::makeActions() {
    const QString sources = sourcePatterns().join(' ');
    const auto compare = [this](const Paths& paths) { document_.compareWith(paths); };
    compare_ = makeAction({"compareWith",
                           tr("Compare &With…"),
                           {Qt::CTRL | Qt::Key_D},
                           std::nullopt,
                           tr("Compare the pack with another, with its source files, or with a settings file")},
                          this, [this, sources, compare] {
                              askForFiles(tr("Compare With"),
                                          {tr("Packs, sources and settings (*.ppk %1 *.json)").arg(sources)},
                                          OpenChoice::Files, compare);
                          });
    compare_->setIconText(tr("Compare With…"));
    compareFolder_ = makeAction({"compareWithFolder", tr("Compare With &Folder…")}, this, [this, compare] {
        askForFiles(tr("Compare With Folder"), {}, OpenChoice::Folder, compare);
    });
    swap_ = makeAction({"swapSides", tr("Swap A and &B")}, this, [this] { document_.swapSides(); });
    stopComparing_ = makeAction({"stopComparing", tr("&Stop Comparing")}, this, [this] { document_.compareWith({}); });
    chooseCharacter_ =
        makeAction({"chooseCharacter",
                    tr("Choose C&haracter…"),
                    {Qt::CTRL | Qt::Key_M},
                    std::nullopt,
                    tr("Show the pack on a file's mesh, and measure on that skin")},
                   this, [this, sources] {
                       askForFiles(tr("Choose Character"), {tr("3D characters (%1)").arg(sources)}, OpenChoice::File,
                                   [this](const Paths& paths) { document_.setCharacter(paths.front()); });
                   });
    removeCharacter_ = makeAction({"removeCharacter", tr("Remo&ve Character")}, this,
                                  [this] { document_.setCharacter(std::nullopt); });
    goToWorst_ = makeAction({"goToWorstOfAll",
                             tr("Go to Worst of &All Clips"),
                             {Qt::SHIFT | Qt::Key_W},
                             Icon::Worst,
                             tr("Go to the clip, bone and frame of the largest error")},
                            this, [this] { goToWorst(); });
}

void PackWorkspace::askForFiles(const QString& title, const QStringList& filters, OpenChoice choice,
                                const std::function<void(const Paths&)>& chosen) {
    askToOpen(this, {title, QFileInfo(files().homePath()).absolutePath(), filters}, choice,
              [chosen](const QStringList& paths) { chosen(absolutePaths(paths)); });
}

void PackWorkspace::makeDocks() {
    using Place = DockLayout::Place;
    auto* details = new PackDetails(document_, preview_);
    connect(details, &PackDetails::eventPicked, this, [this](double seconds) {
        if (preview_.shown() && preview_.isSettled())
            clock().goToFrame(static_cast<std::size_t>(std::clamp(
                std::round(seconds * preview_.shown()->pair.frames().fps), 0.0, double(clock().lastFrame()))));
    });
    skeleton_->setAccessibleName(tr("Skeleton"));
    skeleton_->setSelectionMode(QAbstractItemView::SingleSelection);
    docks().add(Place::UpperLeft, "clips", tr("Clips"), new PackClipTable(document_, preview_));
    docks().add(Place::Right, "details", tr("Details"), details);
    docks().add(Place::Right, "skeleton", tr("Skeleton"), skeleton_);
    docks().add(Place::BottomLeft, "timeline", tr("Timeline"), timeline_);
    docks().place();
}

void PackWorkspace::makeMenus() {
    addEditMenu({}, tr("&Deselect Bone"), [this] { selectRow(std::nullopt); });
    QAction* colours = makeColourRangeMenu(
        {}, {0.0001, 0.001, 0.01, 0.1, 1}, this, [this](const HeatScale& scale) { fixScale(scale); },
        [this] { fixScale(std::nullopt); });
    errorActions_ = {colours, heatmapMenu(timeline_->heatmap())};
    addViewMenu({panes_->cameraActions() + QList{panes_->cameraMenu(), panes_->travelAction()},
                 panes_->displayActions() << panes_->newMeshMenu(), errorActions_});
    addPlaybackMenu(timeline_->transport(), {timeline_->worstAction(), goToWorst_});
    for (QAction* action : panes_->displayActions()) {
        if (action->objectName() == "showHeat" || action->objectName() == "showGhost")
            errorActions_ << action;
    }
}

void PackWorkspace::fillToolBar(QToolBar& bar) {
    addIcons(bar, panes_->cameraActions());
    bar.addSeparator();
    addIcons(bar, panes_->displayActions());
    errorActions_ << bar.addWidget(panes_->exaggerationBox());
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(gap);
    legend_->setToolTip(tr("The error colours of the panes and the heatmap. View > Colour Range shifts them."));
    errorActions_ << bar.addWidget(legend_) << bar.addSeparator();
    auto* compare = new QPushButton(compare_->iconText());
    compare->setObjectName("primary");
    compare->setToolTip(compare_->toolTip());
    compare->setFocusPolicy(Qt::TabFocus);
    connect(compare, &QPushButton::clicked, compare_, &QAction::trigger);
    bar.addWidget(compare);
}

void PackWorkspace::selectRow(std::optional<std::size_t> row) {
    const Clip* frames = preview_.shown() ? &preview_.shown()->pair.frames() : nullptr;
    selectedRow_ = frames && row < frames->boneCount + frames->morphCount ? row : std::nullopt;
    panes_->setSelectedRow(selectedRow_);
    timeline_->setSelectedRow(selectedRow_);
    skeleton_->setSelectedRow(selectedRow_);
}

void PackWorkspace::fixScale(const std::optional<HeatScale>& scale) {
    fixedScale_ = scale;
    showColours();
}

void PackWorkspace::showSides() {
    const PackDiff& diff = *document_.diff();
    const bool wasComparing = std::exchange(isComparing_, diff.candidate.has_value());
    setWarnings(diff.warnings);
    if (diff.skin != Skin::StandIn)
        standIn_->clear();
    else
        standIn_->setMessages({isComparing_ ? tr("With no mesh, errors are measured on a stand-in body.")
                                            : tr("A pack holds no mesh. Drop its character here.")});
    swap_->setEnabled(isComparing_ && diff.reference.bytes());
    stopComparing_->setEnabled(isComparing_);
    removeCharacter_->setEnabled(diff.skin == Skin::Character);
    for (QAction* action : errorActions_)
        action->setVisible(isComparing_);
    timeline_->arrangeFor(diff);
    // The dock only learns of its new limits from its layout, a moment later.
    if (!isComparing_ || !wasComparing)
        QMetaObject::invokeMethod(this, &PackWorkspace::fitTimeline, Qt::QueuedConnection);
}

void PackWorkspace::fitTimeline() {
    constexpr int heatmapPercent = 28;
    auto* dock = findChild<QDockWidget*>("timelineDock");
    const int leastHeight = dock->height() - dock->widget()->height() + timeline_->minimumSizeHint().height();
    const int heatmapHeight = std::max({leastHeight, dock->height(), height() * heatmapPercent / 100});
    resizeDocks({dock}, {isComparing_ ? heatmapHeight : leastHeight}, Qt::Vertical);
}

void PackWorkspace::showClip() {
    const PackPreview::Shown* shown = preview_.shown().get();
    skeleton_->setRows(shown ? skeletonRowsOf(shown->pair.rig()) : std::vector<SkeletonRow>());
    showColours();
    selectRow(selectedRow_);
    clock().setTimeline(shown ? Timeline::ofTiming(shown->pair.frames().timing()) : Timeline());
    if (const std::string name = shown ? shown->match().name : ""; std::exchange(shownClip_, name) != name)
        clock().rewind();
    if (std::exchange(awaitsWorst_, false))
        timeline_->goToWorst();
}

void PackWorkspace::showColours() {
    const ErrorGrid* errors = preview_.shown() ? preview_.shown()->errors.get() : nullptr;
    HeatScale scale = fixedScale_.value_or(HeatScale());
    if (!fixedScale_ && errors && errors->at(errors->worst()) > 0)
        scale = HeatScale::fitted(errors->lowError(), errors->at(errors->worst()), scale.unit, std::nullopt);
    panes_->setScale(scale);
    timeline_->heatmap().setScale(scale);
    legend_->setScale(scale);
    std::vector<QRgb> swatches;
    if (errors) {
        for (const float errorMm : errors->worstOfEachRow({0, errors->frameCount()}))
            swatches.push_back(scale.colorOf(errorMm));
    }
    skeleton_->setSwatches(swatches);
}

} // namespace posepress
