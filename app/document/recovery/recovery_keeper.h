#pragma once

#include "app/document/common/delay.h"
#include "app/document/recovery/recovery_copy.h"

#include <QThreadPool>

namespace posepress {

/// Keeps a recovery copy of a document for as long as it has unsaved changes. It belongs to the document, and removes
/// the copy as that is closed, so only a crash leaves one behind.
class RecoveryKeeper : public QObject {
    Q_OBJECT

public:
    RecoveryKeeper(Document& document, AssetKind kind, const Path& folder);
    ~RecoveryKeeper() override;

    /// Goes on with the copy that the document has just been restored from.
    void takeOver(std::shared_ptr<RecoveryCopy> copy);

signals:
    /// Only for the first of several failures in a row.
    void failed(const QString& message);

private:
    void followDocument();
    void write();
    void remove();

    Document& document_;
    AssetKind kind_;
    std::shared_ptr<RecoveryCopy> copy_;
    bool mayHaveFiles_ = false;
    Delay writing_;
    /// One thread, so that writes and removals keep their order.
    QThreadPool disk_;
    /// For that thread alone.
    bool hasFailed_ = false;
};

} // namespace posepress
