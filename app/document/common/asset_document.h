#pragma once

#include "app/document/common/built_document.h"
#include "codec/io/asset_kind.h"

#include <concepts>

namespace posepress {

/// How one kind of asset is read, compressed and written. The functions run off the UI thread, and throw Error.
template <typename Kind>
concept AssetFunctions = requires(const typename Kind::Project& project, const typename Kind::Source& source,
                                  const typename Kind::Result& result, const std::filesystem::path& file,
                                  std::span<const std::filesystem::path> files, const Work& work) {
    // All that decides the output. A settings file holds one.
    requires std::regular<typename Kind::Project>;
    { Kind::projectOf(files, work) } -> std::same_as<typename Kind::Project>;
    { Kind::readSettings(file) } -> std::same_as<typename Kind::Project>;
    { Kind::settingsText(project, file) } -> std::same_as<std::string>;
    { Kind::sourcePaths(project) } -> std::same_as<std::vector<std::filesystem::path>>;
    { Kind::filesRead(project) } -> std::same_as<std::vector<std::filesystem::path>>;
    // Whether two projects load the same source.
    { Kind::loadsSame(project, project) } -> std::same_as<bool>;
    { Kind::load(project, work) } -> std::same_as<typename Kind::Source>;
    { Kind::compress(project, source, work) } -> std::same_as<typename Kind::Result>;
    // Writes the output and the settings that rebuild it, and gives the path of those.
    { Kind::write(project, source, result, file, work) } -> std::same_as<std::filesystem::path>;
};

template <AssetFunctions Kind>
class AssetDocument : public BuiltDocument {
public:
    using Project = typename Kind::Project;
    using Source = typename Kind::Source;
    using Result = typename Kind::Result;

    /// A result, with what it was made from. The pointers are null until the first build is done.
    struct Built {
        Project project;
        std::shared_ptr<const Source> source;
        std::shared_ptr<const Result> result;
    };

    explicit AssetDocument(QObject* parent = nullptr) : BuiltDocument(parent) {}

    [[nodiscard]] bool isOpen() const override { return loaded_.source != nullptr; }
    [[nodiscard]] const Project& project() const { return project_; }
    /// As last read. It lags behind project() while a change that needs other sources is being read, or cannot be.
    [[nodiscard]] const std::shared_ptr<const Source>& source() const { return loaded_.source; }
    /// The latest result. It stays in place while the next is being made.
    [[nodiscard]] const Built& built() const { return built_; }
    [[nodiscard]] bool isResultCurrent() const override {
        return isSourceCurrent() && built_.source == loaded_.source && built_.project == project_;
    }
    [[nodiscard]] std::vector<std::filesystem::path> sourcePaths() const override {
        return Kind::sourcePaths(project_);
    }

    /// An undo step. `what` follows "Undo" in the menu.
    void edit(const QString& what, const std::function<void(Project&)>& change) {
        if (!isOpen())
            return;
        Project next = project_;
        change(next);
        pushChange<Project>(what, project_, std::move(next), [this](const Project& project) {
            project_ = project;
            build();
            emit changed();
        });
    }

    void read(const QString& description, std::vector<std::filesystem::path> paths,
              std::function<void(const Adopt&)> ready) override {
        const auto task = [paths = std::move(paths)](const Work& work) {
            const auto file = kindOfInputs(paths).isSettingsFile ? std::optional(paths.front()) : std::nullopt;
            return std::pair(load(file ? Kind::readSettings(*file) : Kind::projectOf(paths, work), work), file);
        };
        openJob().start(description, task, [this, ready = std::move(ready)](const auto& opened) {
            ready([this, opened] { adopt(opened.first, opened.second); });
        });
    }

    void build() override {
        if (isResultCurrent())
            buildJob().abandon();
        else if (isSourceCurrent())
            startCompressing();
        else
            startLoading();
    }

    void exportTo(const QString& description, const std::filesystem::path& output) override {
        const auto task = [built = Built{project_, isSourceCurrent() ? loaded_.source : nullptr,
                                         isResultCurrent() ? built_.result : nullptr},
                           output](const Work& work) {
            const auto source = built.source ? built.source : load(built.project, work).source;
            const auto result = built.result ? built.result : compress(built.project, *source, work);
            return Kind::write(built.project, *source, *result, output, work);
        };
        exportJob().start(description, task, [this, output, written = project_](const std::filesystem::path& settings) {
            noteSettingsWritten(settings, written == project_);
            emit exported(output);
        });
    }

protected:
    [[nodiscard]] std::string settingsText(const std::filesystem::path& file) const override {
        return Kind::settingsText(project_, file);
    }

    void reload() override {
        haveFilesChanged_ = true;
        build();
    }

private:
    struct Loaded {
        Project project;
        std::shared_ptr<const Source> source;
        FileStamps stamps;
    };

    static Loaded load(const Project& project, const Work& work) {
        // Stamped first, so that a file that is written meanwhile counts as changed.
        FileStamps stamps = stampsOf(Kind::filesRead(project));
        return {project, std::make_shared<const Source>(Kind::load(project, work)), std::move(stamps)};
    }

    static std::shared_ptr<const Result> compress(const Project& project, const Source& source, const Work& work) {
        return std::make_shared<const Result>(Kind::compress(project, source, work));
    }

    [[nodiscard]] bool isSourceCurrent() const {
        return isOpen() && !haveFilesChanged_ && Kind::loadsSame(loaded_.project, project_);
    }

    void setLoaded(const Loaded& loaded) {
        loaded_ = loaded;
        haveFilesChanged_ = false;
        watch(loaded.stamps);
    }

    void adopt(const Loaded& loaded, const std::optional<std::filesystem::path>& file) {
        project_ = loaded.project;
        built_ = {};
        setLoaded(loaded);
        build();
        announceOpened(file);
        emit sourceChanged();
        emit resultChanged();
    }

    void startLoading() {
        buildJob().start(
            tr("Reading the sources"), [project = project_](const Work& work) { return load(project, work); },
            [this](const Loaded& loaded) {
                setLoaded(loaded);
                build();
                emit sourceChanged();
            });
    }

    void startCompressing() {
        const auto task = [project = project_, source = loaded_.source](const Work& work) {
            return Built{project, source, compress(project, *source, work)};
        };
        buildJob().start(tr("Compressing"), task, [this](Built built) {
            built_ = std::move(built);
            emit resultChanged();
        });
    }

    Project project_;
    Loaded loaded_;
    bool haveFilesChanged_ = false;
    Built built_;
};

} // namespace posepress
