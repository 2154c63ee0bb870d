#include "app/document/clips/glb_previewer.h"

#include "codec/pipeline/clips/clip_pipeline.h"
#include "codec/pipeline/glb/glb_preview.h"

namespace posepress {

CodecResult GlbPreviewer::evaluate(const SampledClip& sampled, const CompressionSettings& settings,
                                   const GlbSettings& glb, const Work& work) {
    {
        const std::lock_guard lock(mutex_);
        if (!character_)
            character_ = std::make_shared<const GlbCharacter>(clips_->imported, clips_->library,
                                                              CharacterUse::WithClips, nullptr);
    }
    return {.settings = settings,
            .compressed = previewGlb(*character_, clips_->library, sampled.choice.index,
                                     sampled.original->compressed.figures, settings, glb, work),
            .glb = glb};
}

} // namespace posepress
