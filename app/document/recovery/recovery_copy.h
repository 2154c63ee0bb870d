#pragma once

#include "app/document/common/document.h"
#include "codec/io/asset_kind.h"

#include <QDateTime>
#include <QLockFile>

namespace posepress {

/// What a recovery copy says of its project, besides the settings.
struct RecoveryNote {
    AssetKind kind = AssetKind::Clips;
    /// There is at least one.
    Paths sources;
    std::optional<SettingsHome> home;
    QDateTime time;
};

/// The files that keep one project's unsaved settings. They are locked for as long as this lives, so that no other
/// studio takes them, and they stay unless they are removed. Its functions use the disk, and are for one thread at a
/// time.
class RecoveryCopy {
public:
    /// A new one, which has no files until it is written.
    explicit RecoveryCopy(const Path& folder);

    struct Found {
        std::shared_ptr<RecoveryCopy> copy;
        RecoveryNote note;
        Paths missingSources;
    };
    /// Locks and gives those that no running studio holds, the newest first.
    [[nodiscard]] static std::vector<Found> takeAbandoned(const Path& folder);

    /// It is a settings file like any other.
    [[nodiscard]] Path settingsFile() const { return stem_.string() + ".posepress.json"; }
    /// Throws Error, naming the file and the cause.
    void write(const Document::SettingsWriter& settings, const RecoveryNote& note);
    void remove();

private:
    RecoveryCopy(const Path& folder, const std::string& name);

    [[nodiscard]] Path noteFile() const { return stem_.string() + ".note"; }

    Path stem_;
    QLockFile lock_;
};

} // namespace posepress
