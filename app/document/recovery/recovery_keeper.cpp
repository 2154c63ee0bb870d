#include "app/document/recovery/recovery_keeper.h"

namespace posepress {
namespace {

constexpr std::chrono::milliseconds recoveryDelay{500};

} // namespace

RecoveryKeeper::RecoveryKeeper(Document& document, AssetKind kind, const Path& folder)
    : QObject(&document), document_(document), kind_(kind), copy_(std::make_shared<RecoveryCopy>(folder)),
      writing_(recoveryDelay, [this] { write(); }) {
    disk_.setMaxThreadCount(1);
    for (const auto signal : {&Document::changed, &Document::saveStateChanged})
        connect(&document, signal, this, &RecoveryKeeper::followDocument);
    followDocument();
}

RecoveryKeeper::~RecoveryKeeper() {
    remove();
    disk_.waitForDone();
}

void RecoveryKeeper::takeOver(std::shared_ptr<RecoveryCopy> copy) {
    remove();
    copy_ = std::move(copy);
    mayHaveFiles_ = true;
}

void RecoveryKeeper::followDocument() {
    if (!document_.isModified()) {
        writing_.stop();
        remove();
    } else if (!writing_.isActive()) {
        // It is not put off by further edits, or a long drag would leave nothing.
        writing_.start();
    }
}

void RecoveryKeeper::write() {
    mayHaveFiles_ = true;
    const RecoveryNote note{kind_, document_.sourcePaths(), document_.home(), QDateTime::currentDateTime()};
    disk_.start([this, copy = copy_, settings = document_.settingsWriter(), note] {
        try {
            copy->write(settings, note);
            hasFailed_ = false;
        } catch (const std::exception& error) {
            if (!std::exchange(hasFailed_, true))
                emit failed(tr("Unsaved changes would not survive a crash: %1").arg(QString::fromUtf8(error.what())));
        }
    });
}

void RecoveryKeeper::remove() {
    if (std::exchange(mayHaveFiles_, false))
        disk_.start([copy = copy_] { copy->remove(); });
}

} // namespace posepress
