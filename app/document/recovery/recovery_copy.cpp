#include "app/document/recovery/recovery_copy.h"

#include "codec/io/settings_format.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

namespace posepress {
namespace {

QString textOfPath(const Path& path) {
    return QString::fromStdString(path.string());
}

QByteArray noteText(const RecoveryNote& note) {
    QJsonArray sources;
    for (const Path& source : note.sources)
        sources.append(textOfPath(source));
    QJsonObject json{{"kind", QString::fromStdString(settingsVersionKey(note.kind))},
                     {"sources", sources},
                     {"time", note.time.toUTC().toString(Qt::ISODateWithMs)}};
    if (note.home) {
        // As bytes, since the file need not be UTF-8.
        json["file"] = textOfPath(note.home->file);
        json["file_base64"] = QString::fromLatin1(QByteArray::fromStdString(note.home->text).toBase64());
    }
    return QJsonDocument(json).toJson();
}

/// Nothing for one that cannot be read, such as a newer Posepress's.
std::optional<RecoveryNote> readNote(const Path& file) {
    QFile text(file);
    if (!text.open(QFile::ReadOnly))
        return std::nullopt;
    const QJsonObject json = QJsonDocument::fromJson(text.readAll()).object();
    RecoveryNote note;
    for (const auto& source : json["sources"].toArray())
        note.sources.emplace_back(source.toString().toStdString());
    note.time = QDateTime::fromString(json["time"].toString(), Qt::ISODateWithMs).toLocalTime();
    if (json.contains("file"))
        note.home = {json["file"].toString().toStdString(),
                     QByteArray::fromBase64(json["file_base64"].toString().toLatin1()).toStdString()};
    for (const AssetKind kind : {AssetKind::Clips, AssetKind::Sprites, AssetKind::MotionDatabase, AssetKind::Cutout}) {
        note.kind = kind;
        if (json["kind"].toString().toStdString() == settingsVersionKey(kind) && !note.sources.empty())
            return note;
    }
    return std::nullopt;
}

} // namespace

RecoveryCopy::RecoveryCopy(const Path& folder)
    : RecoveryCopy(folder, QUuid::createUuid().toString(QUuid::Id128).toStdString()) {}

RecoveryCopy::RecoveryCopy(const Path& folder, const std::string& name)
    : stem_(folder / name), lock_(textOfPath(stem_) + ".lock") {
    // A lock is only stale once its process is gone, however long a studio stays open.
    lock_.setStaleLockTime(0);
}

std::vector<RecoveryCopy::Found> RecoveryCopy::takeAbandoned(const Path& folder) {
    std::vector<Found> found;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.note"}, QDir::Files)) {
        const std::shared_ptr<RecoveryCopy> copy(new RecoveryCopy(folder, file.completeBaseName().toStdString()));
        if (!copy->lock_.tryLock())
            continue;
        if (!isFile(copy->settingsFile())) {
            copy->remove();
        } else if (const std::optional<RecoveryNote> note = readNote(copy->noteFile())) {
            Paths missing = note->sources;
            std::erase_if(missing, [](const Path& source) { return isFile(source) || isFolder(source); });
            found.push_back({copy, *note, missing});
        }
    }
    std::ranges::sort(found, std::greater(), [](const Found& each) { return each.note.time; });
    return found;
}

void RecoveryCopy::write(const Document::SettingsWriter& settings, const RecoveryNote& note) {
    const Path folder = stem_.parent_path();
    if (!QDir().mkpath(textOfPath(folder)) || (!lock_.isLocked() && !lock_.tryLock()))
        throw Error(folder.string() + ": the folder cannot be written");
    OutputSet set;
    // It comes last, so a note always has its settings.
    set.add(noteFile(), asBytes(noteText(note).toStdString()));
    set.add(settingsFile(), asBytes(settings(settingsFile())));
    writeFiles(set);
}

void RecoveryCopy::remove() {
    if (!lock_.isLocked())
        return;
    QFile::remove(settingsFile());
    QFile::remove(noteFile());
    lock_.unlock();
}

} // namespace posepress
