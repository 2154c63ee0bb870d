#include <posepress/format/bytes.h>
#include <posepress/format/pack.h>
#include <posepress/skeleton.h>

#include "kernel.h"

namespace posepress::runtime {

using namespace format;

bool Skeleton::open(const std::uint8_t* bytes, std::uint32_t size) noexcept {
    Cursor cursor(bytes, size);
    SkeletonHeader header{};
    if (!cursor.read(header) || header.boneCount == 0 || header.restPoseCount() == 0 ||
        header.omitted() > (SkeletonHeader::Rotations | SkeletonHeader::Scales))
        return false;
    boneCount_ = header.boneCount;
    morphCount_ = header.morphCount;
    restPoseCount_ = header.restPoseCount();
    omitted_ = header.omitted();

    const std::uint32_t nameCount = boneCount_ + morphCount_;
    restPoses_ = cursor.take(std::uint64_t{restPoseCount_} *
                             (boneCount_ * restBoneBytes(omitted_) + morphCount_ * sizeof(float)));
    parents_ = cursor.take(nameCount * sizeof(std::uint16_t));
    nameEnds_ = cursor.take(nameCount * sizeof(std::uint32_t));
    names_ = cursor.next();
    if (restPoses_ == nullptr || parents_ == nullptr || nameEnds_ == nullptr)
        return false;

    std::uint32_t nameStart = 0;
    for (std::uint32_t index = 0; index < nameCount; ++index) {
        const auto parent = load<std::uint16_t>(parents_, index);
        const bool hasValidParent = index < boneCount_ ? parent < index || parent == rootParent : parent < boneCount_;
        const auto nameEnd = load<std::uint32_t>(nameEnds_, index);
        if (!hasValidParent || nameEnd < nameStart)
            return false;
        nameStart = nameEnd;
    }
    return nameStart == cursor.left();
}

std::string_view Skeleton::name(std::uint32_t index) const noexcept {
    const std::uint32_t start = index == 0 ? 0 : load<std::uint32_t>(nameEnds_, index - 1);
    return {reinterpret_cast<const char*>(names_ + start), load<std::uint32_t>(nameEnds_, index) - start};
}

std::string_view Skeleton::boneName(std::uint32_t bone) const noexcept {
    return name(bone);
}

std::int32_t Skeleton::parent(std::uint32_t bone) const noexcept {
    const auto stored = load<std::uint16_t>(parents_, bone);
    return stored == rootParent ? notFound : stored;
}

bool Skeleton::isBelow(std::uint32_t bone, std::uint32_t ancestor) const noexcept {
    std::int64_t above = parent(bone);
    while (above > ancestor)
        above = parent(static_cast<std::uint32_t>(above));
    return above == ancestor;
}

std::int32_t Skeleton::findBone(std::string_view name) const noexcept {
    for (std::uint32_t bone = 0; bone < boneCount_; ++bone) {
        if (boneName(bone) == name)
            return static_cast<std::int32_t>(bone);
    }
    return notFound;
}

std::string_view Skeleton::morphName(std::uint32_t morph) const noexcept {
    return name(boneCount_ + morph);
}

std::uint32_t Skeleton::morphBone(std::uint32_t morph) const noexcept {
    return load<std::uint16_t>(parents_, boneCount_ + morph);
}

detail::RestPose Skeleton::findRestPose(std::uint32_t restPoseIndex) const noexcept {
    return {restPoses_ + restPoseIndex * (boneCount_ * restBoneBytes(omitted_) + morphCount_ * sizeof(float)),
            omitted_};
}

void Skeleton::restPose(std::uint32_t restPoseIndex, Transform* local) const noexcept {
    if (boneCount_ > 0)
        kernelFor(Decoder::Fastest).copyRestBones(findRestPose(restPoseIndex), boneCount_, local);
}

void Skeleton::restWeights(std::uint32_t restPoseIndex, float* weights) const noexcept {
    if (morphCount_ > 0)
        copyRestWeights(findRestPose(restPoseIndex), boneCount_, morphCount_, weights);
}

void Skeleton::localToWorld(const Transform* local, Matrix* world) const noexcept {
    localToWorld(local, world, {});
}

void Skeleton::localToWorld(const Transform* local, Matrix* world, BoneSubset subset, Decoder decoder) const noexcept {
    kernelFor(decoder).localToWorld(parents_, {subset.bones, subset.bones == nullptr ? boneCount_ : subset.count},
                                    local, world);
}

} // namespace posepress::runtime
