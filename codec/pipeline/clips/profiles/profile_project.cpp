#include "codec/pipeline/clips/profiles/profile_project.h"

#include "codec/io/text.h"
#include "codec/pipeline/clips/budget.h"

namespace posepress {
namespace {

ClipProject withProfileOverrides(ClipProject project, const Profile& profile) {
    project.profiles.clear();
    project.budgetBytes = profile.budgetBytes;
    if (profile.toleranceMm) {
        project.settings.toleranceMm = *profile.toleranceMm;
        project.settings.codec = Codec::Adaptive;
    }
    if (profile.fps)
        setStep(project.recipe, SetRate{*profile.fps});
    // After the project's edits, which may need these bones.
    if (!profile.droppedBones.empty())
        setStep(project.recipe, DropBones{profile.droppedBones});
    return project;
}

} // namespace

const Profile& requireProfile(const ClipProject& project, std::string_view name) {
    if (const Profile* profile = findProfile(project.profiles, name))
        return *profile;
    std::vector<std::string> names;
    for (const Profile& profile : project.profiles)
        names.push_back(inQuotes(profile.name));
    throw Error("there is no profile " + inQuotes(name) + "; it has " + (names.empty() ? "none" : listed(names)));
}

ResolvedProfile resolveProfile(const ClipProject& project, const Profile& profile,
                               const std::shared_ptr<const PreparedClips>& clips, ResultCache& cache,
                               const Work& work) {
    ResolvedProfile resolved{withProfileOverrides(project, profile), clips};
    if (resolved.project.recipe != project.recipe)
        resolved.clips = std::make_shared<const PreparedClips>(clips->imported, resolved.project.recipe);
    const PackPlan plan = requirePlan(resolved.project, *resolved.clips);
    if (!profile.budgetBytes)
        return resolved;
    const std::size_t budgetBytes = *profile.budgetBytes;
    if (profile.toleranceMm && compressPack(plan, cache, stageOf(work, 0, 0.2)).bytes.size() <= budgetBytes)
        return resolved;
    const BudgetFit fit = fitBudget(plan, budgetBytes, cache, stageOf(work, profile.toleranceMm ? 0.2 : 0, 1));
    if (!fit.fits)
        throw Error(describeMiss(fit, budgetBytes));
    resolved.project.settings = fit.shared;
    return resolved;
}

} // namespace posepress
