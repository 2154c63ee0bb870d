#pragma once

#include "app/document/common/document.h"
#include "codec/io/asset_kind.h"

#include <utility>

namespace posepress {

/// Keeps the stages of a pipeline up to date with a project and its files.
template <Pipeline P>
class AssetDocument : public Document {
public:
    using Project = typename P::Project;
    using Source = typename P::Source;
    using Result = typename P::Result;

    /// Sources, with the project that they were read for.
    struct Reading {
        Project project;
        Loaded<Source> loaded;
    };
    /// A result, with what it was made from. The pointers are null until the first build is done.
    struct Built {
        Project project;
        std::shared_ptr<const Source> source;
        std::shared_ptr<const Result> result;
        Digest content;
    };

    explicit AssetDocument(QObject* parent = nullptr) : Document(parent) {
        connect(&buildJob(), &Job::failed, this, [this] {
            if (!attempt_)
                return;
            FileStamps stamps = attempt_->stamps();
            std::ranges::copy(restamped(reading_.loaded.inputs), std::back_inserter(stamps));
            watch(std::move(stamps));
        });
    }

    [[nodiscard]] bool isOpen() const override { return source() != nullptr; }
    [[nodiscard]] const Project& project() const { return project_; }
    /// As last read. It lags behind project() while a change that needs other sources is being read, or cannot be.
    [[nodiscard]] const std::shared_ptr<const Source>& source() const { return reading_.loaded.source; }
    /// The latest result. It stays in place while the next is being made.
    [[nodiscard]] const Built& built() const { return built_; }
    [[nodiscard]] bool isSourceCurrent() const override {
        return isOpen() && !haveFilesChanged_ && P::loadsSame(reading_.project, project_);
    }
    [[nodiscard]] bool isResultCurrent() const override {
        return isSourceCurrent() && built_.source == source() && built_.project == project_;
    }
    [[nodiscard]] Paths sourcePaths() const override { return P::sourcePaths(project_); }

    /// An undo step. `what` follows "Undo" in the menu.
    void edit(const QString& what, const std::function<void(Project&)>& change) {
        if (!isOpen())
            return;
        Project next = project_;
        change(next);
        pushChange<Project>(what, project_, std::move(next), [this](const Project& project) {
            const bool wasLoading = !isSourceCurrent() && P::loadsSame(project_, project);
            project_ = project;
            // A slider must not start a long reading again and again.
            if (!wasLoading || !buildJob().isRunning())
                build();
            refresh();
            emit changed();
        });
    }

    /// Replaces the project and forgets the undo history. `text` is what `file` held.
    void open(Reading reading, const std::optional<Path>& file = std::nullopt, const std::string& text = {}) {
        project_ = reading.project;
        built_ = {};
        take(std::move(reading));
        spare_ = {};
        start(file.has_value());
        build();
        announceOpened(file, text);
        emit sourceChanged();
        emit resultChanged();
    }

    void read(const QString& description, Paths paths, std::function<void(const Adopt&)> ready) override {
        const auto task = [this, paths = std::move(paths)](const Work& work) -> Adopt {
            const auto file = kindOfInputs(paths).isSettingsFile ? std::optional(paths.front()) : std::nullopt;
            const std::string text = file ? std::string(asText(readFile(*file))) : "";
            const Project project = file ? P::readSettings(*file) : P::projectOf(paths);
            const auto load = [&] {
                InputLog log;
                return Reading{project, loadSources<P>(project, log, work)};
            };
            // The user has named the settings, and may never have heard of the source that is at fault.
            return [this, reading = file ? namingFile(*file, load) : load(), file, text] { open(reading, file, text); };
        };
        openJob().start(description, task, std::move(ready));
    }

    void build() override {
        if (!isSourceCurrent() && isUsable(spare_)) {
            take(spare_);
            announceSource();
        }
        attempt_.reset();
        if (!isSourceCurrent())
            startLoading();
        else if (!isResultCurrent())
            startEncoding();
        else
            buildJob().abandon();
    }

    void exportTo(const Destination& destination) override { exportProject(project_, destination); }

protected:
    using Loader = std::function<Loaded<Source>(const Project&, InputLog&, const Work&)>;

    /// Another project is in place, and nobody has been told yet.
    virtual void start(bool /*isFromFile*/) {}
    /// The same for a change to the project or the sources.
    virtual void refresh() {}
    virtual void announceSource() { emit sourceChanged(); }
    /// It runs off the UI thread, and reads nothing if the present sources will do.
    [[nodiscard]] virtual Loader loader() const {
        return [known = isFresh(reading_) ? reading_ : Reading()](const Project& project, InputLog& log,
                                                                  const Work& work) {
            return known.loaded.source && P::loadsSame(known.project, project) ? known.loaded
                                                                               : loadSources<P>(project, log, work);
        };
    }

    [[nodiscard]] SettingsWriter settingsWriter() const override {
        return [project = project_](const Path& file) { return P::settingsText(project, file); };
    }

    void reload(const Path& changedFile) override {
        haveFilesChanged_ = !isFresh(reading_);
        changedFile_ = changedFile;
        build();
    }

    void exportProject(const Project& project, const Destination& destination) {
        const auto makeFiles = [project, destination, load = loader(), cache = cache()](const Work& work) {
            InputLog log;
            const Loaded<Source> loaded = load(project, log, work);
            const auto result = encodeOnce<P>(project, *loaded.source, {*cache, loaded.content, work});
            Export made{exportedFiles<P>(project, *loaded.source, *result, destination), loaded.inputs};
            if constexpr (requires { result->maxErrorMm(); })
                made.maxErrorMm = result->maxErrorMm();
            return made;
        };
        startExport(destination, makeFiles, [this, project] { return project == project_; });
    }

    [[nodiscard]] static bool isFresh(const Reading& reading) {
        return restamped(reading.loaded.inputs) == reading.loaded.inputs;
    }

    Project project_;
    Reading reading_;
    /// The reading before, so that an undo need read no file; or one that is made ready for an edit.
    Reading spare_;

private:
    [[nodiscard]] bool isUsable(const Reading& reading) const {
        return reading.loaded.source && P::loadsSame(reading.project, project_) && isFresh(reading);
    }

    void take(Reading reading) {
        spare_ = std::exchange(reading_, std::move(reading));
        if (!isFresh(spare_))
            spare_ = {};
        haveFilesChanged_ = false;
        watch(reading_.loaded.inputs);
    }

    void startLoading() {
        attempt_ = std::make_shared<InputLog>();
        const auto task = [project = project_, load = loader(), log = attempt_](const Work& work) {
            return Reading{project, load(project, *log, work)};
        };
        buildJob().start(tr("Reading the sources"), task,
                         [this, changedFile = std::exchange(changedFile_, {})](Reading reading) {
                             take(std::move(reading));
                             build();
                             announceSource();
                             if (!changedFile.empty())
                                 emit reloaded(changedFile);
                         });
    }

    void startEncoding() {
        const auto task = [project = project_, loaded = reading_.loaded, cache = cache()](const Work& work) {
            return Built{project, loaded.source, encodeOnce<P>(project, *loaded.source, {*cache, loaded.content, work}),
                         loaded.content};
        };
        buildJob().start(tr("Compressing"), task, [this](Built built) {
            built_ = std::move(built);
            emit resultChanged();
        });
    }

    bool haveFilesChanged_ = false;
    Path changedFile_;
    /// What the load under way has read so far.
    std::shared_ptr<InputLog> attempt_;
    Built built_;
};

} // namespace posepress
