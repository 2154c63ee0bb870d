#include "conversions.h"
#include "handles.h"

using namespace posepress;
using namespace posepress::c_api;

namespace {

using OpenRigPose = Contents<ppk_rig_pose>;

static_assert(runtime::noImage == PPK_NO_IMAGE);

} // namespace

ppk_status ppk_rig_pose_open(ppk_rig_pose* pose, const ppk_rig* rig, const ppk_allocator* allocator) {
    return openChild(pose, rig, [&](OpenRigPose& open, const Contents<ppk_rig>& source) {
        open.rig = &source.rig;
        return ifValid({checkAllocator(allocator)}, [&] {
            return checkThat(open.pose.create(source.rig, allocatorOf(allocator)), PPK_OUT_OF_MEMORY);
        });
    });
}

ppk_status ppk_rig_pose_close(ppk_rig_pose* pose) {
    return closeHandle(pose);
}

ppk_status ppk_rig_pose_get_values(ppk_rig_pose* pose, ppk_bone_value value, float** values, uint32_t* count) {
    using runtime::BoneValue;
    static constexpr BoneValue arrays[] = {BoneValue::Angle,    BoneValue::Skew,   BoneValue::Length,
                                           BoneValue::ScaleX,   BoneValue::ScaleY, BoneValue::PositionX,
                                           BoneValue::PositionY};
    return with(pose, [&](OpenRigPose& open) {
        return ifValid({checkConstant(value, PPK_BONE_POSITION_Y), checkPointer(values), checkPointer(count)}, [&] {
            *values = open.pose.values(arrays[value]);
            *count = value >= PPK_BONE_POSITION_X ? open.rig->rootCount() : open.rig->boneCount();
        });
    });
}

ppk_status ppk_rig_pose_get_slots(ppk_rig_pose* pose, uint16_t** images, ppk_slot_colour** colours, uint32_t* count) {
    return with(pose, [&](OpenRigPose& open) {
        return ifValid({checkPointer(images), checkPointer(colours), checkPointer(count)}, [&] {
            *images = open.pose.images();
            *colours = reinterpret_cast<ppk_slot_colour*>(open.pose.colours());
            *count = open.rig->slotCount();
        });
    });
}

ppk_status ppk_rig_pose_blend_towards(ppk_rig_pose* pose, const ppk_rig_pose* other, float share) {
    return ifValid({checkHandle(pose), checkHandle(other)}, [&] {
        return checkThat(contentsOf(pose).pose.blendTowards(contentsOf(other).pose, share), PPK_MISMATCH);
    });
}

ppk_status ppk_rig_pose_solve(ppk_rig_pose* pose, ppk_rig_frame* frame) {
    return with(pose, [&](OpenRigPose& open) {
        return ifValid({checkPointer(frame)}, [&] {
            const runtime::CutoutFrame solved = open.pose.solve();
            frame->bones = reinterpret_cast<const ppk_matrix2*>(solved.bones);
            frame->draw_order = solved.drawOrder;
            frame->images = solved.images;
            frame->colours = reinterpret_cast<const ppk_slot_colour*>(solved.colours);
            frame->bone_count = open.rig->boneCount();
            frame->slot_count = open.rig->slotCount();
        });
    });
}
