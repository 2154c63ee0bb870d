// The part of ClipDocument that changes its sources and reads them again.

#include "app/document/clips/clip_document.h"
#include "app/document/clips/project_edits.h"

namespace posepress {

void ClipDocument::addSources(std::vector<std::filesystem::path> paths) {
    changeSources(tr("Add Sources"), [project = project(), paths = std::move(paths)](const Work& work) {
        // A mesh is never alone here, since an open project has a source.
        return std::get<LoadedProject>(addFiles(project, paths, work));
    });
}

void ClipDocument::removeSources(std::span<const std::size_t> sources) {
    Project wanted = project();
    for (const std::size_t source : sources)
        std::erase(wanted.sources, project().sources[source]);
    loadSources(tr("Remove Sources"), wanted);
}

void ClipDocument::changeMeshSource(const std::optional<std::filesystem::path>& file) {
    Project wanted = project();
    wanted.meshSource = file ? std::optional(Source{*file}) : std::nullopt;
    loadSources(tr("Borrowed Mesh"), wanted);
}

void ClipDocument::changeUnit(std::optional<double> metresPerUnit) {
    Project wanted = project();
    for (Source& source : wanted.sources) {
        if (source.path.extension() == currentSource().path.extension())
            source.metresPerUnit = metresPerUnit;
    }
    loadSources(tr("Unit"), wanted);
}

std::vector<ClipDocument::Reading> ClipDocument::readings() const {
    std::vector<Reading> readings{state_.reading};
    for (const std::weak_ptr<LoadedProject>& known : readings_) {
        if (Reading reading = known.lock(); reading && reading != state_.reading)
            readings.push_back(std::move(reading));
    }
    return readings;
}

void ClipDocument::replaceReading(const Reading& reading, LoadedProject reread) {
    const LoadedProject before = std::exchange(*reading, std::move(reread));
    if (reading != state_.reading)
        return;
    followCurrentClip(*before.library);
    announceChange();
}

void ClipDocument::loadSources(const QString& what, const Project& wanted) {
    if (wanted == project())
        reloadJob_.abandon();
    else
        changeSources(what, [wanted](const Work& work) { return loadProject(wanted, work); });
}

void ClipDocument::changeSources(const QString& what, std::function<LoadedProject(const Work&)> load) {
    reloadJob_.start(tr("Reading the sources"), std::move(load), [this, what](LoadedProject loaded) {
        // The user may have changed the rest in the meantime.
        Project next = project();
        next.sources = loaded.project.sources;
        next.meshSource = loaded.project.meshSource;
        if (next == project())
            return;
        followClips(next, *library(), *loaded.library);
        push(what, {std::move(next), addReading(std::move(loaded))});
    });
}

ClipDocument::Reading ClipDocument::addReading(LoadedProject loaded) {
    auto reading = std::make_shared<LoadedProject>(std::move(loaded));
    std::erase_if(readings_, [](const std::weak_ptr<LoadedProject>& known) { return known.expired(); });
    readings_.push_back(reading);
    return reading;
}

} // namespace posepress
