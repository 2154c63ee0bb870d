#include "conversions.h"
#include "handles.h"

using namespace posepress;
using namespace posepress::c_api;

namespace {

using OpenRig = Contents<ppk_rig>;

/// For what the runtime finds as a pointer.
template <typename NameOf>
std::int32_t indexOfName(std::string_view name, std::uint32_t count, NameOf nameOf) noexcept {
    for (std::uint32_t index = 0; index < count; ++index) {
        if (nameOf(index) == name)
            return static_cast<std::int32_t>(index);
    }
    return runtime::notFound;
}

} // namespace

ppk_status ppk_matrix2_multiply(const ppk_matrix2* parent, const ppk_matrix2* child, ppk_matrix2* product) {
    return ifValid({checkPointer(parent), checkPointer(child), checkPointer(product)},
                   [&] { *product = toC<ppk_matrix2>(runtime::multiply2(toRuntime(*parent), toRuntime(*child))); });
}

ppk_status ppk_rig_open(ppk_rig* rig, const ppk_pack* pack, const ppk_allocator* allocator) {
    return ifValid({checkHandle(pack), checkAllocator(allocator)}, [&] {
        return openHandle(rig, nullptr, [&](OpenRig& open) {
            return statusOf(open.rig.open(contentsOf(pack).pack, allocatorOf(allocator)));
        });
    });
}

ppk_status ppk_rig_close(ppk_rig* rig) {
    return closeHandle(rig);
}

ppk_status ppk_rig_get_info(const ppk_rig* rig, ppk_rig_info* info) {
    return with(rig, [&](const OpenRig& open) {
        return ifValid({checkPointer(info)}, [&] {
            *info = {textOf(open.rig.name()), open.rig.boneCount(), open.rig.rootCount(),   open.rig.slotCount(),
                     open.rig.imageCount(),   open.rig.pageCount(), open.rig.markerCount(), open.rig.animationCount()};
        });
    });
}

ppk_status ppk_rig_get_bone(const ppk_rig* rig, uint32_t index, ppk_rig_bone* bone) {
    return with(rig, [&](const OpenRig& open) {
        return ifValid({checkIndex(index, open.rig.boneCount()), checkPointer(bone)}, [&] {
            const runtime::CutoutBone& found = open.rig.bone(index);
            *bone = {textOf(found.name), indexOf(found.parent), indexOf(found.root), found.tipPx};
        });
    });
}

ppk_status ppk_rig_get_slot(const ppk_rig* rig, uint32_t index, ppk_rig_slot* slot) {
    return with(rig, [&](const OpenRig& open) {
        return ifValid({checkIndex(index, open.rig.slotCount()), checkPointer(slot)}, [&] {
            const runtime::CutoutSlot& found = open.rig.slot(index);
            *slot = {textOf(found.name), found.bone, storedValueOf(found.blend)};
        });
    });
}

ppk_status ppk_rig_get_image(const ppk_rig* rig, uint32_t index, ppk_rig_image* image) {
    return with(rig, [&](const OpenRig& open) {
        return ifValid({checkIndex(index, open.rig.imageCount()), checkPointer(image)}, [&] {
            const runtime::CutoutImage& found = open.rig.image(index);
            *image = {textOf(found.name),
                      found.slot,
                      found.page,
                      found.x,
                      found.y,
                      found.width,
                      found.height,
                      toC<ppk_matrix2>(found.toBone)};
        });
    });
}

ppk_status ppk_rig_get_page_name(const ppk_rig* rig, uint32_t index, ppk_text* name) {
    return with(rig, [&](const OpenRig& open) {
        return ifValid({checkIndex(index, open.rig.pageCount()), checkPointer(name)},
                       [&] { *name = textOf(open.rig.pageName(index)); });
    });
}

ppk_status ppk_rig_get_marker(const ppk_rig* rig, uint32_t index, ppk_rig_marker* marker) {
    return with(rig, [&](const OpenRig& open) {
        return ifValid({checkIndex(index, open.rig.markerCount()), checkPointer(marker)}, [&] {
            const runtime::Marker& found = open.rig.marker(index);
            *marker = {textOf(open.rig.markerName(index)), indexOf(found.bone), storedValueOf(found.kind),
                       toC<ppk_matrix2>(runtime::toPlane(found.offset))};
        });
    });
}

ppk_status ppk_rig_get_animation(const ppk_rig* rig, uint32_t index, ppk_rig_animation* animation) {
    return with(rig, [&](const OpenRig& open) {
        return ifValid({checkIndex(index, open.rig.animationCount()), checkPointer(animation)}, [&] {
            const runtime::CutoutAnimation& found = open.rig.animation(index);
            *animation = {found.durationSeconds(), textOf(found.name()), found.framesPerSecond(),
                          constantOf(found.playback()), found.keyPoseCount()};
        });
    });
}

ppk_status ppk_rig_find_bone(const ppk_rig* rig, const char* name, uint32_t length, uint32_t* index) {
    return with(rig, [&](const OpenRig& open) {
        return findByName(name, length, index, [&](std::string_view text) { return open.rig.findBone(text); });
    });
}

ppk_status ppk_rig_find_slot(const ppk_rig* rig, const char* name, uint32_t length, uint32_t* index) {
    return with(rig, [&](const OpenRig& open) {
        return findByName(name, length, index, [&](std::string_view text) { return open.rig.findSlot(text); });
    });
}

ppk_status ppk_rig_find_marker(const ppk_rig* rig, const char* name, uint32_t length, uint32_t* index) {
    return with(rig, [&](const OpenRig& open) {
        const auto nameOf = [&](std::uint32_t marker) { return open.rig.markerName(marker); };
        return findByName(name, length, index,
                          [&](std::string_view text) { return indexOfName(text, open.rig.markerCount(), nameOf); });
    });
}

ppk_status ppk_rig_find_animation(const ppk_rig* rig, const char* name, uint32_t length, uint32_t* index) {
    return with(rig, [&](const OpenRig& open) {
        const auto nameOf = [&](std::uint32_t animation) { return open.rig.animation(animation).name(); };
        return findByName(name, length, index,
                          [&](std::string_view text) { return indexOfName(text, open.rig.animationCount(), nameOf); });
    });
}

ppk_status ppk_rig_locate(const ppk_rig* rig, uint32_t animation, double seconds, ppk_playback playback,
                          ppk_playhead* playhead) {
    return with(rig, [&](const OpenRig& open) {
        const ppk_status index = checkIndex(animation, open.rig.animationCount());
        return ifValid({index, checkTime(seconds, playback), checkPointer(playhead)}, [&] {
            *playhead = toC<ppk_playhead>(open.rig.animation(animation).locate(seconds, playbackOf(playback)));
        });
    });
}

ppk_status ppk_rig_sample_pose(const ppk_rig* rig, uint32_t animation, const ppk_playhead* playhead,
                               ppk_rig_pose* pose) {
    return with(rig, [&](const OpenRig& open) {
        const ppk_status index = checkIndex(animation, open.rig.animationCount());
        return ifValid({index, checkPointer(playhead), checkHandle(pose)}, [&] {
            return checkThat(open.rig.animation(animation).samplePose(toRuntime(*playhead), contentsOf(pose).pose),
                             PPK_MISMATCH);
        });
    });
}
