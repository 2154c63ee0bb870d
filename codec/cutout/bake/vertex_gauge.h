#pragma once

#include "codec/cutout/bake/samples.h"

namespace posepress::cutout {

/// Compares encodings of one animation, as the runtime plays them, with its samples: every bone's outline, and every
/// vertex of every mesh that some skin shows at the time.
class VertexGauge {
public:
    struct Reading {
        /// Frame after frame, each bone's worst from that frame until the next. A vertex counts for its heaviest bone.
        std::vector<float> errorsPx;
        /// For each bone, and then for each mesh: the worst of all that it has a noticeable share in.
        std::vector<float> sharedPx;
        float worstPx = 0;
    };

    /// All must outlive it.
    VertexGauge(const BakedRig& rig, const Animation& animation, const Samples& samples, const Work& work);

    /// A stride above 1 leaves samples out, for a quick estimate.
    [[nodiscard]] Reading measure(const PackEntry& entry, std::size_t stride) const;

private:
    class Pass;

    const BakedRig& rig_;
    const Animation& animation_;
    const Samples& samples_;
    const Work& work_;
    /// For all that a slot can name, one image of each mesh that this is in some skin.
    std::vector<std::vector<std::uint16_t>> meshImages_;
    /// By mesh.
    std::map<std::size_t, const SampledColumn*> cursors_;
};

} // namespace posepress::cutout
