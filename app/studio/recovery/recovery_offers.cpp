#include "app/studio/recovery/recovery_offers.h"

#include "app/document/recovery/recovery_keeper.h"
#include "app/studio/common/dialogs.h"
#include "app/studio/common/document_files.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/workspace_tabs.h"
#include "widgets/layouts.h"
#include "widgets/notice.h"

#include <QLocale>
#include <QPushButton>

namespace posepress {
namespace {

/// One for each kind of project that a studio can have open. More would leave no room to work.
constexpr int mostOffersShown = 4;

QString projectNameOf(const RecoveryNote& note) {
    return note.home ? fileNameOf(note.home->file) : nameOfFiles(note.sources);
}

QString offerText(const RecoveryCopy::Found& found) {
    QString kept = RecoveryOffers::tr("Posepress did not close properly, and has kept your unsaved changes to %1 "
                                      "from %2.")
                       .arg(projectNameOf(found.note), QLocale().toString(found.note.time, "d MMM, HH:mm"));
    if (found.missingSources.empty())
        return kept;
    return kept + ' ' +
           RecoveryOffers::tr("They can be restored once this missing source is back: %1")
               .arg(toQString(nameOfSources(found.missingSources)));
}

} // namespace

RecoveryOffers::RecoveryOffers(WorkspaceTabs& workspaces, QWidget* parent) : QWidget(parent), workspaces_(workspaces) {
    stackIn(this, {});
    connect(&workspaces, &WorkspaceTabs::made, this, &RecoveryOffers::keep);
    connect(&search_, &Job::failed, this, &RecoveryOffers::failed);
}

void RecoveryOffers::start(const Path& folder) {
    folder_ = folder;
    for (const auto& [workspace, kind] : std::exchange(unkept_, {})) {
        if (workspace)
            keep(*workspace, kind);
    }
    search_.start(
        {}, [folder](const Work&) { return RecoveryCopy::takeAbandoned(folder); },
        [this](std::vector<RecoveryCopy::Found> found) {
            waiting_ = std::move(found);
            for (int offer = 0; offer < mostOffersShown; ++offer)
                offerNext();
        });
}

void RecoveryOffers::keep(const Workspace& workspace, WorkspaceKind kind) {
    const AssetKind* asset = std::get_if<AssetKind>(&kind);
    if (folder_.empty())
        unkept_.append({&workspace, kind});
    else if (asset)
        connect(new RecoveryKeeper(workspace.files().document(), *asset, folder_), &RecoveryKeeper::failed, this,
                &RecoveryOffers::failed);
}

void RecoveryOffers::offerNext() {
    if (waiting_.empty())
        return;
    const RecoveryCopy::Found found = waiting_.front();
    waiting_.erase(waiting_.begin());
    auto* banner = new Notice(found.missingSources.empty() ? Notice::Severity::Info : Notice::Severity::Warning);
    banner->setObjectName("recoveryOffer");
    layout()->addWidget(banner);
    QPushButton* take = banner->addRemedy(tr("Restore"));
    take->setObjectName("restoreRecovery");
    take->setAccessibleName(tr("Restore the changes to %1").arg(projectNameOf(found.note)));
    connect(take, &QPushButton::clicked, this, [this, found, banner] { restore(found, banner); });
    QPushButton* discard = banner->addRemedy(tr("Discard…"));
    discard->setObjectName("discardRecovery");
    discard->setAccessibleName(tr("Discard the changes to %1").arg(projectNameOf(found.note)));
    connect(discard, &QPushButton::clicked, this, [this, found, banner] { askToDiscard(found, banner); });
    banner->setMessages({offerText(found)});
}

void RecoveryOffers::restore(const RecoveryCopy::Found& found, Notice* banner) {
    const Workspace& workspace = workspaces_.workspace(found.note.kind);
    Document& document = workspace.files().document();
    const auto adoptIfOffered = [this, found, &document, offer = QPointer(banner)](const Document::Adopt& adopt) {
        // It may have been discarded while it was being read.
        if (!offer)
            return;
        document.adoptUnsaved(adopt, found.note.home);
        document.findChild<RecoveryKeeper*>()->takeOver(found.copy);
        workspaces_.bringToFront(found.note.kind);
        withdraw(offer);
    };
    document.read(tr("Restoring %1").arg(projectNameOf(found.note)), {found.copy->settingsFile()},
                  [&workspace, adoptIfOffered](const Document::Adopt& adopt) {
                      workspace.files().settleChanges([adoptIfOffered, adopt] { adoptIfOffered(adopt); });
                  });

    // The window shows the cause. This lasts for one reading.
    auto* attempt = new QObject(banner);
    connect(&document.openJob(), &Job::failed, attempt, [found, banner] {
        banner->setMessages({tr("Your changes to %1 cannot be restored until that is mended. They are kept in %2.")
                                 .arg(projectNameOf(found.note), toQString(found.copy->settingsFile().string()))});
    });
    connect(&document.openJob(), &Job::started, attempt, &QObject::deleteLater);
}

void RecoveryOffers::askToDiscard(const RecoveryCopy::Found& found, Notice* banner) {
    askToConfirm(banner, tr("Discard Changes"),
                 tr("Discard the unsaved changes to %1 for good?").arg(projectNameOf(found.note)),
                 [this, found, banner] {
                     found.copy->remove();
                     withdraw(banner);
                 });
}

void RecoveryOffers::withdraw(Notice* banner) {
    banner->hide();
    banner->deleteLater();
    offerNext();
}

} // namespace posepress
