#pragma once

#include "codec/pipeline/glb/optimized_glb.h"

namespace posepress {

/// One clip of a library as a GLB of it alone plays, in the form of a codec's result, so that all can be shown alike.
/// Its size and its errors are those of the GLB, and its pack holds what that plays without loss. `original` is the
/// clip's result under any codec.
[[nodiscard]] CompressedClip previewGlb(const GlbCharacter& character, const Library& library, std::size_t clip,
                                        const ClipFigures& original, const CompressionSettings& settings,
                                        const GlbSettings& glbSettings, const Work& work = {});

} // namespace posepress
