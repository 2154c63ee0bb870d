#pragma once

#include "decoder.h"
#include "detail/clip_layout.h"
#include "transform.h"

#include <cstdint>
#include <string_view>

namespace posepress::runtime {

/// Stands for a missing parent, bone or clip wherever an index is returned.
inline constexpr std::int32_t notFound = -1;

/// Some of a skeleton's bones in rising order, with every ancestor of each. A view. Without a list, it is all bones.
struct BoneSubset {
    const std::uint16_t* bones = nullptr;
    std::uint32_t count = 0;
};

/// The bones and morph targets that the clips of a pack share. A view: the pack's bytes must outlive it.
/// Every index passed in must be below its count.
class Skeleton {
public:
    [[nodiscard]] std::uint32_t boneCount() const noexcept { return boneCount_; }
    [[nodiscard]] std::string_view boneName(std::uint32_t bone) const noexcept;
    /// A parent's index is always below its child's. A root gives notFound.
    [[nodiscard]] std::int32_t parent(std::uint32_t bone) const noexcept;
    /// Whether `ancestor` is the bone's parent, or that one's, and so on.
    [[nodiscard]] bool isBelow(std::uint32_t bone, std::uint32_t ancestor) const noexcept;
    [[nodiscard]] std::int32_t findBone(std::string_view name) const noexcept;

    [[nodiscard]] std::uint32_t morphCount() const noexcept { return morphCount_; }
    [[nodiscard]] std::string_view morphName(std::uint32_t morph) const noexcept;
    /// The bone that carries the morph target's mesh.
    [[nodiscard]] std::uint32_t morphBone(std::uint32_t morph) const noexcept;

    /// Clips that were made on characters of different proportions each have their own rest pose.
    [[nodiscard]] std::uint32_t restPoseCount() const noexcept { return restPoseCount_; }
    /// Writes boneCount() transforms.
    void restPose(std::uint32_t restPoseIndex, Transform* local) const noexcept;
    /// Writes morphCount() weights.
    void restWeights(std::uint32_t restPoseIndex, float* weights) const noexcept;

    /// Turns boneCount() local transforms into as many object-space matrices.
    void localToWorld(const Transform* local, Matrix* world) const noexcept;
    /// The same for the bones of a subset. The other matrices are left as they are.
    void localToWorld(const Transform* local, Matrix* world, BoneSubset subset,
                      Decoder decoder = Decoder::Fastest) const noexcept;

private:
    friend class Pack;

    [[nodiscard]] bool open(const std::uint8_t* bytes, std::uint32_t size) noexcept;
    [[nodiscard]] detail::RestPose findRestPose(std::uint32_t restPoseIndex) const noexcept;
    [[nodiscard]] std::string_view name(std::uint32_t index) const noexcept;

    const std::uint8_t* restPoses_ = nullptr;
    const std::uint8_t* parents_ = nullptr;
    const std::uint8_t* nameEnds_ = nullptr;
    const std::uint8_t* names_ = nullptr;
    std::uint32_t boneCount_ = 0;
    std::uint32_t morphCount_ = 0;
    std::uint32_t restPoseCount_ = 0;
    std::uint8_t omitted_ = 0;
};

} // namespace posepress::runtime
