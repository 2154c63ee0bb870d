#include "app/document/packs/pack_document.h"

namespace posepress {

PackDocument::PackDocument(QObject* parent) : Document(parent) {}

void PackDocument::compareWith(Paths other) {
    change(tr("Reading"), [&](DiffProject& project) { project.b = std::move(other); });
}

void PackDocument::setCharacter(std::optional<Path> file) {
    change(tr("Reading the character"), [&](DiffProject& project) { project.character = std::move(file); });
}

void PackDocument::swapSides() {
    change(tr("Reading"), [](DiffProject& project) { std::swap(project.a, project.b); });
}

PackDocument::Reading PackDocument::readFiles(DiffProject project, const Work& work) {
    InputLog log;
    try {
        auto diff = std::make_shared<const PackDiff>(readDiff(project, log, work));
        return {std::move(project), std::move(diff), log.stamps()};
    } catch (const LoneMesh& mesh) {
        // It has nothing to be compared, and can only be meant as the character.
        project.b.clear();
        project.character = mesh.file;
        return readFiles(std::move(project), work);
    }
}

void PackDocument::read(const QString& description, Paths paths, std::function<void(const Adopt&)> ready) {
    const auto task = [this, paths = std::move(paths)](const Work& work) -> Adopt {
        DiffProject project = diffProjectOf(paths);
        if (!isPackFile(project.a.front()))
            std::swap(project.a, project.b);
        return [this, reading = readFiles(std::move(project), work)] {
            take(reading);
            announceOpened(std::nullopt, {});
            announceReading();
        };
    };
    openJob().start(description, task, std::move(ready));
}

void PackDocument::change(const QString& description, const std::function<void(DiffProject&)>& edit) {
    DiffProject changed = project();
    edit(changed);
    openJob().start(
        description, [changed](const Work& work) { return readFiles(changed, work); },
        [this](Reading reading) {
            take(std::move(reading));
            announceReading();
        });
}

bool PackDocument::isResultCurrent() const {
    return isSourceCurrent() && (!diff()->candidate || !errors_.empty());
}

void PackDocument::build() {
    if (!isSourceCurrent()) {
        buildJob().start(
            tr("Reading"), [again = project()](const Work& work) { return readFiles(again, work); },
            [this, changedFile = changedFile_](Reading reading) {
                take(std::move(reading));
                announceReading();
                emit reloaded(changedFile);
            });
    } else if (!isResultCurrent()) {
        buildJob().start(
            tr("Comparing"), [sides = diff()](const Work& work) { return measureDiff(*sides, work); },
            [this](DiffErrors errors) {
                errors_ = std::move(errors);
                emit resultChanged();
            });
    } else {
        buildJob().abandon();
    }
}

void PackDocument::reload(const Path& changedFile) {
    changedFile_ = changedFile;
    build();
}

void PackDocument::take(Reading reading) {
    reading_ = std::move(reading);
    errors_.clear();
    changedFile_.clear();
    watch(reading_.inputs);
    build();
}

void PackDocument::announceReading() {
    emit sourceChanged();
    emit resultChanged();
    emit changed();
}

} // namespace posepress
