#pragma once

#include "codec/io/clips/clip_project.h"
#include "codec/io/glb/glb_character.h"
#include "codec/pipeline/clips/pack_plan.h"

namespace posepress {

/// One clip as a viewer plays it from the written bytes. Rows are those of the character's rig.
struct GlbClip {
    SourceClip played;
    /// The seen error, against the prepared clip.
    ErrorMap errors;
    /// Its sizes are left out, since clips share their data.
    ClipFigures figures;
    /// The tolerance is finer than the floats of glTF can hold for it.
    bool missesTolerance = false;
};

struct OptimizedGlb {
    Bytes bytes;
    /// What the file is larger by than the character alone.
    std::size_t animationBytes = 0;
    /// In the order of the plan's clips.
    std::vector<GlbClip> clips = {};
    /// Each names a file.
    std::vector<std::string> warnings = {};

    [[nodiscard]] double maxErrorMm() const;
};

/// Writes the plan's clips into the character, and measures them on what is read back. Whatever the plan's codecs and
/// measure are, its tolerances hold by the seen measure. Throws Error, naming the file and the cause.
[[nodiscard]] OptimizedGlb optimizeGlb(const GlbCharacter& character, const PackPlan& plan, const GlbSettings& settings,
                                       const Work& work = {});

} // namespace posepress
