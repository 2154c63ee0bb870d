#include "app/document/clips/clip_document.h"

#include "app/document/clips/project_edits.h"
#include "codec/io/sources.h"
#include "codec/pipeline/clips/profiles/profile_files.h"
#include "codec/pipeline/glb/glb_pipeline.h"

namespace posepress {

ClipDocument::ClipDocument(QObject* parent) : AssetDocument(parent) {
    // Queued, since the job's result or failure only follows.
    connect(
        &sourcesJob_, &Job::stopped, this,
        [this] {
            if (sourcesJob_.isRunning() || sourceEdits_.empty())
                return;
            sourceEdits_.pop_front();
            startSourceEdit();
        },
        Qt::QueuedConnection);
}

void ClipDocument::start(bool isFromFile) {
    sourceEdits_.clear();
    sourcesJob_.abandon();
    // The settings carry over, so that they can be tried on one file after another.
    if (!isFromFile && library_)
        project_.settings = withoutBoneSettings(shownProfile_ ? shownProfile_->project.settings : plan_.shared);
    shownProfile_.reset();
    selectedClips_.clear();
    scope_ = Scope::AllClips;
    library_.reset();
    awaitedClip_.reset();
    previousClip_ = {};
    refresh();
}

void ClipDocument::refresh() {
    if (shownProfile_ && (shownProfile_->source != source() || shownProfile_->project != project_))
        shownProfile_.reset();
    if (const Library& now = shownClips()->library; &now != library_.get()) {
        currentClip_ = currentClipIn(now);
        library_ = {shownClips(), &now};
    }
    if (awaitedClip_ && isSourceCurrent()) {
        const std::vector<std::size_t> awaited = library_->find(*awaitedClip_);
        awaitedClip_.reset();
        if (!awaited.empty() && awaited.front() != currentClip_)
            previousClip_ = library_->refOf(std::exchange(currentClip_, awaited.front()));
    }
    plan_ = planOf(shownProject(), *library_);
    settings_ = settingsOf(currentClip_);
    refreshScope();
}

void ClipDocument::refreshScope() {
    scopedClips_ = selectedClips_;
    std::erase_if(scopedClips_, [this](std::size_t clip) { return clip >= library_->clipCount(); });
    if (scopedClips_.size() < 2)
        scopedClips_ = {currentClip_};
    else if (const auto current = std::ranges::find(scopedClips_, currentClip_); current != scopedClips_.end())
        std::iter_swap(scopedClips_.begin(), current);
    scopedSettings_.clear();
    if (scope_ == Scope::AllClips)
        return scopedSettings_.push_back(plan_.shared);
    for (const std::size_t clip : scopedClips_)
        scopedSettings_.push_back(settingsOf(clip));
}

std::size_t ClipDocument::currentClipIn(const Library& next) const {
    std::vector<std::size_t> same = library_ ? next.find(library_->refOf(currentClip_)) : next.packedClips();
    if (same.empty() && library_) {
        const bool isRenamed = next.clipCount() == library_->clipCount() &&
                               next.refOf(currentClip_).file == library_->refOf(currentClip_).file;
        same = isRenamed ? std::vector{currentClip_} : next.find(previousClip_);
    }
    return same.empty() ? 0 : same.front();
}

void ClipDocument::announceSource() {
    refresh();
    emit sourceChanged();
    emit changed();
}

ClipDocument::Loader ClipDocument::loader() const {
    return [known = isFresh(reading_) ? reading_ : Reading()](const Project& project, InputLog& log, const Work& work) {
        if (!known.loaded.source || !ClipPipeline::importsSame(known.project, project))
            return loadSources<ClipPipeline>(project, log, work);
        Loaded<PreparedClips> loaded = known.loaded;
        loaded.source = std::make_shared<const PreparedClips>(loaded.source->imported, project.recipe);
        return loaded;
    };
}

const ClipOverride* ClipDocument::ownSettings(std::size_t clip) const {
    const auto own = plan_.overrides.find(clip);
    return own == plan_.overrides.end() ? nullptr : &own->second;
}

void ClipDocument::setCurrentClip(std::size_t clip) {
    if (clip == currentClip_ || clip >= library_->clipCount())
        return;
    previousClip_ = library_->refOf(std::exchange(currentClip_, clip));
    awaitedClip_.reset();
    refresh();
    emit changed();
}

void ClipDocument::showClip(const ClipRef& clip) {
    awaitedClip_ = clip;
    refresh();
    emit changed();
}

std::vector<std::size_t> ClipDocument::chosenClips() const {
    return findStep<ChooseClips>(project_.recipe) && source()->faults.empty() ? plan_.clips : std::vector{currentClip_};
}

void ClipDocument::setScope(Scope scope) {
    if (std::exchange(scope_, scope) == scope || !isOpen())
        return;
    refreshScope();
    emit changed();
}

void ClipDocument::setSelectedClips(std::vector<std::size_t> clips) {
    if (clips == selectedClips_ || !isOpen())
        return;
    selectedClips_ = std::move(clips);
    refreshScope();
    emit scopedClipsChanged();
}

void ClipDocument::showProfile(std::string name, std::shared_ptr<const BuiltProfile> built) {
    shownProfile_ = {std::move(name), std::move(built), project_, source()};
    refresh();
    emit changed();
}

void ClipDocument::leaveProfile() {
    if (!std::exchange(shownProfile_, std::nullopt))
        return;
    refresh();
    emit changed();
}

void ClipDocument::editSettings(const QString& what, const std::function<void(CompressionSettings&)>& change) {
    // Or the profile's values would pass for a clip's own.
    leaveProfile();
    CompressionSettings wanted = scopedSettings();
    change(wanted);
    // So that the heatmap shows what a slider does.
    if (!codecInfo(wanted.codec).usesTolerance && wanted != scopedSettings())
        setGlbView(std::min(glbView_, GlbView::Previewed));
    if (scope_ == Scope::ThisClip) {
        std::map<std::size_t, CompressionSettings> settingsOfClips;
        for (const std::size_t clip : scopedClips_)
            change(settingsOfClips[clip] = settingsOf(clip));
        edit(what, [&](ClipProject& project) { setClipSettings(project, *library_, settingsOfClips); });
        return;
    }
    const CompressionSettings expected = withChanges(settings_, project().settings, wanted);
    edit(what, [&](ClipProject& project) { project.settings = wanted; });
    if (settings_ != expected)
        emit changeOverruled();
}

void ClipDocument::changeSettings(const QString& what, const CompressionSettings& settings) {
    editSettings(
        what, [&, before = settings_](CompressionSettings& scoped) { scoped = withChanges(scoped, before, settings); });
}

void ClipDocument::setGlbView(GlbView view) {
    if (std::exchange(glbView_, view) != view && isOpen())
        emit changed();
}

void ClipDocument::setGlbPreviewed(bool isPreviewed) {
    setGlbView(isPreviewed ? std::max(glbView_, GlbView::Previewed) : GlbView::Off);
}

void ClipDocument::showMethod(const ClipMethod& method) {
    if (isGlb(method))
        setGlbView(GlbView::Inspected);
    else if (shownProfile_ && std::get<Codec>(method) == settings_.codec)
        setGlbView(std::min(glbView_, GlbView::Previewed));
    else
        chooseCodec(std::get<Codec>(method));
}

void ClipDocument::chooseCodec(Codec codec) {
    setGlbView(std::min(glbView_, GlbView::Previewed));
    editSettings(tr("Codec"), [codec](CompressionSettings& settings) { settings.codec = codec; });
    if (settings_.codec != codec)
        emit changeOverruled();
}

void ClipDocument::chooseMeasure(Measure measure) {
    edit(tr("Measure"), [measure](ClipProject& project) { project.settings.measure = measure; });
}

void ClipDocument::changeSampleRate(std::optional<double> fps) {
    edit(tr("Sample Rate"), [fps](ClipProject& project) {
        fps ? setStep(project.recipe, SetRate{*fps}) : removeSteps<SetRate>(project.recipe);
    });
}

void ClipDocument::useSharedSettings(std::span<const std::size_t> clips) {
    edit(tr("Use Shared Settings"), [&](ClipProject& project) {
        std::map<std::size_t, CompressionSettings> settingsOfClips;
        for (const std::size_t clip : clips)
            settingsOfClips[clip] = project.settings;
        setClipSettings(project, *library_, settingsOfClips);
    });
}

void ClipDocument::addSources(Paths paths) {
    editSources(
        {tr("Add Sources"), [paths = std::move(paths)](auto& sources, auto& /*mesh*/) {
             for (const Path& file : expandFolders(paths)) {
                 if (std::ranges::none_of(sources, [&](const auto& source) { return isSameFile(source.path, file); }))
                     sources.push_back({file});
             }
         }});
}

void ClipDocument::removeSources(Paths paths) {
    editSources({tr("Remove Sources"), [paths = std::move(paths)](auto& sources, auto& /*mesh*/) {
                     std::erase_if(sources,
                                   [&](const auto& source) { return std::ranges::count(paths, source.path) > 0; });
                 }});
}

void ClipDocument::changeMeshSource(const std::optional<Path>& file) {
    editSources({tr("Borrowed Mesh"), [file](auto& /*sources*/, auto& mesh) {
                     mesh = file ? std::optional(posepress::Source{*file}) : std::nullopt;
                 }});
}

void ClipDocument::changeUnit(std::optional<double> metresPerUnit) {
    editSources(
        {tr("Unit"), [metresPerUnit, format = lowerCaseExtension(currentFile())](auto& sources, auto& /*mesh*/) {
             for (auto& source : sources)
                 source.metresPerUnit =
                     lowerCaseExtension(source.path) == format ? metresPerUnit : source.metresPerUnit;
         }});
}

void ClipDocument::changeUpAxis(std::optional<UpAxis> up) {
    editSources({tr("Up Axis"), [up, format = lowerCaseExtension(currentFile())](auto& sources, auto& /*mesh*/) {
                     for (auto& source : sources)
                         source.up = lowerCaseExtension(source.path) == format ? up : source.up;
                 }});
}

void ClipDocument::editSources(SourceEdit edit) {
    emit sourceEditAsked();
    sourceEdits_.push_back(std::move(edit));
    if (sourceEdits_.size() == 1)
        startSourceEdit();
}

void ClipDocument::startSourceEdit() {
    if (sourceEdits_.empty())
        return;
    const auto task = [change = sourceEdits_.front().change, before = project_, library = library_,
                       load = loader()](const Work& work) {
        ClipProject changed = before;
        std::vector<posepress::Source> sources = sourcesOf(before);
        change(sources, changed.meshSource);
        setSources(changed, sources);
        Reading reading{before, {}};
        takeSources(reading.project, *library, changed);
        InputLog log;
        reading.loaded = load(reading.project, log, work);
        return reading;
    };
    sourcesJob_.start(tr("Reading the sources"), task, [this, before = project_](const Reading& reading) {
        // An undo has changed the sources meanwhile, and this would take it back.
        if (!ClipPipeline::importsSame(before, project_))
            return startSourceEdit();
        if (ClipPipeline::importsSame(reading.project, project_))
            return;
        spare_ = reading;
        edit(sourceEdits_.front().what,
             [&](ClipProject& project) { takeSources(project, *library_, reading.project); });
    });
}

ClipProject ClipDocument::projectWith(std::span<const std::size_t> clips) const {
    ClipProject chosen = project_;
    if (findStep<ChooseClips>(chosen.recipe) && source()->faults.empty() && std::ranges::equal(clips, plan_.clips))
        return chosen;
    removeSteps<ChooseClips>(chosen.recipe);
    for (const std::size_t clip : clips)
        addStep(chosen.recipe, ChooseClips{{library_->refOf(clip)}});
    return chosen;
}

void ClipDocument::exportWithProfiles(const ClipProject& project, const Destination& destination) {
    const auto makeFiles = [project, destination, load = loader(), cache = cache()](const Work& work) {
        const Path& settingsFile = destination.settingsFile.value();
        std::ignore = requireProfilePaths(project.profiles, settingsFile);
        InputLog log;
        const Loaded<PreparedClips> loaded = load(project, log, work.quiet());
        log.note(pathsOf(loaded.inputs));
        const double ownShare = 1 / static_cast<double>(project.profiles.size() + 1);
        const auto result =
            encodeOnce<ClipPipeline>(project, *loaded.source, {*cache, loaded.content, stageOf(work, 0, ownShare)});
        Export made{.files = exportedFiles<ClipPipeline>(project, *loaded.source, *result, destination),
                    .inputs = {},
                    .profileCount = project.profiles.size()};
        for (const ProfileExport& profile :
             exportProfiles(project, project.profiles, loaded.source, settingsFile, log,
                            {*cache, loaded.content, stageOf(work, ownShare, 1)}, made.files))
            std::ranges::copy(profile.warnings, std::back_inserter(made.warnings));
        made.inputs = log.stamps();
        return made;
    };
    startExport(destination, makeFiles, [this, project] { return project == project_; });
}

void ClipDocument::exportFile(const ClipOutput& format, const Path& file) {
    const auto makeFiles = [&format, file, project = project_, load = loader(), cache = cache()](const Work& work) {
        InputLog log;
        const Loaded<PreparedClips> loaded = load(project, log, work);
        const PackPlan plan = requirePlan(project, *loaded.source);
        const PackAnalysis analysis = format.kind == ClipOutput::Kind::Report
                                          ? analyzePack(plan, *cache, work)
                                          : PackAnalysis{compressPack(plan, *cache, work), {}};
        return Export{{{makeOutput(format, {plan, analysis}, file, work)}}, loaded.inputs};
    };
    startExport({file}, makeFiles, nullptr);
}

void ClipDocument::exportGlb(const GlbSettings& glb, const Path& file) {
    ClipProject project = project_;
    project.glb = glb;
    const auto makeFiles = [file, project, load = loader(), cache = cache()](const Work& work) {
        InputLog log;
        const Loaded<PreparedClips> loaded = load(project, log, work);
        log.note(pathsOf(loaded.inputs));
        const ClipsAndCharacter source(*loaded.source, project.glb, log);
        const OptimizedGlb result = GlbPipeline::encode(project, source, {*cache, loaded.content, work});
        return Export{GlbPipeline::files(project, source, result, file), log.stamps(),
                      result.clips.empty() ? std::nullopt : std::optional(result.maxErrorMm()), result.warnings};
    };
    startExport({file}, makeFiles, nullptr);
}

} // namespace posepress
