#pragma once

#include "codec/pipeline/clips/clip_pipeline.h"
#include "codec/pipeline/glb/optimized_glb.h"

namespace posepress {

struct ClipsAndCharacter : PreparedClips {
    ClipsAndCharacter(const PreparedClips& clips, const GlbSettings& glb, InputLog& log)
        : PreparedClips(clips),
          character(imported, library, glb.hasAnimation ? CharacterUse::WithClips : CharacterUse::Alone, &log) {}

    GlbCharacter character;
};

/// The same projects as for a pack of clips, written as a standard GLB.
struct GlbPipeline : ClipPipeline {
    using Source = ClipsAndCharacter;
    using Result = OptimizedGlb;

    /// For the character alone, no file need have clips.
    static Source load(const Project& project, InputLog& log, const Work& work);
    static Result encode(const Project& project, const Source& source, const Encoding& encoding);
    static std::size_t memoryBytes(const Result& result) { return result.bytes.size() + 8 * result.animationBytes; }
    static OutputSet files(const Project& /*project*/, const Source& /*source*/, const Result& result,
                           const Path& file) {
        return {{{file, result.bytes}}};
    }
};

} // namespace posepress
