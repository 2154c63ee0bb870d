#pragma once

#include "codec/clip/geometry.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

#include <bit>

namespace posepress::testing {

inline constexpr runtime::Decoder everyDecoder[] = {runtime::Decoder::Fastest, runtime::Decoder::Narrow,
                                                    runtime::Decoder::Portable};

/// A skeleton and a clip in a pack, with what tests of pose arithmetic do to them.
struct PosedFigure {
    explicit PosedFigure(const Asset& asset) : packed(compressAsset(asset, byShell(settingsFor(Codec::Raw)))) {}

    [[nodiscard]] const runtime::Skeleton& skeleton() const { return packed.pack.skeleton(); }
    [[nodiscard]] const runtime::Clip* clip() const { return &packed.player(); }
    [[nodiscard]] std::uint32_t boneCount() const { return skeleton().boneCount(); }
    [[nodiscard]] std::vector<Transform> pose(std::uint32_t frame) const { return poseAt(*clip(), {frame}); }

    /// In double precision, by none of the runtime's arithmetic.
    [[nodiscard]] std::vector<Affine> world(std::span<const Transform> local) const {
        std::vector<Affine> placed;
        for (std::uint32_t bone = 0; bone < boneCount(); ++bone) {
            const std::int32_t parent = skeleton().parent(bone);
            placed.push_back(parent < 0 ? toAffine(local[bone])
                                        : placed[static_cast<std::size_t>(parent)] * toAffine(local[bone]));
        }
        return placed;
    }

    CompressedClip packed;
};

[[nodiscard]] inline bool isNear(const Affine& a, const Affine& b, double allowed = 2e-5) {
    return (a.matrix() - b.matrix()).cwiseAbs().maxCoeff() < allowed;
}

} // namespace posepress::testing
