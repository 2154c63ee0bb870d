#pragma once

#include "app/document/clips/results.h"
#include "codec/io/clips/clip_project.h"

#include <mutex>

namespace posepress {

struct GlbCharacter;
struct PreparedClips;

/// Makes results for a standard GLB, on any thread. It reads the character's file when first asked.
class GlbPreviewer {
public:
    explicit GlbPreviewer(std::shared_ptr<const PreparedClips> clips) : clips_(std::move(clips)) {}

    [[nodiscard]] bool isFor(const std::shared_ptr<const PreparedClips>& clips) const { return clips == clips_; }
    /// The clip must be one of its own. Throws Error, naming the file.
    [[nodiscard]] CodecResult evaluate(const SampledClip& sampled, const CompressionSettings& settings,
                                       const GlbSettings& glb, const Work& work);

private:
    std::shared_ptr<const PreparedClips> clips_;
    std::mutex mutex_;
    std::shared_ptr<const GlbCharacter> character_;
};

} // namespace posepress
