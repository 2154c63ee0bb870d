#pragma once

#include "codec/pipeline/clips/clip_pipeline.h"

namespace posepress {

/// Throws Error, which lists the profiles that there are.
[[nodiscard]] const Profile& requireProfile(const ClipProject& project, std::string_view name);

/// A profile as an ordinary project, which any other part of the pipeline can take.
struct ResolvedProfile {
    /// It has no profiles, and is fitted to the budget.
    ClipProject project;
    std::shared_ptr<const PreparedClips> clips;
};

/// `clips` are the project's own. With both a tolerance and a budget, the tolerance stays if its pack fits. Throws
/// Error for a budget that cannot be met, and for a step that cannot apply.
[[nodiscard]] ResolvedProfile resolveProfile(const ClipProject& project, const Profile& profile,
                                             const std::shared_ptr<const PreparedClips>& clips, ResultCache& cache,
                                             const Work& work);

} // namespace posepress
