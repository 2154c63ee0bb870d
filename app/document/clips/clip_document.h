#pragma once

#include "app/document/clips/clip_method.h"
#include "app/document/common/asset_document.h"
#include "codec/pipeline/clips/clip_pipeline.h"
#include "codec/pipeline/clips/outputs/outputs.h"
#include "codec/pipeline/clips/profiles/built_profile.h"

#include <deque>

namespace posepress {

/// Which clips a change of settings is for. ThisClip stands for all selected clips, if there are several.
enum class Scope : std::uint8_t { AllClips, ThisClip };

/// The open project and the clip being looked at. Clips are encoded one at a time by those who show them, so the whole
/// pack is only put together for an export.
class ClipDocument : public AssetDocument<ClipPipeline> {
    Q_OBJECT

public:
    explicit ClipDocument(QObject* parent = nullptr);

    [[nodiscard]] bool isResultCurrent() const override { return isSourceCurrent(); }
    [[nodiscard]] bool isBusy() const override { return Document::isBusy() || !sourceEdits_.empty(); }
    /// After the recipe. Like source(), it may lag behind the project.
    [[nodiscard]] const std::shared_ptr<const Library>& library() const { return library_; }
    /// For library().
    [[nodiscard]] const PackPlan& plan() const { return plan_; }
    /// Those in force for the current clip.
    [[nodiscard]] const CompressionSettings& settings() const { return settings_; }
    [[nodiscard]] CompressionSettings settingsOf(std::size_t clip) const { return plan_.settingsOf(clip); }
    /// Null for a clip that follows the shared settings.
    [[nodiscard]] const ClipOverride* ownSettings(std::size_t clip) const;

    [[nodiscard]] std::size_t currentClip() const { return currentClip_; }
    [[nodiscard]] const std::string& currentClipName() const { return library_->source(currentClip_).name; }
    void setCurrentClip(std::size_t clip);
    /// Makes it current once the recipe as it is now has been applied, if that gives such a clip.
    void showClip(const ClipRef& clip);
    /// The clips that the recipe chooses for the pack, or else just the current one.
    [[nodiscard]] std::vector<std::size_t> chosenClips() const;
    /// What the current clip comes from.
    [[nodiscard]] Path currentFile() const { return library_->assetOf(currentClip_).file; }

    [[nodiscard]] Scope scope() const { return scope_; }
    void setScope(Scope scope);
    void setSelectedClips(std::vector<std::size_t> clips);
    /// What Scope::ThisClip is for: the selected clips if there are several, or else the current one. If that is among
    /// them, it is the first.
    [[nodiscard]] const std::vector<std::size_t>& scopedClips() const { return scopedClips_; }
    /// By the scope, the shared settings or those of each of scopedClips().
    [[nodiscard]] const std::vector<CompressionSettings>& allScopedSettings() const { return scopedSettings_; }
    [[nodiscard]] const CompressionSettings& scopedSettings() const { return scopedSettings_.front(); }
    /// Calls `change` for each of allScopedSettings(), as one undo step.
    void editSettings(const QString& what, const std::function<void(CompressionSettings&)>& change);
    /// Takes into the scope whatever differs from settings().
    void changeSettings(const QString& what, const CompressionSettings& settings);
    void chooseCodec(Codec codec);
    /// What the heatmap and the inspectors show: the chosen codec, unless a GLB is looked at in its place.
    [[nodiscard]] ClipMethod shownMethod() const {
        return glbView_ == GlbView::Inspected ? ClipMethod(StandardGlb()) : settings_.codec;
    }
    void showMethod(const ClipMethod& method);
    [[nodiscard]] bool previewsGlb() const { return glbView_ != GlbView::Off; }
    void setGlbPreviewed(bool isPreviewed);
    /// These two are for all clips, whatever the scope.
    void chooseMeasure(Measure measure);
    void changeSampleRate(std::optional<double> fps);
    /// Takes away what these clips have of their own.
    void useSharedSettings(std::span<const std::size_t> clips);

    /// These take effect one after another, each once sourcesJob() has read its sources. One that fails changes
    /// nothing.
    void addSources(Paths paths);
    void removeSources(Paths paths);
    void changeMeshSource(const std::optional<Path>& file);
    /// For the current source and all others of its format.
    void changeUnit(std::optional<double> metresPerUnit);
    void changeUpAxis(std::optional<UpAxis> up);
    [[nodiscard]] Job& sourcesJob() { return sourcesJob_; }

    /// Makes library(), plan() and all settings those of a profile, until the project or its sources change. It must
    /// have been built from them as they are.
    void showProfile(std::string name, std::shared_ptr<const BuiltProfile> built);
    void leaveProfile();
    struct ShownProfile {
        std::string name;
        std::shared_ptr<const BuiltProfile> built;
        /// What it was built from.
        ClipProject project;
        std::shared_ptr<const PreparedClips> source;
    };
    [[nodiscard]] const std::optional<ShownProfile>& shownProfile() const { return shownProfile_; }
    /// project() and source(), or else the shown profile's.
    [[nodiscard]] const ClipProject& shownProject() const {
        return shownProfile_ ? shownProfile_->built->resolved.project : project_;
    }
    [[nodiscard]] const std::shared_ptr<const PreparedClips>& shownClips() const {
        return shownProfile_ ? shownProfile_->built->resolved.clips : source();
    }

    /// The project with these clips as its pack, or with all for none.
    [[nodiscard]] ClipProject projectWith(std::span<const std::size_t> clips) const;
    using AssetDocument::exportProject;
    /// Also the files of every profile, which are named after the destination's settings file.
    void exportWithProfiles(const ClipProject& project, const Destination& destination);
    void exportFile(const ClipOutput& format, const Path& file);
    void exportGlb(const GlbSettings& glb, const Path& file);

signals:
    /// A change for all clips has passed the current one by, since it has its own setting.
    void changeOverruled();
    /// Other clips are selected. changed() is not sent for that, since no result depends on it.
    void scopedClipsChanged();
    void sourceEditAsked();

private:
    /// It is no part of the project.
    enum class GlbView : std::uint8_t { Off, Previewed, Inspected };

    struct SourceEdit {
        QString what;
        /// It runs off the UI thread.
        std::function<void(std::vector<posepress::Source>& sources, std::optional<posepress::Source>& mesh)> change;
    };

    void start(bool isFromFile) override;
    void refresh() override;
    void refreshScope();
    void announceSource() override;
    [[nodiscard]] Loader loader() const override;
    /// The current clip's place in the library that follows.
    [[nodiscard]] std::size_t currentClipIn(const Library& next) const;
    void editSources(SourceEdit edit);
    void startSourceEdit();
    void setGlbView(GlbView view);

    std::shared_ptr<const Library> library_;
    PackPlan plan_;
    std::size_t currentClip_ = 0;
    std::optional<ClipRef> awaitedClip_;
    /// To go back to when the current one is undone.
    ClipRef previousClip_;
    CompressionSettings settings_;
    Scope scope_ = Scope::AllClips;
    std::vector<std::size_t> selectedClips_;
    std::vector<std::size_t> scopedClips_{0};
    std::vector<CompressionSettings> scopedSettings_{CompressionSettings()};
    std::optional<ShownProfile> shownProfile_;
    GlbView glbView_ = GlbView::Off;
    /// The first is being read.
    std::deque<SourceEdit> sourceEdits_;
    Job sourcesJob_;
};

} // namespace posepress
