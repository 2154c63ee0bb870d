#include "app/document/clips/clip_document.h"

#include "app/document/clips/project_edits.h"
#include "codec/io/settings_file.h"

#include <numeric>

namespace posepress {
namespace {

std::vector<std::size_t> namedClips(const Project& project, const Library& library) {
    std::vector<std::size_t> clips;
    for (std::size_t clip = 0; clip < library.clipCount(); ++clip) {
        if (std::ranges::count(project.clips, library.source(clip).name) > 0)
            clips.push_back(clip);
    }
    return clips;
}

} // namespace

ClipDocument::ClipDocument(QObject* parent) : Document(parent) {}

void ClipDocument::open(LoadedProject loaded) {
    reloadJob_.abandon();
    std::optional<std::filesystem::path> file = loaded.file;
    state_.project = loaded.project;
    state_.reading = addReading(std::move(loaded));
    scope_ = Scope::AllClips;
    currentClip_ = packClips().front();
    settings_ = settingsOf(currentClip_);
    announceOpened(std::move(file));
}

std::vector<std::filesystem::path> ClipDocument::sourcePaths() const {
    std::vector<std::filesystem::path> paths;
    for (const Source& source : project().sources)
        paths.push_back(source.path);
    return paths;
}

std::vector<std::filesystem::path> ClipDocument::filesRead() const {
    return pathsOf(state_.reading->stamps);
}

std::string ClipDocument::settingsText(const std::filesystem::path& file) const {
    return settingsFileText(project(), file);
}

CompressionSettings ClipDocument::settingsOf(std::size_t clip) const {
    return settingsOfClip(project().settings, project().clipOverrides, library()->source(clip).name);
}

void ClipDocument::setCurrentClip(std::size_t clip) {
    if (clip == currentClip_ || clip >= library()->clipCount())
        return;
    currentClip_ = clip;
    announceChange();
}

std::vector<std::size_t> ClipDocument::chosenClips() const {
    const std::vector<std::size_t> clips = namedClips(project(), *library());
    return clips.empty() ? std::vector{currentClip_} : clips;
}

std::vector<std::size_t> ClipDocument::packClips() const {
    std::vector<std::size_t> clips = namedClips(project(), *library());
    if (clips.empty()) {
        clips.resize(library()->clipCount());
        std::iota(clips.begin(), clips.end(), 0);
    }
    return clips;
}

const Source& ClipDocument::currentSource() const {
    return project().sources[static_cast<std::size_t>(&library()->assetOf(currentClip_) - library()->assets().data())];
}

void ClipDocument::setScope(Scope scope) {
    if (std::exchange(scope_, scope) != scope && isOpen())
        emit changed();
}

const CompressionSettings& ClipDocument::scopedSettings() const {
    return scope_ == Scope::AllClips ? project().settings : settings_;
}

void ClipDocument::editProject(const QString& what, const std::function<void(Project&)>& edit) {
    if (!isOpen())
        return;
    State next = state_;
    edit(next.project);
    push(what, std::move(next));
}

void ClipDocument::editSettings(const QString& what, const std::function<void(CompressionSettings&)>& edit) {
    CompressionSettings wanted = scopedSettings();
    edit(wanted);
    if (scope_ == Scope::ThisClip) {
        editProject(what, [&](Project& project) { setClipSettings(project, currentClipName(), wanted); });
        return;
    }
    const CompressionSettings expected = withChanges(settings_, project().settings, wanted);
    editProject(what, [&](Project& project) { project.settings = wanted; });
    if (settings_ != expected)
        emit changeOverruled();
}

void ClipDocument::changeSettings(const QString& what, const CompressionSettings& settings) {
    editSettings(what, [&](CompressionSettings& scoped) { scoped = withChanges(scoped, settings_, settings); });
}

void ClipDocument::chooseCodec(Codec codec) {
    editSettings(tr("Codec"), [codec](CompressionSettings& settings) { settings.codec = codec; });
    if (settings_.codec != codec)
        emit changeOverruled();
}

void ClipDocument::changeSampleRate(std::optional<double> fps) {
    editProject(tr("Sample Rate"), [fps](Project& project) { project.fps = fps; });
}

void ClipDocument::useSharedSettings(std::span<const std::size_t> clips) {
    editProject(tr("Use Shared Settings"), [&](Project& project) {
        for (const std::size_t clip : clips)
            project.clipOverrides.erase(library()->source(clip).name);
    });
}

void ClipDocument::exportClips(std::vector<std::string> clipNames, const std::filesystem::path& packFile) {
    LoadedProject loaded{project(), library()};
    loaded.project.clips = std::move(clipNames);
    exportJob_.start(
        tr("Exporting %1").arg(QString::fromStdString(packFile.filename().string())),
        [loaded, packFile](const Work& work) { return exportProject(loaded, packFile, work); },
        [this, written = loaded.project](const ExportReport& report) {
            noteSettingsWritten(report.settingsFile, written == project());
            emit exported(report);
        });
}

void ClipDocument::exportFile(ProjectWriter write, const std::filesystem::path& file) {
    exportJob_.start(
        tr("Exporting %1").arg(QString::fromStdString(file.filename().string())),
        [write, file, project = project(), library = library()](const Work& work) {
            write(project, *library, file, work);
            return file;
        },
        [this](const std::filesystem::path& written) { emit fileExported(written); });
}

void ClipDocument::push(const QString& what, State next) {
    pushChange<State>(what, state_, std::move(next), [this](const State& state) { setState(state); });
}

void ClipDocument::setState(const State& state) {
    const std::shared_ptr<const Library> before = library();
    state_ = state;
    followCurrentClip(*before);
    announceChange();
}

void ClipDocument::followCurrentClip(const Library& before) {
    if (&before != library().get())
        currentClip_ = findSameClip(before, currentClip_, *library()).value_or(0);
}

void ClipDocument::announceChange() {
    settings_ = settingsOf(currentClip_);
    emit changed();
}

} // namespace posepress
