#include "codec/pipeline/clips/profiles/built_profile.h"

#include "codec/io/text.h"
#include "codec/pipeline/clips/profiles/whole_rig_error.h"
#include "codec/pipeline/clips/result_warnings.h"
#include "codec/pipeline/glb/glb_pipeline.h"

#include <numeric>

namespace posepress {
namespace {

class ProfileBuilder {
public:
    ProfileBuilder(const Profile& profile, const PreparedClips& whole, ResolvedProfile resolved, InputLog& log,
                   ResultCache& cache)
        : profile_(profile), whole_(whole), built_{std::move(resolved)}, log_(log), cache_(cache),
          plan_(requirePlan(built_.resolved.project, *built_.resolved.clips)) {}

    BuiltProfile build(const Work& work) && {
        const std::vector<std::string> known = whole_.library.warnings();
        for (const std::string& warning : plan_.library->warnings()) {
            if (std::ranges::count(known, warning) == 0)
                addWarnings({warning});
        }
        const bool needsGlb = profile_.outputs.contains(ProfileOutput::Glb);
        const double packShare = !profile_.needsPack() ? 0 : needsGlb ? 0.5 : 1;
        findRawBytes(work.quiet());
        if (profile_.needsPack())
            buildPack(stageOf(work, 0, packShare));
        if (needsGlb)
            buildGlb(stageOf(work, packShare, 1));
        if (profile_.outputs.contains(ProfileOutput::Character))
            buildCharacter(work.quiet());
        warnOfLosses();
        return std::move(built_);
    }

private:
    [[nodiscard]] const ClipProject& project() const { return built_.resolved.project; }
    [[nodiscard]] const PreparedClips& clips() const { return *built_.resolved.clips; }
    [[nodiscard]] bool dropsBones() const { return !profile_.droppedBones.empty(); }

    void addWarnings(const std::vector<std::string>& warnings) {
        for (const std::string& warning : warnings) {
            if (std::ranges::count(built_.warnings, warning) == 0)
                built_.warnings.push_back(warning);
        }
    }

    /// Of the project's own clips, so that the ratios of its profiles compare.
    void findRawBytes(const Work& work) {
        std::vector<std::size_t> bytes(plan_.clips.size());
        forEachClip({&whole_.library, plan_.clips}, work, [&](std::size_t place, const Work& /*inner*/) {
            const Clip clip = whole_.library.sample(plan_.clips[place]);
            bytes[place] = std::span(clip.poses).size_bytes() + std::span(clip.weights).size_bytes();
        });
        rawBytes_ = std::reduce(bytes.begin(), bytes.end());
    }

    void buildPack(const Work& work) {
        const double encodingShare = dropsBones() ? 0.6 : 1;
        const CompressedPack pack = compressPack(plan_, cache_, stageOf(work, 0, encodingShare));
        // For what it refuses.
        OutputSet files = ClipPipeline::files(project(), clips(), pack, {});
        std::vector<WholeRigError> errors;
        if (dropsBones())
            errors = wholeRigErrors(whole_.library, plan_, pack, stageOf(work, encodingShare, 1));
        built_.pack = {std::move(files.files.front().bytes),
                       figuresOf(pack.bytes.size(), pack.bytes.size(), pack.clips, errors)};
        addWarnings(packWarnings(plan_, pack));
    }

    void buildGlb(const Work& work) {
        const double encodingShare = dropsBones() ? 0.8 : 1;
        const GlbSettings settings{.usesMeshopt = project().glb.usesMeshopt};
        const ClipsAndCharacter source(clips(), settings, log_);
        const OptimizedGlb glb = optimizeGlb(source.character, plan_, settings, stageOf(work, 0, encodingShare));
        std::vector<WholeRigError> errors;
        if (dropsBones())
            errors = wholeRigErrors(whole_.library, ClipsAndCharacter(whole_, settings, log_).character, plan_,
                                    source.character, glb, stageOf(work, encodingShare, 1));
        std::vector<ClipFigures> figures;
        std::ranges::transform(glb.clips, std::back_inserter(figures), &GlbClip::figures);
        built_.glb = {glb.bytes, figuresOf(glb.bytes.size(), glb.animationBytes, figures, errors)};
        addWarnings(glb.warnings);
    }

    void buildCharacter(const Work& work) {
        const GlbSettings settings{.hasAnimation = false};
        OptimizedGlb glb = optimizeGlb(ClipsAndCharacter(clips(), settings, log_).character, plan_, settings, work);
        built_.character = std::move(glb.bytes);
        addWarnings(glb.warnings);
    }

    /// `errors` is empty if no bone is dropped.
    [[nodiscard]] ProfileFigures figuresOf(std::size_t bytes, std::size_t animationBytes,
                                           std::span<const ClipFigures> ofClips,
                                           std::span<const WholeRigError> errors) const {
        ProfileFigures figures{bytes, static_cast<double>(rawBytes_) /
                                          static_cast<double>(std::max<std::size_t>(animationBytes, 1))};
        for (std::size_t place = 0; place < ofClips.size(); ++place) {
            const ClipFigures& clip = ofClips[place];
            const double seenMm = errors.empty() ? clip.seenErrorMm : errors[place].seenMm;
            if (place == 0 || seenMm > figures.seenErrorMm) {
                figures.seenErrorMm = seenMm;
                figures.worstClip = clip.name;
            }
            figures.codecErrorMm = std::max(figures.codecErrorMm, clip.codecErrorMm());
            figures.resamplingErrorMm = std::max(figures.resamplingErrorMm, clip.resamplingErrorMm);
            if (!errors.empty())
                figures.droppingErrorMm = std::max(figures.droppingErrorMm.value_or(0), errors[place].droppingMm);
        }
        return figures;
    }

    void warnOfLosses() {
        const double toleranceMm = project().settings.toleranceMm;
        if (profile_.toleranceMm && toleranceMm > *profile_.toleranceMm)
            addWarnings({"its budget loosens the tolerance from " + shortNumber(*profile_.toleranceMm) + " mm to " +
                         shortNumber(toleranceMm) + " mm"});
        const double droppingMm = built_.figures().value_or(ProfileFigures()).droppingErrorMm.value_or(0);
        if (droppingMm > toleranceMm)
            addWarnings({"dropping " + counted(profile_.droppedBones.size(), "bone") + " loses " +
                         shortNumber(droppingMm, 4) + " mm before any codec, more than the tolerance of " +
                         shortNumber(toleranceMm) + " mm"});
    }

    const Profile& profile_;
    const PreparedClips& whole_;
    BuiltProfile built_;
    InputLog& log_;
    ResultCache& cache_;
    PackPlan plan_;
    std::size_t rawBytes_ = 0;
};

} // namespace

BuiltProfile buildProfile(const ClipProject& project, const Profile& profile,
                          const std::shared_ptr<const PreparedClips>& clips, InputLog& log, ResultCache& cache,
                          const Work& work) {
    const double fittingShare = profile.budgetBytes ? 0.7 : 0;
    ResolvedProfile resolved = resolveProfile(project, profile, clips, cache, stageOf(work, 0, fittingShare));
    return ProfileBuilder(profile, *clips, std::move(resolved), log, cache).build(stageOf(work, fittingShare, 1));
}

} // namespace posepress
