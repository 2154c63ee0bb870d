#include "conversions.h"
#include "handles.h"

using namespace posepress;
using namespace posepress::c_api;

namespace {

ppk_status checkBuffers(const ppk_rig_buffers* buffers, const runtime::CutoutRig& rig) noexcept {
    return ifValid({checkPointer(buffers)}, [&] {
        const ppk_rig_counts& room = buffers->capacity;
        const runtime::CutoutCounts limits = rig.drawLimits();
        return firstFailure(
            {checkArray(buffers->vertices, room.vertices), checkArray(buffers->indices, room.indices),
             checkArray(buffers->parts, room.parts),
             checkOptionalRoom(buffers->page_sizes, buffers->page_count, rig.pageCount()),
             checkThat(room.vertices >= limits.vertices && room.indices >= limits.indices && room.parts >= limits.parts,
                       PPK_TOO_SMALL)});
    });
}

} // namespace

ppk_status ppk_rig_get_draw_limits(const ppk_rig* rig, ppk_rig_counts* limits) {
    return with(rig, [&](const Contents<ppk_rig>& open) {
        return ifValid({checkPointer(limits)}, [&] { *limits = toC<ppk_rig_counts>(open.rig.drawLimits()); });
    });
}

ppk_status ppk_rig_is_mesh(const ppk_rig* rig, uint32_t image, uint32_t* is_mesh) {
    return with(rig, [&](const Contents<ppk_rig>& open) {
        return ifValid({checkIndex(image, open.rig.imageCount()), checkPointer(is_mesh)},
                       [&] { *is_mesh = open.rig.isMesh(image) ? 1 : 0; });
    });
}

ppk_status ppk_rig_is_page_premultiplied(const ppk_rig* rig, uint32_t page, uint32_t* is_premultiplied) {
    return with(rig, [&](const Contents<ppk_rig>& open) {
        return ifValid({checkIndex(page, open.rig.pageCount()), checkPointer(is_premultiplied)},
                       [&] { *is_premultiplied = open.rig.isPagePremultiplied(page) ? 1 : 0; });
    });
}

ppk_status ppk_rig_pose_draw(const ppk_rig_pose* pose, const ppk_rig_buffers* buffers, const ppk_matrix2* placement,
                             ppk_rig_counts* drawn) {
    return with(pose, [&](const Contents<ppk_rig_pose>& open) {
        return ifValid({checkBuffers(buffers, *open.rig), checkOptional(placement), checkPointer(drawn)}, [&] {
            *drawn = toC<ppk_rig_counts>(
                open.pose.draw({inPlace(buffers->vertices), buffers->indices, inPlace(buffers->parts),
                                toRuntime(buffers->capacity), inPlace(buffers->page_sizes)},
                               placement == nullptr ? runtime::Matrix2() : toRuntime(*placement)));
            // The runtime's blend is one byte, with padding after it.
            for (ppk_rig_part* part = buffers->parts; part != buffers->parts + drawn->parts; ++part)
                part->blend = storedValueOf(toRuntime(*part).blend);
        });
    });
}

ppk_status ppk_rig_get_skin_count(const ppk_rig* rig, uint32_t* count) {
    return with(rig, [&](const Contents<ppk_rig>& open) {
        return ifValid({checkPointer(count)}, [&] { *count = open.rig.skinCount(); });
    });
}

ppk_status ppk_rig_get_skin(const ppk_rig* rig, uint32_t index, ppk_rig_skin* skin) {
    return with(rig, [&](const Contents<ppk_rig>& open) {
        return ifValid({checkIndex(index, open.rig.skinCount()), checkPointer(skin)}, [&] {
            *skin = {textOf(open.rig.skinName(index)), open.rig.isSkinWorn(index) ? 1U : 0U};
        });
    });
}

ppk_status ppk_rig_find_skin(const ppk_rig* rig, const char* name, uint32_t length, uint32_t* index) {
    return with(rig, [&](const Contents<ppk_rig>& open) {
        return findByName(name, length, index, [&](std::string_view text) { return open.rig.findSkin(text); });
    });
}

ppk_status ppk_rig_pose_set_skin(ppk_rig_pose* pose, uint32_t skin) {
    return with(pose, [&](Contents<ppk_rig_pose>& open) { return checkThat(open.pose.setSkin(skin), PPK_BAD_INDEX); });
}

ppk_status ppk_rig_pose_add_skin(ppk_rig_pose* pose, uint32_t skin) {
    return with(pose, [&](Contents<ppk_rig_pose>& open) { return checkThat(open.pose.addSkin(skin), PPK_BAD_INDEX); });
}
