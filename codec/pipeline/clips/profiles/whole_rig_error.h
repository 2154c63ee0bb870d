#pragma once

#include "codec/pipeline/glb/optimized_glb.h"

/// Seen errors against clips that still have all their bones. Every other figure takes the clips after their recipe for
/// the source, and so cannot see what dropping a bone does to the skin. A dropped bone that weighs most on no vertex
/// does not count, since nothing of it shows.
namespace posepress {

struct WholeRigError {
    /// Of what the game plays.
    double seenMm = 0;
    /// Of dropping the bones alone, before any rate or codec.
    double droppingMm = 0;
};

/// One for each of the plan's clips. `whole` is the plan's library before bones were dropped from it.
[[nodiscard]] std::vector<WholeRigError> wholeRigErrors(const Library& whole, const PackPlan& plan,
                                                        const CompressedPack& pack, const Work& work);
/// The same for a GLB that was written into `character`. `wholeCharacter` follows `whole`.
[[nodiscard]] std::vector<WholeRigError> wholeRigErrors(const Library& whole, const GlbCharacter& wholeCharacter,
                                                        const PackPlan& plan, const GlbCharacter& character,
                                                        const OptimizedGlb& glb, const Work& work);

} // namespace posepress
