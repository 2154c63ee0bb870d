#pragma once

#include "app/document/recovery/recovery_copy.h"
#include "app/studio/workspace_kinds.h"

#include <QPointer>
#include <QWidget>

namespace posepress {

class Notice;
class WorkspaceTabs;

/// Gives every document a recovery copy, and offers those that a crash has left, in a banner each. An offer that is
/// neither taken nor turned down comes again at the next start.
class RecoveryOffers : public QWidget {
    Q_OBJECT

public:
    explicit RecoveryOffers(WorkspaceTabs& workspaces, QWidget* parent = nullptr);

    /// Until this is called, it neither reads nor writes.
    void start(const Path& folder);
    [[nodiscard]] bool isSettled() const { return !search_.isRunning(); }

signals:
    void failed(const QString& message);

private:
    void keep(const Workspace& workspace, WorkspaceKind kind);
    void offerNext();
    void restore(const RecoveryCopy::Found& found, Notice* banner);
    void askToDiscard(const RecoveryCopy::Found& found, Notice* banner);
    void withdraw(Notice* banner);

    WorkspaceTabs& workspaces_;
    /// Empty until it is started.
    Path folder_;
    /// The documents that were made before that.
    QList<std::pair<QPointer<const Workspace>, WorkspaceKind>> unkept_;
    /// Those for which there is no room yet.
    std::vector<RecoveryCopy::Found> waiting_;
    Job search_;
};

} // namespace posepress
