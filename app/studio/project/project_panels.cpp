#include "app/studio/project/project_panels.h"

#include "app/document/clip_document.h"
#include "app/studio/bound_views.h"
#include "app/studio/commands.h"
#include "app/studio/document_notices.h"
#include "app/studio/export_actions.h"
#include "app/studio/settings_panel.h"
#include "app/studio/skeleton_panel.h"
#include "widgets/clip_list.h"

namespace posepress {
namespace {

void raiseDockOf(const QWidget& content) {
    content.parentWidget()->show();
    content.parentWidget()->raise();
}

} // namespace

ProjectPanels::ProjectPanels(ClipDocument& document, const Comparison& comparison, QWidget* workspace)
    : QObject(workspace), clips_(new ClipList), skeleton_(new SkeletonPanel(document, comparison)),
      settings_(new SettingsPanel(document)), notices_(new DocumentNotices(document, comparison)),
      exportActions_(new ExportActions(document, *clips_, workspace)) {
    bindClipList(*clips_, document);
    editActions_ = {makeAction({"resetSettings", tr("Reset &Compression Settings")}, this,
                               [&document] { document.changeSettings(tr("Reset"), {}); })};

    connect(skeleton_, &SkeletonTree::rowPicked, this, &ProjectPanels::rowPicked);
    connect(notices_, &DocumentNotices::unitChangeRequested, this, [this] {
        raiseDockOf(*settings_);
        settings_->offerUnits();
    });
}

std::vector<ProjectPanels::Panel> ProjectPanels::panels(Place place) const {
    if (place == Place::UpperLeft)
        return {{"clips", tr("Clips"), clips_}};
    if (place == Place::LowerLeft)
        return {{"skeleton", tr("Skeleton"), skeleton_}};
    return {{"settings", tr("Compression"), settings_}};
}

QWidget* ProjectPanels::notices() const {
    return notices_;
}

QList<QAction*> ProjectPanels::exportActions() const {
    return exportActions_->actions();
}

void ProjectPanels::showClip() {
    skeleton_->showClip();
}

void ProjectPanels::setSelectedRow(std::optional<std::size_t> row) {
    skeleton_->setSelectedRow(row);
}

void ProjectPanels::setHeatScale(const HeatScale& scale) {
    skeleton_->setHeatScale(scale);
}

} // namespace posepress
