/// A 2D rig as textured triangles, and the skins that choose its images.
#pragma once

#include "rig.h"

typedef struct ppk_rig_vertex {
    float x, y;
    /// On the page, from its top left.
    float u, v;
    /// The slot's, with the image's own tint.
    ppk_slot_colour colour;
} ppk_rig_vertex;

/// The triangles of one slot. Neighbours of one page and blend can share a draw call.
typedef struct ppk_rig_part {
    uint32_t slot, image, page;
    ppk_slot_blend blend;
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count;
} ppk_rig_part;

typedef struct ppk_rig_counts {
    uint32_t vertices, indices, parts;
} ppk_rig_counts;

typedef struct ppk_page_size {
    float width, height;
} ppk_page_size;

/// Where a rig is drawn to. Triangles come from back to front, and may face either way.
typedef struct ppk_rig_buffers {
    ppk_rig_vertex* vertices;
    /// Three for each triangle, counted from the first of `vertices`.
    uint32_t* indices;
    ppk_rig_part* parts;
    /// One for each page, which makes u and v run from 0 to 1. If it is null, those are in pixels.
    const ppk_page_size* page_sizes;
    uint32_t page_count;
    /// At least the rig's limits.
    ppk_rig_counts capacity;
} ppk_rig_buffers;

typedef struct ppk_rig_skin {
    ppk_text name;
    /// 1 if a new pose wears it.
    uint32_t is_worn;
} ppk_rig_skin;

/// The most that a pose draws, in any skin, while each slot shows one of its own images.
PPK_API ppk_status ppk_rig_get_draw_limits(const ppk_rig* rig, ppk_rig_counts* limits);
/// These two give 0 or 1.
PPK_API ppk_status ppk_rig_is_mesh(const ppk_rig* rig, uint32_t image, uint32_t* is_mesh);
PPK_API ppk_status ppk_rig_is_page_premultiplied(const ppk_rig* rig, uint32_t page, uint32_t* is_premultiplied);

/// Writes all that shows as of the last ppk_rig_pose_solve, moved by `placement` unless that is null.
PPK_API ppk_status ppk_rig_pose_draw(const ppk_rig_pose* pose, const ppk_rig_buffers* buffers,
                                     const ppk_matrix2* placement, ppk_rig_counts* drawn);

/// 0 for a rig that has only one look. Skin 0 is the default, which shows wherever the others have nothing.
PPK_API ppk_status ppk_rig_get_skin_count(const ppk_rig* rig, uint32_t* count);
PPK_API ppk_status ppk_rig_get_skin(const ppk_rig* rig, uint32_t index, ppk_rig_skin* skin);
PPK_API ppk_status ppk_rig_find_skin(const ppk_rig* rig, const char* name, uint32_t length, uint32_t* index);
/// Wears one skin over the default, or one more over what is worn.
PPK_API ppk_status ppk_rig_pose_set_skin(ppk_rig_pose* pose, uint32_t skin);
PPK_API ppk_status ppk_rig_pose_add_skin(ppk_rig_pose* pose, uint32_t skin);
