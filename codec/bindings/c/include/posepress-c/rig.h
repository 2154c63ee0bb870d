/// 2D cut-out rigs, in pixels with y down. Angles are in radians, and positive ones turn x towards y.
#pragma once

#include "pack.h"

/// It keeps nothing of its pack, which may be closed once it is open.
typedef struct ppk_rig {
    uint64_t opaque[PPK_HANDLE_WORDS];
} ppk_rig;

/// A rig's bones relative to their parents, and what its slots show.
typedef struct ppk_rig_pose {
    uint64_t opaque[PPK_HANDLE_WORDS];
} ppk_rig_pose;

/// What a slot shows when it is hidden.
#define PPK_NO_IMAGE 0xFFFFU

typedef uint32_t ppk_slot_blend;
enum { PPK_SLOT_NORMAL = 0, PPK_SLOT_ADD = 1, PPK_SLOT_MULTIPLY = 2, PPK_SLOT_SCREEN = 3 };

/// An attachment moves, turns and scales with its bone. A tracking marker only moves with it.
typedef uint32_t ppk_marker_kind;
enum { PPK_MARKER_ATTACHMENT = 0, PPK_MARKER_TRACKING = 1 };

/// The arrays of a pose. The positions have one value for each root, and the others one for each bone.
typedef uint32_t ppk_bone_value;
enum {
    PPK_BONE_ANGLE = 0,
    PPK_BONE_SKEW = 1,
    PPK_BONE_LENGTH = 2,
    PPK_BONE_SCALE_X = 3,
    PPK_BONE_SCALE_Y = 4,
    PPK_BONE_POSITION_X = 5,
    PPK_BONE_POSITION_Y = 6
};

/// The point (u, v) lands at (a u + c v + x, b u + d v + y).
typedef struct ppk_matrix2 {
    float a, b, c, d, x, y;
} ppk_matrix2;

/// Each of a pixel's red, green, blue and alpha, from 0 to 255, becomes value * multiply / 255 + add.
typedef struct ppk_slot_colour {
    uint8_t multiply[4];
    int16_t add[4];
} ppk_slot_colour;

typedef struct ppk_rig_info {
    ppk_text name;
    uint32_t bone_count;
    uint32_t root_count;
    uint32_t slot_count;
    uint32_t image_count;
    uint32_t page_count;
    uint32_t marker_count;
    uint32_t animation_count;
} ppk_rig_info;

typedef struct ppk_rig_bone {
    ppk_text name;
    /// An earlier bone, or PPK_NONE.
    uint32_t parent;
    /// A root has a position of its own, with or without a parent, and this is its place among a pose's. Other bones
    /// have PPK_NONE, and a length from their parent's joint.
    uint32_t root;
    /// How far along its x axis an editor draws it.
    float tip_pixels;
} ppk_rig_bone;

/// A layer of the picture. It follows one bone, and shows one of its images at a time.
typedef struct ppk_rig_slot {
    ppk_text name;
    uint32_t bone;
    ppk_slot_blend blend;
} ppk_rig_slot;

/// A rectangle of an atlas page, as one slot shows it: whole, or on a mesh.
typedef struct ppk_rig_image {
    ppk_text name;
    uint32_t slot;
    uint32_t page;
    float x, y, width, height;
    /// From the rectangle's pixels, with (0, 0) at its top left, to the bone's space. All zeros for a mesh.
    ppk_matrix2 to_bone;
} ppk_rig_image;

/// A place to attach something to.
typedef struct ppk_rig_marker {
    ppk_text name;
    /// PPK_NONE stands for the rig's own origin.
    uint32_t bone;
    ppk_marker_kind kind;
    /// In the bone's space.
    ppk_matrix2 offset;
} ppk_rig_marker;

typedef struct ppk_rig_animation {
    double duration_seconds;
    ppk_text name;
    float frames_per_second;
    /// PPK_LOOP if its author made it repeat for ever.
    ppk_playback playback;
    uint32_t key_pose_count;
} ppk_rig_animation;

/// All that is needed to draw a rig. It points into a pose, and holds until that is changed or closed.
typedef struct ppk_rig_frame {
    /// For each bone, in the object's space.
    const ppk_matrix2* bones;
    /// Every slot, from back to front.
    const uint16_t* draw_order;
    /// For each slot: an image of the rig, or PPK_NO_IMAGE.
    const uint16_t* images;
    const ppk_slot_colour* colours;
    uint32_t bone_count;
    uint32_t slot_count;
} ppk_rig_frame;

PPK_API ppk_status ppk_matrix2_multiply(const ppk_matrix2* parent, const ppk_matrix2* child, ppk_matrix2* product);

/// Checks the rig and unpacks it, in time and memory proportional to its size.
PPK_API ppk_status ppk_rig_open(ppk_rig* rig, const ppk_pack* pack, const ppk_allocator* allocator);
PPK_API ppk_status ppk_rig_close(ppk_rig* rig);

PPK_API ppk_status ppk_rig_get_info(const ppk_rig* rig, ppk_rig_info* info);
PPK_API ppk_status ppk_rig_get_bone(const ppk_rig* rig, uint32_t index, ppk_rig_bone* bone);
PPK_API ppk_status ppk_rig_get_slot(const ppk_rig* rig, uint32_t index, ppk_rig_slot* slot);
PPK_API ppk_status ppk_rig_get_image(const ppk_rig* rig, uint32_t index, ppk_rig_image* image);
/// The name of the page's image file, as the atlas gives it.
PPK_API ppk_status ppk_rig_get_page_name(const ppk_rig* rig, uint32_t index, ppk_text* name);
PPK_API ppk_status ppk_rig_get_marker(const ppk_rig* rig, uint32_t index, ppk_rig_marker* marker);
PPK_API ppk_status ppk_rig_get_animation(const ppk_rig* rig, uint32_t index, ppk_rig_animation* animation);
PPK_API ppk_status ppk_rig_find_bone(const ppk_rig* rig, const char* name, uint32_t length, uint32_t* index);
PPK_API ppk_status ppk_rig_find_slot(const ppk_rig* rig, const char* name, uint32_t length, uint32_t* index);
PPK_API ppk_status ppk_rig_find_marker(const ppk_rig* rig, const char* name, uint32_t length, uint32_t* index);
PPK_API ppk_status ppk_rig_find_animation(const ppk_rig* rig, const char* name, uint32_t length, uint32_t* index);

/// The playhead's `frame` counts key poses.
PPK_API ppk_status ppk_rig_locate(const ppk_rig* rig, uint32_t animation, double seconds, ppk_playback playback,
                                  ppk_playhead* playhead);
PPK_API ppk_status ppk_rig_sample_pose(const ppk_rig* rig, uint32_t animation, const ppk_playhead* playhead,
                                       ppk_rig_pose* pose);

/// Starts with the rest pose.
PPK_API ppk_status ppk_rig_pose_open(ppk_rig_pose* pose, const ppk_rig* rig, const ppk_allocator* allocator);
PPK_API ppk_status ppk_rig_pose_close(ppk_rig_pose* pose);
/// These two give the pose's own arrays, to read or change until it is closed.
PPK_API ppk_status ppk_rig_pose_get_values(ppk_rig_pose* pose, ppk_bone_value value, float** values, uint32_t* count);
PPK_API ppk_status ppk_rig_pose_get_slots(ppk_rig_pose* pose, uint16_t** images, ppk_slot_colour** colours,
                                          uint32_t* count);
/// Goes `share` of the way, from 0 to 1, to another pose. Images and draw order change half way, and skins stay.
PPK_API ppk_status ppk_rig_pose_blend_towards(ppk_rig_pose* pose, const ppk_rig_pose* other, float share);
/// Runs the hierarchy.
PPK_API ppk_status ppk_rig_pose_solve(ppk_rig_pose* pose, ppk_rig_frame* frame);
