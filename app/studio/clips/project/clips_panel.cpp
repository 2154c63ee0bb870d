#include "app/studio/clips/project/clips_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/project_survey.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/layouts.h"

namespace posepress {
namespace {

constexpr int listWidthInCharacters = 50;

ClipStatus statusOf(const ClipDocument& document, const ProjectSurvey& survey, std::size_t clip) {
    ClipStatus status;
    status.hasOwnSettings = document.ownSettings(clip) != nullptr;
    status.isOutdated = !survey.isUpToDate(clip);
    const ClipSurvey* result = survey.result(clip);
    if (!result)
        return status;
    status.failure = result->failure;
    if (status.failure.isEmpty()) {
        status.bytes = result->figures.bytes;
        status.maxErrorMm = result->figures.error.maxMm;
        status.isOverTolerance = !status.isOutdated && isOverTolerance(document.library()->assetOf(clip).rig,
                                                                       result->figures, document.settingsOf(clip));
    }
    return status;
}

} // namespace

ClipsPanel::ClipsPanel(ClipDocument& document, const ProjectSurvey& survey, QWidget* footer, QWidget* parent)
    : QWidget(parent), document_(document), survey_(survey), list_(new ClipList),
      useShared_(makeAction({"useSharedSettings", tr("Use &Shared Settings for Selected Clips")}, this,
                            [this] { document_.useSharedSettings(list_->selectedClips()); })) {
    stackIn(this, {list_, footer}, list_);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    list_->addAction(useShared_);

    connect(&document, &Document::opened, this, [this] { entries_.clear(); });
    connect(list_, &ClipList::clipChosen, &document, &ClipDocument::setCurrentClip);
    connect(list_, &ClipList::selectionChanged, this, &ClipsPanel::updateAction);
    connect(list_, &ClipList::selectionChanged, this, [this] { document_.setSelectedClips(list_->selectedClips()); });
    connect(&survey, &ProjectSurvey::changed, this, [this] {
        showClips();
        showStatuses();
        updateAction();
    });
}

QSize ClipsPanel::sizeHint() const {
    return {listWidthInCharacters * fontMetrics().averageCharWidth(), QWidget::sizeHint().height()};
}

void ClipsPanel::showClips() {
    const Library& library = *document_.library();
    if (listed_.lock() != document_.library()) {
        listed_ = document_.library();
        std::vector<ClipEntry> entries;
        for (std::size_t clip = 0; clip < library.clipCount(); ++clip) {
            const SourceClip& source = library.source(clip);
            entries.push_back(
                {toQString(source.name), fileNameOf(library.assetOf(clip).file), source.durationSeconds, true});
        }
        for (const std::size_t clip : library.packedClips())
            entries[clip].isLeftOut = false;
        // Another rate or unit gives another library, but is no reason to lose the selection.
        if (const std::vector<ClipEntry> before = std::exchange(entries_, entries); before != entries) {
            before.empty() ? list_->setClips(entries) : list_->updateClips(entries);
            list_->select(document_.chosenClips(), document_.currentClip());
        }
    }
    if (list_->currentClip() != document_.currentClip()) {
        list_->select(std::vector{document_.currentClip()}, document_.currentClip());
    }
}

void ClipsPanel::showStatuses() {
    std::vector<ClipStatus> statuses(document_.library()->clipCount());
    for (std::size_t clip = 0; clip < statuses.size(); ++clip)
        statuses[clip] = statusOf(document_, survey_, clip);
    list_->setStatuses(statuses);
}

void ClipsPanel::updateAction() {
    useShared_->setEnabled(std::ranges::any_of(
        list_->selectedClips(), [this](std::size_t clip) { return document_.ownSettings(clip) != nullptr; }));
}

} // namespace posepress
