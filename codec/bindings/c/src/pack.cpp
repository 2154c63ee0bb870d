#include "conversions.h"
#include "handles.h"

using namespace posepress;
using namespace posepress::c_api;

namespace {

using OpenPack = Contents<ppk_pack>;

ppk_content contentOf(const runtime::Pack& pack) noexcept {
    switch (pack.content()) {
    case runtime::Content::Sprites:
        return PPK_CONTENT_SPRITES;
    case runtime::Content::MotionDatabase:
        return PPK_CONTENT_DATABASE;
    case runtime::Content::CutoutRig:
        return PPK_CONTENT_RIG;
    case runtime::Content::Clips:
        break;
    }
    return PPK_CONTENT_CLIPS;
}

ppk_status openOwnedPack(ppk_pack* pack, const char* path, const runtime::FileReader& reader,
                         const ppk_allocator* allocator) noexcept {
    return openHandle(pack, nullptr, [&](OpenPack& open) {
        return ifValid({checkPointer(path), checkAllocator(allocator)}, [&] {
            const runtime::LoadStatus status = open.file.read(path, reader, allocatorOf(allocator));
            open.pack = open.file.pack();
            return statusOf(status);
        });
    });
}

/// A reader for which every path leads to these bytes.
runtime::FileReader readerOf(std::string_view& bytes) noexcept {
    const auto measure = [](void* context, const char* /*path*/, std::size_t& size) {
        size = static_cast<std::string_view*>(context)->size();
        return true;
    };
    const auto read = [](void* context, const char* /*path*/, void* copy, std::size_t size) {
        return static_cast<std::string_view*>(context)->copy(static_cast<char*>(copy), size) == size;
    };
    return {measure, read, &bytes};
}

} // namespace

ppk_status ppk_pack_open(ppk_pack* pack, const void* bytes, uint32_t size) {
    return openHandle(pack, nullptr, [&](OpenPack& open) {
        return ifValid({checkArray(static_cast<const char*>(bytes), size)},
                       [&] { return statusOf(open.pack.open(bytes, size)); });
    });
}

ppk_status ppk_pack_open_copy(ppk_pack* pack, const void* bytes, uint32_t size, const ppk_allocator* allocator) {
    return ifValid({checkArray(static_cast<const char*>(bytes), size)}, [&] {
        std::string_view source(static_cast<const char*>(bytes), size);
        return openOwnedPack(pack, "", readerOf(source), allocator);
    });
}

ppk_status ppk_pack_open_file(ppk_pack* pack, const char* path, const ppk_allocator* allocator) {
    return openOwnedPack(pack, path, {}, allocator);
}

ppk_status ppk_pack_close(ppk_pack* pack) {
    return closeHandle(pack);
}

ppk_status ppk_pack_get_info(const ppk_pack* pack, ppk_pack_info* info) {
    return with(pack, [&](const OpenPack& open) {
        return ifValid({checkPointer(info)}, [&] {
            const runtime::Skeleton& skeleton = open.pack.skeleton();
            *info = {contentOf(open.pack), open.pack.clipCount(), skeleton.boneCount(), skeleton.morphCount(),
                     skeleton.restPoseCount()};
        });
    });
}

ppk_status ppk_pack_get_clip_name(const ppk_pack* pack, uint32_t index, ppk_text* name) {
    return with(pack, [&](const OpenPack& open) {
        return ifValid({checkIndex(index, open.pack.clipCount()), checkPointer(name)},
                       [&] { *name = textOf(open.pack.clipName(index)); });
    });
}

ppk_status ppk_pack_find_clip(const ppk_pack* pack, const char* name, uint32_t length, uint32_t* index) {
    return with(pack, [&](const OpenPack& open) {
        return findByName(name, length, index, [&](std::string_view text) { return open.pack.findClip(text); });
    });
}

ppk_status ppk_pack_get_bone(const ppk_pack* pack, uint32_t index, ppk_bone* bone) {
    return withSkeleton(pack, [&](const runtime::Skeleton& skeleton) {
        return ifValid({checkIndex(index, skeleton.boneCount()), checkPointer(bone)}, [&] {
            *bone = {textOf(skeleton.boneName(index)), indexOf(skeleton.parent(index))};
        });
    });
}

ppk_status ppk_pack_find_bone(const ppk_pack* pack, const char* name, uint32_t length, uint32_t* index) {
    return withSkeleton(pack, [&](const runtime::Skeleton& skeleton) {
        return findByName(name, length, index, [&](std::string_view text) { return skeleton.findBone(text); });
    });
}

ppk_status ppk_pack_get_morph(const ppk_pack* pack, uint32_t index, ppk_morph* morph) {
    return withSkeleton(pack, [&](const runtime::Skeleton& skeleton) {
        return ifValid({checkIndex(index, skeleton.morphCount()), checkPointer(morph)}, [&] {
            *morph = {textOf(skeleton.morphName(index)), skeleton.morphBone(index)};
        });
    });
}

ppk_status ppk_pack_get_rest_pose(const ppk_pack* pack, uint32_t rest_pose, ppk_transform* local, uint32_t capacity) {
    return withSkeleton(pack, [&](const runtime::Skeleton& skeleton) {
        return ifValid(
            {checkIndex(rest_pose, skeleton.restPoseCount()), checkRoom(local, capacity, skeleton.boneCount())},
            [&] { skeleton.restPose(rest_pose, inPlace(local)); });
    });
}

ppk_status ppk_pack_get_rest_weights(const ppk_pack* pack, uint32_t rest_pose, float* weights, uint32_t capacity) {
    return withSkeleton(pack, [&](const runtime::Skeleton& skeleton) {
        return ifValid(
            {checkIndex(rest_pose, skeleton.restPoseCount()), checkRoom(weights, capacity, skeleton.morphCount())},
            [&] { skeleton.restWeights(rest_pose, weights); });
    });
}
