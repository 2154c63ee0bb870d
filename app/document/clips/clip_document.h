#pragma once

#include "app/document/common/document.h"
#include "app/document/common/job.h"
#include "app/document/clips/project_export.h"

namespace posepress {

/// Which clips a change of settings is for.
enum class Scope : std::uint8_t { AllClips, ThisClip };

/// The open project and the clip being looked at. Every change to the project is an undo command.
class ClipDocument : public Document {
    Q_OBJECT

public:
    /// What one choice of sources holds. All undo steps with those sources share it, and so see it read again.
    using Reading = std::shared_ptr<LoadedProject>;

    explicit ClipDocument(QObject* parent = nullptr);

    /// Replaces the project and forgets the undo history.
    void open(LoadedProject loaded);
    [[nodiscard]] bool isOpen() const override { return library() != nullptr; }
    [[nodiscard]] std::vector<std::filesystem::path> sourcePaths() const override;

    [[nodiscard]] const Project& project() const { return state_.project; }
    [[nodiscard]] const std::shared_ptr<const Library>& library() const { return state_.reading->library; }
    /// Those in force for the current clip.
    [[nodiscard]] const CompressionSettings& settings() const { return settings_; }
    [[nodiscard]] CompressionSettings settingsOf(std::size_t clip) const;

    [[nodiscard]] std::size_t currentClip() const { return currentClip_; }
    [[nodiscard]] const std::string& currentClipName() const { return library()->source(currentClip_).name; }
    void setCurrentClip(std::size_t clip);
    /// The clips that the project names for its pack, or else just the current one.
    [[nodiscard]] std::vector<std::size_t> chosenClips() const;
    /// The clips that the project names for its pack, or else all.
    [[nodiscard]] std::vector<std::size_t> packClips() const;
    /// The file that the current clip comes from.
    [[nodiscard]] const Source& currentSource() const;

    [[nodiscard]] Scope scope() const { return scope_; }
    void setScope(Scope scope);
    /// The shared settings or the current clip's, by the scope.
    [[nodiscard]] const CompressionSettings& scopedSettings() const;

    /// For all but the sources. `what` follows "Undo" in the menu.
    void editProject(const QString& what, const std::function<void(Project&)>& edit);
    /// Edits scopedSettings().
    void editSettings(const QString& what, const std::function<void(CompressionSettings&)>& edit);
    /// Takes into the scope whatever differs from settings().
    void changeSettings(const QString& what, const CompressionSettings& settings);
    void chooseCodec(Codec codec);
    void changeSampleRate(std::optional<double> fps);
    /// Takes away what these clips have of their own.
    void useSharedSettings(std::span<const std::size_t> clips);

    /// These take effect once reloadJob() has read the sources again.
    void addSources(std::vector<std::filesystem::path> paths);
    void removeSources(std::span<const std::size_t> sources);
    void changeMeshSource(const std::optional<std::filesystem::path>& file);
    /// For the current source and all others of its format.
    void changeUnit(std::optional<double> metresPerUnit);

    /// The present reading, and then those that undo or redo can lead to.
    [[nodiscard]] std::vector<Reading> readings() const;
    /// For files that have changed on disk. It is no undo step.
    void replaceReading(const Reading& reading, LoadedProject reread);

    /// All clips for no names.
    void exportClips(std::vector<std::string> clipNames, const std::filesystem::path& packFile);
    void exportFile(ProjectWriter write, const std::filesystem::path& file);

    [[nodiscard]] bool isBusy() const { return reloadJob_.isRunning() || exportJob_.isRunning(); }
    [[nodiscard]] Job& reloadJob() { return reloadJob_; }
    [[nodiscard]] Job& exportJob() { return exportJob_; }

signals:
    /// A change for all clips has passed the current one by, since it has its own setting.
    void changeOverruled();
    void exported(const posepress::ExportReport& report);
    void fileExported(const std::filesystem::path& file);

protected:
    [[nodiscard]] std::vector<std::filesystem::path> filesRead() const override;
    [[nodiscard]] std::string settingsText(const std::filesystem::path& file) const override;

private:
    /// An undo step holds a whole one. It is small, as the library is shared, and undoing need read no file.
    struct State {
        Project project;
        Reading reading = std::make_shared<LoadedProject>();

        bool operator==(const State&) const = default;
    };

    void changeSources(const QString& what, std::function<LoadedProject(const Work&)> load);
    void loadSources(const QString& what, const Project& wanted);
    [[nodiscard]] Reading addReading(LoadedProject loaded);
    void push(const QString& what, State next);
    void setState(const State& state);
    void followCurrentClip(const Library& before);
    void announceChange();

    State state_;
    std::vector<std::weak_ptr<LoadedProject>> readings_;
    std::size_t currentClip_ = 0;
    CompressionSettings settings_;
    Scope scope_ = Scope::AllClips;
    Job reloadJob_;
    Job exportJob_;
};

} // namespace posepress
